"""Which tests run by default, and how they are shared among the cores."""

import os

import pytest

pytest_plugins = ["tests.published"]

# The libraries' idle threads would spin, and keep a core from the next worker.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the long suites too")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    for item in filter(needs_site, items):
        item.add_marker("long")
    is_chosen = config.option.file_or_dir or config.option.markexpr or config.option.all
    if not is_chosen:
        config.hook.pytest_deselected(items=list(filter(is_long, items)))
        items[:] = [item for item in items if not is_long(item)]
    if hasattr(config, "workerinput"):
        # A file's tests share fixtures, a lesson's cells a kernel, and three files the built site.
        for item in items:
            item.add_marker(pytest.mark.xdist_group("site" if needs_site(item) else item.path.stem))
        items.sort(key=lambda item: (not needs_site(item), not is_long(item)))  # longest first


def needs_site(item):
    return "site" in getattr(item, "fixturenames", ())


def is_long(item):
    return item.get_closest_marker("long") is not None
