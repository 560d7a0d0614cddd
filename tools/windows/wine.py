"""Set up a Windows Python under Wine, for a user whose name has a space and an accent."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

COMPILER = "x86_64-w64-mingw32-gcc"
PYTHON = "python=3.11"  # From 3.12 on, `platform` asks WMI, which crashes Wine 8.
USER = "élève un"
MISSING = (
    "This needs micromamba, Wine and MinGW. On Debian, the last two come with:\n"
    "  apt-get install --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32"
)


@contextmanager
def windows_python(prefix: Path) -> Iterator[list[str]]:
    """The command that starts it. Wine keeps its drive in `prefix`, and is stopped afterwards."""
    if not all(map(shutil.which, ("micromamba", "wine", COMPILER))):
        sys.exit(MISSING)
    home = prefix / "drive_c" / "Python"
    os.environ.update(
        WINEPREFIX=str(prefix),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="ucrtbase=n,b",  # Microsoft's C library: Wine's lacks what NumPy needs.
        WINEPATH=r"C:\Python;C:\Python\Library\bin",
        USER=USER,
        PIP_COMPILE="0",  # Compiling every library ahead of its use takes minutes here.
        LC_ALL="C.UTF-8",  # Wine then has a Western Windows's code page, 1252.
    )
    try:
        if not (home / "python.exe").exists():
            _install(prefix, home)
        yield ["wine", str(home / "python.exe")]
    finally:
        subprocess.run(["wineserver", "--kill"])  # only what runs in this prefix
        subprocess.run(["wineserver", "--wait"])


def _install(prefix: Path, home: Path) -> None:
    prefix.mkdir(parents=True, exist_ok=True)
    library = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    source = Path(__file__).with_name("random_bytes.c")
    create = ["micromamba", "create", "--yes", "--quiet", "--channel=conda-forge"]
    for command in (
        ["wine", "winecfg", "-v", "win10"],
        [COMPILER, "-shared", "-o", str(library), str(source), "-ladvapi32"],
        [*create, "--platform=win-64", f"--prefix={home}", PYTHON],
    ):
        subprocess.run(command, check=True)
