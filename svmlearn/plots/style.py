"""One look for every picture. Colours are Okabe and Ito's, and never the only cue.

Each artist is given its look. Matplotlib's `rcParams` are never set, because all threads share them
and JupyterLab may draw a frame on one thread while a cell plots on another.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.font_manager import font_scalings
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text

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
    rc = mpl.rcParams
    return _sizes.get() or Sizes(rc["font.size"], rc["lines.linewidth"], rc["lines.markersize"])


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


def text_look(look: Any) -> dict[str, Any]:
    """The same for text. A size such as "small" is relative to ours."""
    look = normalize_kwargs(look, Text)
    size = look.get("fontsize", "medium")
    return look | {
        "fontsize": sizes().font * font_scalings[size] if size in font_scalings else size
    }


def legend_look() -> dict[str, Any]:
    spacing = {"handlelength": 1.6, "handletextpad": 0.4, "columnspacing": 1.2}
    return {"fontsize": sizes().font - 1, "frameon": False, **spacing}


def dress(ax: Axes) -> None:
    """Give the frame, the ticks and the labels our look."""
    ax.set_facecolor("white")
    ax.spines[:].set_edgecolor(GREY)
    ax.tick_params(which="both", labelsize=sizes().font - 2)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set_fontsize(sizes().font)


class Panel(Axes):
    """Axes whose lines and text take our sizes."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        dress(self)

    def plot(self, *arguments: Any, **look: Any) -> Any:
        return super().plot(*arguments, **line_look(normalize_kwargs(look, Line2D)))

    def text(self, *arguments: Any, **look: Any) -> Any:
        return super().text(*arguments, **text_look(look))

    def annotate(self, *arguments: Any, **look: Any) -> Any:
        return super().annotate(*arguments, **text_look(look))

    def set_title(self, *arguments: Any, **look: Any) -> Any:
        return super().set_title(*arguments, **text_look(look))

    def legend(self, *arguments: Any, **look: Any) -> Any:
        return super().legend(*arguments, **legend_look() | look)


def blank_figure(size: tuple[float, float], *, compress: bool = True) -> Figure:
    """pyplot is not involved, so there is no global figure to leak."""
    layout = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.06, compress=compress)
    figure = Figure(figsize=size, dpi=DPI, layout=layout, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def new_figure(
    widths: Sequence[float], size: tuple[float, float] = (WIDTH, HEIGHT)
) -> tuple[Figure, list[Axes]]:
    """A row of panels."""
    figure = blank_figure(size)
    grid = figure.add_gridspec(1, len(widths), width_ratios=widths)
    return figure, [figure.add_subplot(grid[k], axes_class=Panel) for k in range(len(widths))]
