"""A folder that students can start with one command."""

from collections.abc import Sequence
from pathlib import Path

from svmlearn.course.sheets import Sheet, choose, read_sources, stock_sheets
from svmlearn.course.sources import refuse_mistyped_markers
from svmlearn.course.wheel import pack_wheel
from svmlearn.course.workspace import material
from svmlearn.errors import InputError

STEPS = """\
Support vector machines: getting started

1. Install Python 3.14, from python.org. Any version from 3.11 to 3.14 will do.
2. Open a terminal in this folder, and type:

       python run.py

   If python is not found, type "py run.py" on Windows, or "python3 run.py" on macOS and Linux.

The first start downloads what is needed and takes a few minutes. JupyterLab then opens on your own
copy of the course, in the folder svm-course in your home folder. Work there, and hand in the sheets
from svm-course/exercises. The notebooks beside this file are only for reading.

Use the same command next time, and with any newer handout: your work is never overwritten.

The last cell of each sheet shows your score, and which file to hand in. To grade a sheet as your
lecturer will, save it, choose File > New > Terminal in JupyterLab, and type:

       svmlearn grade ~/svm-course/exercises/NAME_OF_THE_SHEET.ipynb
"""


def make_handout(
    folder: Path, *, only: Sequence[str] = (), solutions: bool = False, sources: Path | None = None
) -> list[Sheet]:
    """Write the handout, and return its sheets. A lecturer's sheet replaces a stock one by name."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not empty. Name a new folder, so nothing old is handed out.")
    own = {sheet.name: sheet for sheet in read_sources(sources)} if sources else {}
    released = {sheet.name: sheet for sheet in stock_sheets()}
    released |= {name: sheet.for_students() for name, sheet in own.items()}
    sheets = [released[name] for name in choose(list(released), only)]
    for sheet in (own[sheet.name] for sheet in sheets if sheet.name in own):
        refuse_mistyped_markers(sheet.name, sheet.notebook)

    files = {f"notebooks/{f.name}": f.read_bytes() for f in material().glob("notebooks/*.ipynb")}
    files |= {f"exercises/{sheet.name}.ipynb": sheet.to_bytes() for sheet in sheets}
    files["run.py"] = (material() / "run.py").read_bytes()
    if solutions:
        for sheet in _with_solutions(sheets, own):
            files[f"solutions/{sheet.name}.ipynb"] = sheet.worked().to_bytes()
    # The wheel carries just this material, so `svmlearn lab` and `grade` know the same sheets.
    wheel_name, wheel = pack_wheel(files)
    for name, content in (files | {wheel_name: wheel, "README.txt": STEPS.encode()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sheets


def _with_solutions(sheets: Sequence[Sheet], own: dict[str, Sheet]) -> list[Sheet]:
    stock = material() / "exercises" / "source"
    needs_stock = any(sheet.name not in own for sheet in sheets)
    if needs_stock and not stock.is_dir():
        raise InputError(
            "The installed package holds no solutions. Add --sources with the folder "
            "exercises/source of the repository."
        )
    known = ({sheet.name: sheet for sheet in read_sources(stock)} if needs_stock else {}) | own
    return [known[sheet.name] for sheet in sheets]
