"""One look for every picture. Colours are Okabe and Ito's, and never the only cue.

Each artist is given its look. Matplotlib's `rcParams` are never set, because all threads share them
and JupyterLab may draw a frame on one thread while a cell plots on another.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from svmlearn.lazy import Lazy

mpl, figures = Lazy("matplotlib"), Lazy("svmlearn.plots.figures")  # A scene needs neither.

BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#A8538A"
INK, GREY, FAINT = "#222222", "#777777", "#E8E8E8"
COLOUR = {1: BLUE, -1: ORANGE}
MARKER = {1: "o", -1: "^"}
TINT = {1: "#D3E6F3", -1: "#F9E0CC"}
ROAD = {1: "#F4F9FC", -1: "#FEF8F3"}  # nearly white, yet enough to tell the two sides apart
# The colour, tint and marker of each of several classes.
CLASSES = [
    (BLUE, TINT[1], "o"),
    (ORANGE, TINT[-1], "^"),
    (GREEN, "#CDEBE0", "s"),
    (PURPLE, "#EEDCE8", "D"),
]
SERIES = [(BLUE, "-"), (ORANGE, "--"), (GREEN, "-."), (PURPLE, ":")]
BLUES, ORANGE_TO_BLUE = ["#FFFFFF", "#6BB0DA", "#003A66"], ["#A33F00", "#FFFFFF", "#005A91"]

DPI = 100
WIDTH, HEIGHT = 9.0, 3.7  # inches; with its controls an explorer then fits a 1280 × 720 screen


class Sizes(NamedTuple):
    """In points."""

    font: float
    line: float
    marker: float


SCREEN, PROJECTOR = Sizes(12, 2, 6.5), Sizes(15, 3, 8)
_sizes: ContextVar[Sizes | None] = ContextVar("sizes", default=None)


def sizes() -> Sizes:
    """Those in force on this thread. Outside `style`, they are the user's own."""
    names = "font.size", "lines.linewidth", "lines.markersize"
    return _sizes.get() or Sizes(*(mpl.rcParams[name] for name in names))


@contextmanager
def using(chosen: Sizes) -> Iterator[None]:
    token = _sizes.set(chosen)
    try:
        yield
    finally:
        _sizes.reset(token)


def style(projector: bool = False) -> AbstractContextManager[None]:
    """Our sizes, for what is drawn within a `with` block."""
    return using(PROJECTOR if projector else SCREEN)


def line_look(look: Any) -> dict[str, Any]:
    """A line's properties, with the sizes that it leaves out."""
    return {"linewidth": sizes().line, "markersize": sizes().marker, **look}


def new_figure(widths: Sequence[float], size: tuple[float, float] = (WIDTH, HEIGHT)) -> Any:
    """A Matplotlib figure, and its row of panels."""
    return figures.with_panels(widths, size)
