"""Matplotlib's figures and axes, in our look."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.font_manager import font_scalings
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text

from svmlearn.plots.style import DPI, GREY, line_look, sizes


def text_look(look: Any) -> dict[str, Any]:
    """A text's properties, with our size. A size such as "small" is relative to ours."""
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


class StyledAxes(Axes):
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


def with_panels(widths: Sequence[float], size: tuple[float, float]) -> tuple[Figure, list[Axes]]:
    """A row of panels."""
    figure = blank_figure(size)
    grid = figure.add_gridspec(1, len(widths), width_ratios=widths)
    return figure, [figure.add_subplot(grid[k], axes_class=StyledAxes) for k in range(len(widths))]
