"""The autograder's own scripts, run in a container that is laid out as Gradescope's is."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from svmlearn.cli import main
from tests.classroom import NORMAL, WIDTH, answered, built, contents, save, source, task
from tests.needs import require_isolation
from tests.platforms import members

HIDDEN = "### BEGIN HIDDEN TESTS\n    open('private/key.csv')\n    {}\n    ### END HIDDEN TESTS"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    place = tmp_path_factory.mktemp("course")
    save(place / "sources" / "private" / "key.csv", "1")
    cells = [*task("width", 2, WIDTH), *task("normal", 3, HIDDEN.format(NORMAL))]
    cells[1].source = cells[1].source.replace("pass", "return 'my own solution'")
    sheet = source(place / "sources", *cells)
    options = ["--sources", str(place / "sources"), "--only=1,9", "--gradescope", "--due=9"]
    assert main(["handout", str(place / "week"), *options]) == 0
    return place, built(sheet)


def test_the_autograder_lies_beside_the_handout_and_has_no_solution(course, tmp_path):
    files = members(course[0] / "autograder.zip")
    assert not any("autograder" in name for name in contents(course[0] / "week"))
    (wheel,) = set(files) - {"setup.sh", "run_autograder"}
    packed = b"".join(members(save(tmp_path / wheel, files[wheel])).values())
    assert b"private/key.csv" in packed
    assert b"my own solution" not in packed
    assert b"The model answer." not in packed


@pytest.fixture(scope="module")
def container(course):
    require_isolation()
    root = course[0] / "autograder"
    zipfile.ZipFile(course[0] / "autograder.zip").extractall(root / "source")
    # In place of a download, pip finds this machine's libraries installed, but not svmlearn.
    (libraries := course[0] / "libraries").mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "svmlearn" not in entry.name and not entry.name.startswith("pip"):
            (libraries / entry.name).symlink_to(entry)
    (programs := course[0] / "bin").mkdir()
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    environment = {"PATH": f"{programs}:/usr/bin:/bin", "PYTHONPATH": str(libraries)}
    environment |= {"PIP_NO_INDEX": "1", "HOME": str(course[0])}
    system = [entry for entry in Path("/").iterdir() if entry.name not in ("dev", "proc")]
    mounts = [word for entry in system for word in ("--bind-try", entry, entry)]

    def run(*command):
        inside = ["bwrap", *mounts, "--bind", root, "/autograder", "--dev", "/dev", "--chdir", "/"]
        inside += ["--unshare-net", "--unshare-pid", "--proc", "/proc", *command]
        done = subprocess.run(inside, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    run("bash", "/autograder/source/setup.sh")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)

    def submit(files):
        shutil.rmtree(root / "submission", ignore_errors=True)
        (root / "submission").mkdir()
        for name, content in files.items():
            save(root / "submission" / name, content)
        run("/autograder/run_autograder")
        return json.loads((root / "results" / "results.json").read_bytes())

    return submit


@pytest.mark.slow
@pytest.mark.long
def test_the_scripts_install_the_package_and_score_a_submission(course, container):
    importing = answered(course[1], {"width": "width_of(w)", "normal": "w"}, "from h import *")
    module = "def width_of(w):\n    return 2 / (w @ w) ** 0.5"
    tests = container({"mine.ipynb": importing, "h.py": module})["tests"]
    assert [(t["score"], t["max_score"], t["visibility"]) for t in tests] == [
        (2, 2, "visible"),
        (0, 3, "after_published"),
    ]
    assert "width" in tests[0]["name"]
    assert tests[1]["output"].startswith("Wrong")
    assert [test["score"] for test in container({"a.ipynb": answered(course[1])})["tests"]] == [
        2,
        3,
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("files", "said"), [({"<b>.pdf": "x"}, "not a notebook"), ({}, "found")])
@pytest.mark.long
def test_without_the_sheet_there_is_still_a_result(container, files, said):
    results = container(files)
    assert [test["score"] for test in results["tests"]] == [0, 0]
    assert (said in results["output"], results["output_format"]) == (True, "text")
