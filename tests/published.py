"""Fixtures for the built web edition, served under a sub-path to a browser with no network."""

import shutil
from importlib.util import find_spec

import pytest

from tests.needs import require_browser, unavailable
from tools.visiting import chromium, serving

SUB_PATH = "some one/svm/"
# It keeps the last answer of the worker, for a test to read.
LISTENER = """
const Plain = Worker;
globalThis.workers = 0;
Worker = class extends Plain {
  constructor(...parts) {
    super(...parts);
    workers++;
    this.addEventListener("message", ({ data }) => data.answer && (window.answer = data.answer));
  }
};
"""
TYPESET = "async () => { await MathJax.startup.promise; return true }"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    require_browser()
    if not (shutil.which("npm") and find_spec("myst_nb")):
        unavailable("needs npm and the site extra")
    from tools import build_site

    folder = tmp_path_factory.mktemp("host") / SUB_PATH
    assert build_site.build(folder) == 0
    return folder


@pytest.fixture(scope="module")
def visit(site):
    """Opens a page of the site. No page may ask for anything outside the site's folder."""
    with serving(site.parents[1]) as host, chromium() as browser:
        home, requests, errors = host + SUB_PATH.replace(" ", "%20"), [], []

        def open_page(path, width=1280, prepare=None, **screen):
            for earlier in browser.contexts:
                earlier.close()
            context = browser.new_context(viewport={"width": width, "height": 720}, **screen)
            context.set_default_timeout(60_000)
            context.add_init_script(LISTENER)
            context.on("request", lambda request: requests.append(request.url))
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            if prepare:
                prepare(context)
            page.goto(path if "://" in path else home + path)
            return page

        open_page.requests = requests
        yield open_page
        own = (home, site.as_uri(), "data:", "blob:")
        assert [address for address in requests if not address.startswith(own)] == []
        assert errors == []


def typeset(page):
    page.wait_for_function("globalThis.MathJax?.startup?.promise !== undefined")
    page.evaluate(TYPESET)
    assert page.locator("mjx-container").count() > 0
    assert (
        page.locator("[data-mjx-error], [data-mml-node=merror], mjx-container [fill=red]").count()
        == 0
    )
