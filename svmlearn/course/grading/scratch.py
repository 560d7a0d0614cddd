"""The folder and the environment in which one submission runs."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from numba.core.caching import _CacheLocator
from numba.core.dispatcher import Dispatcher

from svmlearn.course.check.trials import SEED_VARIABLE
from svmlearn.course.grading.collecting import UNREADABLE, Submission
from svmlearn.course.grading.isolation import Isolation, import_path, shared_memory
from svmlearn.course.warm_up import compile_solver

LARGEST_UPLOAD = 200_000_000  # bytes, of all the files that are there when one submission runs
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def renew(scratch: Path) -> None:
    """Empty the folder, and put in what every kernel needs."""
    for folder in (scratch, shared_memory(scratch)):  # They stay, since the isolation mounts them.
        folder.mkdir(exist_ok=True)
        folder.chmod(0o700)
        for entry in list(folder.iterdir()):
            shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
    (scratch / "stand-ins").mkdir()
    (scratch / "stand-ins" / "pip.py").touch()  # However pip is started, it does nothing.
    for name, place in compiled_solver().items():
        shutil.copytree(place, scratch / "numba" / name, ignore=shutil.ignore_patterns("*.pyc"))


def furnish(
    scratch: Path, own: PurePosixPath, files: Sequence[Submission]
) -> tuple[Path, list[str]]:
    """Lay out the files as they were handed in. Give `own`'s folder, and any omissions."""
    work, notes, room = scratch / "work", [], LARGEST_UPLOAD
    folder = work / own.parent
    try:
        _make_within(folder, work)
    except OSError:  # A name that this system cannot have.
        _make_within(folder := work, work)
    for file in files:
        try:
            if (room := room - len(content := file.read())) < 0:
                notes.append(
                    f"Only the first {LARGEST_UPLOAD // 10**6} MB of the files were there."
                )
                break
            _make_within((work / file.path).parent, work)
            (work / file.path).write_bytes(content)
        except UNREADABLE as cause:
            notes.append(f"{file.path.name} was not there when the sheet ran: {cause}")

    return folder, notes


def add_material(folder: Path, files: Mapping[str, Path]) -> list[str]:
    """Put in the lecturer's files. The checks may rely on them, so they replace a student's."""
    notes = []
    for name, file in files.items():
        place, content = folder / name, file.read_bytes()
        if place.is_file() and place.read_bytes().split() != content.split():
            notes.append(f"{name} differs from the course's file, which was used in its place.")
        for blocker in (parent for parent in place.parents if parent.is_file()):
            blocker.unlink()
        if place.is_dir():
            shutil.rmtree(place)
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(content)
    return notes


def environment(scratch: Path, seed: int, isolation: Isolation) -> dict[str, str]:
    inherited = isolation.inherited().items()
    own = {k: v for k, v in inherited if not k.startswith(("PYTEST_", "PYTHONWARN", "JUPYTER_"))}
    own |= dict.fromkeys(ONE_THREAD, "1")
    places = ["IPYTHONDIR", "TMPDIR", "TEMP", "TMP"]
    own |= dict.fromkeys(places + ["HOME"] * bool(isolation.command), str(scratch))
    return own | {
        SEED_VARIABLE: str(seed),
        "PYTHONHASHSEED": str(seed % 2**32),  # or the order of a set would differ between runs
        "MPLBACKEND": "agg",
        "NUMBA_CACHE_DIR": str(scratch / "numba"),
        "PIP_TARGET": str(scratch / "stand-ins"),  # for a pip that ignores PYTHONPATH
        "PYTHONPATH": os.pathsep.join([str(scratch / "stand-ins"), *import_path()]),
    }


@cache
def compiled_solver() -> dict[str, str]:
    """Compile the solver now, not within somebody's time limit, and say where its code is cached.

    Numba reads no cache that it cannot write to, so each submission gets a copy under these names.
    """
    compile_solver()
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("svmlearn")]
    functions = [
        f for module in modules for f in vars(module).values() if isinstance(f, Dispatcher)
    ]
    return {
        _CacheLocator.get_suitable_cache_subpath(f.py_func.__code__.co_filename): f.stats.cache_path
        for f in functions
        if f.stats.cache_path
    }


def _make_within(folder: Path, work: Path) -> None:
    if not folder.is_relative_to(work):  # On Windows, a ZIP's member can name a drive.
        raise OSError("its name leads out of the submission.")
    folder.mkdir(parents=True, exist_ok=True)
