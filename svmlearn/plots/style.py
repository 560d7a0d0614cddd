"""One look for every picture. Colours are Okabe and Ito's, and never the only cue."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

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


def style(projector: bool = False) -> AbstractContextManager[None]:
    """Our settings, for the length of a `with` block, so that other plots keep theirs."""
    size = 15 if projector else 12
    settings: dict[Any, Any] = {
        "font.size": size,
        "axes.titlesize": size,
        "xtick.labelsize": size - 2,
        "ytick.labelsize": size - 2,
        "legend.fontsize": size - 1,
        "legend.frameon": False,
        "legend.handlelength": 1.6,
        "legend.handletextpad": 0.4,
        "legend.columnspacing": 1.2,
        "lines.linewidth": 3 if projector else 2,
        "lines.markersize": 8 if projector else 6.5,
        "figure.constrained_layout.w_pad": 0.08,
        "figure.constrained_layout.h_pad": 0.06,
        "axes.edgecolor": GREY,
        "axes.facecolor": "white",
        "figure.facecolor": "white",
        "svg.hashsalt": "svmlearn",  # the same figure then gives the same file
    }
    return mpl.rc_context(settings)


def new_figure(
    widths: Sequence[float], size: tuple[float, float] = (WIDTH, HEIGHT)
) -> tuple[Figure, list[Axes]]:
    """A row of panels. pyplot is not involved, so there is no global figure to leak."""
    figure = Figure(figsize=size, dpi=DPI, layout="compressed")
    FigureCanvasAgg(figure)
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])
