"""Set everything up in .venv, then open the course, run a command or run the tests.

    python run.py [DIR] [-- JUPYTER ARGUMENTS]    open the course in JupyterLab
    python run.py COMMAND [ARGUMENTS]             the same as `svmlearn COMMAND`
    python run.py test [PYTEST ARGUMENTS]         run the quick tests; --all adds the long ones

The commands are lab, verify, train, predict, handout, grade, marks and figures. Each has a --help.
This file needs only the standard library.
"""

import hashlib
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON, NEWEST_TESTED = (3, 11), (3, 14)
COMMANDS = ("lab", "verify", "train", "predict", "handout", "grade", "marks", "figures")
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"  # a fingerprint of what was installed, then its extras
SIDE_BY_SIDE = ("-nlogical", "--maxprocesses=8", "--dist=loadgroup", "--no-loadscope-reorder")
SECONDS_PER_DOT = 5
INTERRUPTED = 130


def install(extras: str) -> None:
    """Install the repository, or a handout's wheel, unless exactly that is installed here."""
    wheel = max(ROOT.glob("svmlearn-*.whl"), key=lambda path: path.stat().st_mtime, default=None)
    files = [wheel or ROOT / "pyproject.toml"]
    if not files[0].exists():
        sys.exit("run.py must stay in its folder. If that is a ZIP, unpack all of it first.")
    if wheel:  # A newer handout can have the same version, which pip would take as installed.
        steps = [["--force-reinstall", "--no-deps", wheel.name], [wheel.name]]
    elif is_editable():
        steps = [["--editable", "." + extras]]
    else:
        steps = [["." + extras]]
        files += sorted(f for f in ROOT.glob("svmlearn/**/*.*") if f.parent.name != "__pycache__")
    wanted = fingerprint(files) + extras
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text("ascii").startswith(wanted):
        return

    say(f"Installing into {VENV}. The first time, this takes a few minutes.\n")
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")
    INSTALLED.write_bytes(b"")  # From here on, the earlier version may be half replaced.
    for step in steps:
        if not succeeds(str(PYTHON), "-m", "pip", "install", "--quiet", "--no-input", *step):
            sys.exit(f"The installation failed; pip says why above. {what_to_try()}")
    INSTALLED.write_text(wanted, "ascii")
    say(" done.\n")


def is_editable() -> bool:
    """A developer's editable install stays so. On Windows, one breaks under a path with accents."""
    if os.name == "nt" and not str(ROOT).isascii():
        return False
    libraries = "Lib" if os.name == "nt" else "lib/python*"
    origins = VENV.glob(f"{libraries}/site-packages/svmlearn-*.dist-info/direct_url.json")
    return any(json.loads(f.read_bytes()).get("dir_info", {}).get("editable") for f in origins)


def fingerprint(files: list) -> str:
    """It changes when a file does, or when the folder moves."""
    digest = hashlib.sha256()
    for file in filter(Path.is_file, files):
        digest.update(os.fsencode(file) + file.read_bytes())
    return digest.hexdigest()


def succeeds(*command: str) -> bool:
    """Show dots while a command runs, and what it printed only if it fails."""
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as p:
        while p.returncode is None:
            say(".")
            with suppress(subprocess.TimeoutExpired):
                printed, _ = p.communicate(timeout=SECONDS_PER_DOT)
    if p.returncode:
        sys.stderr.buffer.write(b"\n" + printed)
    return p.returncode == 0


def say(text: str) -> None:
    """On standard error, so that a command's own output can be sent to a file."""
    print(text, end="", file=sys.stderr, flush=True)


def what_to_try() -> str:
    """The libraries' wheels come months after each new Python."""
    if sys.version_info[:2] <= NEWEST_TESTED:
        return "Run this again to resume."
    newest = ".".join(map(str, NEWEST_TESTED))
    return f"This Python may be too new: delete .venv, and run this with Python {newest}."


def hand_over(*arguments: str) -> int:
    """Run the environment's Python, and leave Ctrl-C to it so that it can shut down in order."""
    # With -P it imports the installed package, as the notebooks will, and not the folder here.
    child = subprocess.Popen([str(PYTHON), "-P", "-m", *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list) -> int:
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help"):
        print(__doc__)
        return 0
    if sys.version_info[:2] < OLDEST_PYTHON:
        needed = ".".join(map(str, OLDEST_PYTHON))
        sys.exit(f"svmlearn needs Python {needed} or newer, and this is {sys.version.split()[0]}.")
    if first == "test":
        if not (ROOT / "tests").is_dir():
            sys.exit("The tests are in the repository, not in a handout.")
        install("[test]")
        os.chdir(ROOT)
        return hand_over("pytest", *SIDE_BY_SIDE, *arguments[1:])
    install("")
    if (ROOT / "exercises").is_dir():  # A lecturer may have edited it since the wheel was made.
        os.environ["SVMLEARN_HANDOUT"] = str(ROOT)
    if first not in (*COMMANDS, "--version"):
        arguments = ["lab", *arguments]
    return hand_over("svmlearn", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        say("\nStopped. Run this again to resume.\n")
        sys.exit(INTERRUPTED)
