"""The canvas widget. Its JavaScript, beside this file, paints frames and reports edits."""

import re
from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent
MODULES = ("marks.js", "painter.js", "pointing.js", "messages.js", "notebook.js", "canvas.js")

# It travels with the still picture, for a notebook that is reopened without its kernel. Jupyter
# then puts bare text, such as "Error displaying widget", in the place of the explorer.
STILL_STYLE = (
    "<style>.jp-OutputArea-child:has(+ * .svm-still) > .jp-OutputArea-output:not(:has(*))"
    " { display: none }</style>"
)


def _joined() -> str:
    """anywidget loads one module from memory, where it could not import the others."""
    sources = "\n".join((HERE / name).read_text(encoding="utf-8") for name in MODULES)
    return re.sub(r"^import .*;$", "", sources, flags=re.MULTILINE)


class Canvas(anywidget.AnyWidget):
    """A picture and its read-out. It sends edits back as custom messages."""

    _esm = _joined()
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")
    # JSON in one string, because ipywidgets would walk through every number of a nested list.
    frame = traitlets.Unicode().tag(sync=True)
    readout = traitlets.Unicode().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)  # the token of the last message handled
    alt = traitlets.Unicode().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)
