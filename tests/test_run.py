"""run.py, in a small checkout whose `pip` and `svmlearn` are stand-ins that say what they got."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from svmlearn import cli
from svmlearn.course import workspace
from tests.classroom import save

RUN = Path(__file__).parents[1] / "run.py"
PIP = """
import os, sys
print(*sys.argv[4:], file=open("pip.log", "a"))
print("Collecting a flood")
sys.exit(os.environ.get("PIP_COMPLAINT", 0))
"""
ECHO = "import sys; print(*sys.argv[1:]); sys.exit(3 * ('--fail' in sys.argv))"


class Checkout:
    def __init__(self, root):
        self.root, environment = root, root / ".venv"
        save(root / "pyproject.toml", "")
        save(root / "svmlearn" / "__init__.py", "raise SystemExit('not the installed copy')")
        (root / "tests").mkdir()
        shutil.copy(RUN, root)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
        paths = sysconfig.get_paths("venv", {"base": environment})
        self.libraries = Path(paths["purelib"])
        save(Path(paths["scripts"], "pip"), "")
        for name, code in {"pip": PIP, "svmlearn": ECHO, "pytest": ECHO}.items():
            save(self.libraries / f"{name}.py", code)

    def run(self, *arguments, **variables):
        command, environment = [sys.executable, "run.py", *arguments], os.environ | variables
        environment.pop("PYTHONPATH", None)
        return subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, errors="replace"
        )

    def installs(self):
        return (self.root / "pip.log").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "cours d'été")


def test_every_command_is_known_and_named_in_the_help():
    script = runpy.run_path(str(RUN))
    assert script["COMMANDS"] == tuple(cli.COMMANDS)
    assert all(f" {name}" in script["__doc__"] for name in cli.COMMANDS)


def test_a_command_is_run_and_any_other_word_is_the_folder_for_the_course(checkout):
    assert checkout.run("verify", "a.csv", "--json").stdout == "verify a.csv --json\n"
    assert checkout.run().stdout == "lab\n"
    assert checkout.run("./verify", "--", "--port=1").stdout == "lab ./verify -- --port=1\n"
    assert checkout.run("grade", "--fail").returncode == 3


def test_it_installs_normally_and_again_only_when_the_package_has_changed(checkout):
    first = checkout.run()
    assert "Installing into" in first.stderr
    assert "flood" not in first.stdout + first.stderr
    save(checkout.root / "svmlearn" / "__pycache__" / "a.pyc", "")
    assert (checkout.run().stderr, checkout.installs()) == ("", ["."])
    added = save(checkout.root / "svmlearn" / "part" / "new.py", "")
    checkout.run()
    added.unlink()  # back to a version that was installed before
    checkout.run()
    assert checkout.installs() == ["."] * 3


def test_the_test_tools_are_installed_once_and_serve_the_course_too(checkout):
    for arguments in ([], ["test"], [], ["test"]):
        assert checkout.run(*arguments).returncode == 0
    assert checkout.installs() == [".", ".[test]"]


def test_a_failure_shows_pips_words_and_the_next_start_tries_again(checkout):
    failed = checkout.run(PIP_COMPLAINT="No matching distribution")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert 0 < failed.stderr.index("No matching distribution") < failed.stderr.index("failed")
    assert (checkout.run().stdout, checkout.installs()) == ("lab\n", ["."] * 2)


def test_a_handout_installs_its_wheel_whatever_the_version_number(checkout):
    for content in ("one", "one", "two"):
        save(checkout.root / "svmlearn-1.whl", content)
        checkout.run()
    assert (
        checkout.installs() == ["--force-reinstall --no-deps svmlearn-1.whl", "svmlearn-1.whl"] * 2
    )


def test_an_editable_install_stays_so_except_where_windows_would_break_it(checkout):
    origin = json.dumps({"dir_info": {"editable": True}})
    save(checkout.libraries / "svmlearn-1.dist-info" / "direct_url.json", origin)
    checkout.run()
    assert checkout.installs() == ["." if os.name == "nt" else "--editable ."]


@pytest.mark.parametrize("is_checkout", [True, False])
def test_a_copy_in_a_checkouts_environment_has_its_solutions(tmp_path, monkeypatch, is_checkout):
    packaged = tmp_path / ".venv" / "svmlearn" / "course" / "material"
    packaged.mkdir(parents=True)
    (tmp_path / "notebooks" / ("source" if is_checkout else "")).mkdir(parents=True)
    monkeypatch.setattr(workspace, "__file__", str(packaged.with_name("workspace.py")))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    assert workspace.material() == (tmp_path if is_checkout else packaged)
