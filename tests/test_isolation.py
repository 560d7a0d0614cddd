"""What a submission can and cannot do to the machine that grades it."""

import json
import os
import socket
import sys
from pathlib import Path

import pytest

from svmlearn.cli import main
from svmlearn.course.grading import isolation, stations
from tests.classroom import FULL, RIGHT, answered, built, grade_class, save, source
from tests.needs import require_isolation

pytestmark = pytest.mark.slow
CHECKOUT = Path(__file__).parents[1]


@pytest.fixture
def bubblewrap():
    require_isolation()


def probe(blank, attempt):
    """A sheet that gets its first task right only if the attempt succeeds."""
    first = f"import os, socket\nworked = False\n{attempt}\nworked = True"
    # After an OSError the grader would go on to the next statement, so they are made into one.
    first = "if True:\n    " + first.replace("\n", "\n    ")
    return answered(blank, RIGHT | {"width": f"worked * {RIGHT['width']}"}, first)


@pytest.mark.parametrize("mode", ["forked", "started afresh", "never"])
def test_an_isolated_submission_reaches_nothing_but_its_own_files(
    mode, bubblewrap, tmp_path, monkeypatch, capsys
):
    """Without isolation every attempt succeeds, which shows that the attempts are sound."""
    blank = built(source(tmp_path / "sources"))
    secret, library = save(tmp_path / "home" / "diary", "x"), save(tmp_path / "lib" / "mine.py", "")
    monkeypatch.setenv("HOME", str(secret.parent))
    monkeypatch.setenv("A_TOKEN", "x")
    monkeypatch.syspath_prepend(tmp_path)  # So everything private lies within the import path.
    monkeypatch.syspath_prepend(library.parent)
    monkeypatch.setenv("PYTHONPATH", str(library.parent))
    if mode == "started afresh":
        monkeypatch.setattr(stations.Station, "_start_server", lambda _: None)
    own = Path("/proc/self/cmdline").read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "network": f"socket.create_connection({server.getsockname()}, 5)",
            "home": f"open({str(secret)!r})",
            "sources": f"open({str(tmp_path / 'sources' / '09_margins.ipynb')!r})",
            "solutions": f"open({str(CHECKOUT / 'exercises' / 'source' / '01_margins.md')!r})",
            "classmate": f"open({str(tmp_path / 'in' / 'home' / 'sheet.ipynb')!r})",
            "marks": f"open({str(tmp_path / 'out' / 'x')!r}, 'w')",
            "library": f"open({str(library)!r}, 'a')",
            "variable": "os.environ['A_TOKEN']",
            "grader": f"assert open('/proc/{os.getpid()}/cmdline', 'rb').read() == {own!r}",
            "notebook": "open(os.environ['TMPDIR'] + '/../sheet.ipynb')",
        }
        uploads = {name: probe(blank, attempt) for name, attempt in attempts.items()}
        allowed = "import mine, multiprocessing\nopen('new', 'w'), multiprocessing.Lock()"
        uploads["honest"] = probe(blank, allowed)
        rows = grade_class(tmp_path, uploads, *["--isolate=never"] * (mode == "never"))
    succeeded = {name for name, row in rows.items() if row["score"] == FULL}
    assert succeeded == (set(uploads) if mode == "never" else {"honest"})
    assert min(row["score"] for row in rows.values()) >= 3
    record = json.loads((tmp_path / "out" / "batch.json").read_bytes())
    assert record["isolated"] == (mode != "never")
    assert record["isolation"] in capsys.readouterr().out


def test_nothing_of_one_submission_is_there_for_the_next(bubblewrap, tmp_path):
    blank = built(source(tmp_path / "sources"))
    places = "[os.environ['TMPDIR'] + '/left', '/dev/shm/left']"
    litter = f"[open(place, 'w') for place in {places}]\nos.system('setsid sleep 99 &')"
    find = "os.system('grep -qs ^slee[p] /proc/*/comm') == 0"
    uploads = {
        "1 litters": probe(blank, litter),
        "2 finds nothing": probe(blank, f"assert not any(map(os.path.exists, {places}))"),
        "3 finds no process": probe(blank, f"assert not {find}"),
        "4 locks up": probe(blank, "os.makedirs('a/b'), os.chmod('a', 0)"),
        "5 is not held up": probe(blank, "assert not os.path.exists('../4 locks up')"),
    }
    rows = grade_class(tmp_path, uploads, "--jobs=1")
    assert {row["score"] for row in rows.values()} == {FULL}, rows


@pytest.mark.parametrize("how", ["auto", "never"])
def test_no_submission_has_to_compile_the_solver(how, tmp_path):
    fit = (
        "import svmlearn as svm\nfrom svmlearn.smo.pairs import _steps\nsvm.compiling.start()\n"
        "svm.c_svm(np.random.rand(30, 2), [1, -1] * 15, kernel=svm.RBF(gamma=1))\n"
        "assert _steps.stats.cache_hits and not _steps.stats.cache_misses"
    )
    uploads = {"ana": probe(built(source(tmp_path / "sources")), fit)}
    assert grade_class(tmp_path, uploads, "--isolate", how)["ana"]["score"] == FULL


def test_pip_never_runs_even_without_isolation(tmp_path, monkeypatch):
    """This pip installs nothing. It only leaves a mark, unless it is aimed at another folder."""
    mark = tmp_path / "mark"
    script = (
        f"#!{sys.executable}\nimport os\n'PIP_TARGET' in os.environ or open({str(mark)!r}, 'w')"
    )
    save(tmp_path / "bin" / "pip", script).chmod(0o755)
    save(tmp_path / "bin" / "conda", f"#!/bin/sh\ntouch '{mark}'").chmod(0o755)
    save(tmp_path / "bin" / "pip.py", f"open({str(mark)!r}, 'w')")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "bin"))
    monkeypatch.syspath_prepend(tmp_path / "bin")
    cells = [
        "!pip install --no-index nothing\n%pip install --no-index nothing\n!conda install nothing",
        "import os, sys\nos.system('pip install --no-index nothing')",
        "import subprocess\nsubprocess.check_call([sys.executable, '-m', 'pip', 'uninstall', 'x'])",
    ]
    uploads = {"ana": answered(built(source(tmp_path / "sources")), first=cells)}
    row = grade_class(tmp_path, uploads, "--isolate=never")["ana"]
    assert (row["score"], row["note"], mark.exists()) == (FULL, "", False)


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_a_bubblewrap_that_does_not_work_is_reported(tmp_path, monkeypatch, capsys):
    save(tmp_path / "bin" / "bwrap", "#!/bin/sh\necho 'not permitted' >&2; exit 1").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "NOT isolated, because bubblewrap does not work here (not permitted)" in str(
        isolation.isolate()
    )
    assert main(["grade", str(save(tmp_path / "a.ipynb", "{}")), "--isolate=always"]) == 1
    assert "Nothing was run" in capsys.readouterr().err
