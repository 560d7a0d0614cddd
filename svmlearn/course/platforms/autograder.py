"""Write an autograder for Gradescope. `autograding.py` is what then runs inside it."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from svmlearn.course.own_files import for_grading, read_own
from svmlearn.course.saving import zipped
from svmlearn.course.sheets import Sheet
from svmlearn.course.wheel import pack_wheel
from svmlearn.errors import InputError

SET_UP = """\
#!/usr/bin/env bash
set -euo pipefail
cd /autograder
supported='import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))'
if python3 -c "$supported" 2>/dev/null; then
  python3 -m venv venv
else
  # Gradescope's Ubuntu 22.04 has Python 3.10, so uv finds or fetches a newer one.
  python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
  python3 -m pip install --target uv uv
  uv/bin/uv venv --no-project --python '>=3.11,<3.15' venv
  venv/bin/python -m ensurepip
fi
venv/bin/python -m pip install source/svmlearn-*.whl
# Compiled now, and not again for every submission.
venv/bin/python -c 'from svmlearn.course.warm_up import compile_solver; compile_solver()'
"""
RUN = """\
#!/usr/bin/env bash
exec /autograder/venv/bin/python -P -m svmlearn.course.platforms.autograding /autograder
"""


def pack(sheets: Sequence[Sheet], sources: Path | None, place: Path) -> bytes:
    """Its wheel has these sheets as its stock, with their hidden checks and without solutions."""
    if place.exists() and not _is_ours(place):
        raise InputError(f"{place} exists, and is not one of svmlearn's. Move it away first.")
    files = {name: file.read_bytes() for name, file in for_grading(*read_own(sources)).items()}
    files |= {f"{sheet.name}.ipynb": sheet.key().to_bytes() for sheet in sheets}
    name, wheel = pack_wheel({f"exercises/{name}": content for name, content in files.items()})
    return zipped({"setup.sh": SET_UP.encode(), "run_autograder": RUN.encode(), name: wheel})


def _is_ours(place: Path) -> bool:
    if not zipfile.is_zipfile(place):
        return False
    with zipfile.ZipFile(place) as archive:
        return any(name.startswith("svmlearn-") for name in archive.namelist())
