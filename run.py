"""Set everything up in .venv, then open the course or run the tests.

    python run.py [DIR] [-- JUPYTER ARGUMENTS]    open the course in JupyterLab
    python run.py test [PYTEST ARGUMENTS]         run the tests

This file needs only the standard library.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON, NEWEST_TESTED = (3, 11), (3, 14)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the repository, or a handout's wheel, unless exactly that is installed here."""
    wheel = max(ROOT.glob("svmlearn-*.whl"), key=lambda path: path.stat().st_mtime, default=None)
    described_by = wheel or ROOT / "pyproject.toml"
    if not described_by.exists():
        sys.exit("run.py must stay in its folder. If that is a ZIP, unpack all of it first.")
    recipe = described_by.read_bytes() + os.fsencode(ROOT) + extras.encode()
    done = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if done.exists() and PYTHON.exists():
        return
    print(f"Installing into {VENV}. The first time, this takes a few minutes.", flush=True)
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")
    # A newer handout can have the same version number, which pip alone would take as installed.
    again = [["--force-reinstall", "--no-deps", wheel.name], [wheel.name]] if wheel else []
    for arguments in again or [["-e", "." + extras]]:
        if subprocess.call([str(PYTHON), "-m", "pip", "install", *arguments], cwd=ROOT):
            sys.exit(f"The installation failed; pip says why above. {what_to_try()}")
    done.touch()


def what_to_try() -> str:
    """The libraries' wheels come months after each new Python."""
    if sys.version_info[:2] <= NEWEST_TESTED:
        return "Run this again to resume."
    newest = ".".join(map(str, NEWEST_TESTED))
    return f"This Python may be too new: delete .venv, and run this with Python {newest}."


def hand_over(*arguments: str) -> int:
    """Run the environment's Python, and leave Ctrl-C to it so that it can shut down in order."""
    child = subprocess.Popen([str(PYTHON), "-m", *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info[:2] < OLDEST_PYTHON:
        needed = ".".join(map(str, OLDEST_PYTHON))
        sys.exit(f"svmlearn needs Python {needed} or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        if not (ROOT / "tests").is_dir():
            sys.exit("The tests are in the repository, not in a handout.")
        install("[test]")
        os.chdir(ROOT)
        return hand_over("pytest", *arguments[1:])
    install("")
    if (ROOT / "exercises").is_dir():  # A lecturer may have edited it since the wheel was made.
        os.environ["SVMLEARN_HANDOUT"] = str(ROOT)
    return hand_over("svmlearn", "lab", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
