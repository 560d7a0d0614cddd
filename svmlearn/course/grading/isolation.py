"""Run a submission under bubblewrap: no network, and no files but Python's and its own."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from svmlearn.course.wheel import PACKAGE

SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
SETTINGS = ("/etc/ld.so.cache", "/etc/alternatives", "/etc/localtime", "/sys/devices/system/cpu")
FONTS = Path("/usr/share/fonts")  # Matplotlib would index them all, within a student's time limit.
# The lecturer's other variables may hold passwords and tokens.
VARIABLES = ("PATH", "LANG", "LC_", "LD_LIBRARY_PATH", "PYTHON", "OPENBLAS_", "MKL_", "NUMBA_")
PROBE = "from importlib.util import find_spec; assert all(map(find_spec, ['svmlearn', 'nbval']))"


@dataclass(frozen=True)
class Isolation:
    """The command that goes before a submission's, or the reason why there is none."""

    command: tuple[str, ...] = ()
    reason: str = ""

    def __str__(self) -> str:
        if self.command:
            return "Isolated with bubblewrap: no network, and none of your files."
        return f"NOT isolated, because {self.reason}. The submitted code has all your rights."

    def wrap(self, command: Sequence[str], scratch: Path) -> list[str]:
        if not self.command:
            return list(command)
        writable = ["--bind", scratch, scratch, "--bind", shared_memory(scratch), "/dev/shm"]
        covers = [self.command[n + 1] for n, word in enumerate(self.command) if word == "--tmpfs"]
        sealed = [word for path in ("/", "/dev", *covers) for word in ("--remount-ro", path)]
        return [*self.command, *map(str, writable), *sealed, "--chdir", str(scratch), *command]

    def inherited(self) -> dict[str, str]:
        """The grader's environment, as far as a submission gets it."""
        if not self.command:
            return dict(os.environ)
        return {name: value for name, value in os.environ.items() if name.startswith(VARIABLES)}


def isolate(private: Sequence[Path] = ()) -> Isolation:
    """Isolation that has been seen to work here, and that hides the `private` files and folders."""
    if sys.platform != "linux":
        return Isolation(reason="that needs Linux")
    if not (program := shutil.which("bwrap")):
        return Isolation(reason="bubblewrap is not installed")
    options = ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    options += ["--unsetenv", "JPY_PARENT_PID"]  # A kernel that cannot see its parent would exit.
    mounts = _mounts([*private, Path.home(), Path(tempfile.gettempdir()), FONTS])
    isolation = Isolation((program, *options, "--proc", "/proc", "--dev", "/dev", *mounts))
    with tempfile.TemporaryDirectory(prefix="svmlearn-") as place:
        (scratch := Path(place, "scratch")).mkdir()
        shared_memory(scratch).mkdir()
        command = isolation.wrap([sys.executable, "-P", "-c", PROBE], scratch)
        environment = isolation.inherited() | {"PYTHONPATH": os.pathsep.join(import_path())}
        probe = subprocess.run(command, env=environment, capture_output=True, errors="replace")
    if probe.returncode:
        said = probe.stderr.strip().rpartition("\n")[2]
        return Isolation(reason=f"bubblewrap does not work here ({said})")
    return isolation


def shared_memory(scratch: Path) -> Path:
    """What is /dev/shm inside, where multiprocessing keeps its locks."""
    return scratch.with_name("shared-memory")


def import_path() -> list[str]:
    """Where a submission imports from: as here, but not from wherever the grader was started."""
    extra = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    wanted = {PACKAGE.parent, *(Path(path).absolute() for path in extra if path)}
    paths = [Path(path).absolute() for path in sys.path]
    return [str(path) for n, path in enumerate(paths) if n or sys.flags.safe_path or path in wanted]


def _mounts(private: Sequence[Path]) -> list[str]:
    """Show Python and its libraries, and cover whatever is private and lies among them."""
    libraries = {*site.getsitepackages(), site.getusersitepackages()}
    python = [sys.prefix, sys.base_prefix, *os.environ.get("LD_LIBRARY_PATH", "").split(":")]
    shown = [Path(path) for path in (*SYSTEM, *SETTINGS, *python) if path.startswith("/")]
    for entry in import_path():  # A checkout has the solutions beside the package.
        is_checkout = entry not in libraries and Path(entry, PACKAGE.name).is_dir()
        shown.append(Path(entry, PACKAGE.name) if is_checkout else Path(entry))
    shown += [PACKAGE, link := Path(sys.executable)]
    while link.is_symlink():
        shown.append(link := Path(os.path.normpath(link.parent / link.readlink())))

    hidden = {path.resolve() for path in private if path.exists()}
    mounts: dict[Path, list[str]] = {}  # for each place inside, from the outermost inwards
    for path in sorted({path for path in shown if path.exists() and path.resolve() not in hidden}):
        around = [place for place in mounts if path.is_relative_to(place)]
        if around and mounts[max(around)][0] == "--ro-bind":
            continue
        mounts[path] = ["--ro-bind", str(path), str(path)]
        for secret in (
            secret for secret in sorted(hidden) if secret.is_relative_to(path.resolve())
        ):
            place = path / secret.relative_to(path.resolve())
            cover = ["--tmpfs"] if secret.is_dir() else ["--dev-bind", os.devnull]
            mounts[place] = [*cover, str(place)]
    return [word for place in sorted(mounts) for word in mounts[place]]
