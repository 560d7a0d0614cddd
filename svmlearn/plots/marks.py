"""The few marks that every picture is made of.

They go straight onto the axes, without the autoscaling of `ax.plot` and `ax.fill`, which costs an
explorer more than the drawing does. So set the axes' limits yourself.
"""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import FuncFormatter, NullLocator

from svmlearn.plots.style import INK, legend_look, line_look, sizes, using

Look = Mapping[str, Any]

THIN = 1.2
FOREGROUND: Look = {"color": INK}
BACKGROUND: Look = {"linewidth": 0, "zorder": 0.5}


def line(ax: Axes, x: Any, y: Any, **look: Any) -> None:
    ax.add_artist(_stroke(np.atleast_1d(x), np.atleast_1d(y), look))


def dots(ax: Axes, x: Any, y: Any, **look: Any) -> None:
    if np.size(x):
        line(ax, x, y, **({"marker": "o", "linestyle": "none", "zorder": 3} | look))


def segments(ax: Axes, starts: Any, ends: Any, **look: Any) -> None:
    """Separate strokes from each start to its end, drawn as one line with breaks."""
    starts, ends = np.atleast_2d(starts), np.atleast_2d(ends)
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    line(ax, *path.T, **look)


def vertical(ax: Axes, x: float, **look: Any) -> None:
    line(ax, [x, x], ax.get_ylim(), **look)


def horizontal(ax: Axes, y: float, **look: Any) -> None:
    line(ax, ax.get_xlim(), [y, y], **look)


def area(ax: Axes, corners: Any, **look: Any) -> None:
    ax.add_artist(Polygon(corners, **{**BACKGROUND, **look}))


def band(ax: Axes, x: Any, low: Any, high: Any, **look: Any) -> None:
    """The area between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    area(ax, np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]]), **look)


def image(ax: Axes, values: Any, **look: Any) -> None:
    """A matrix that fills the axes, with its first row at the top."""
    picture = AxesImage(
        ax, extent=(*ax.get_xlim(), *ax.get_ylim()), interpolation="nearest", **look
    )
    picture.set_data(values)
    ax.add_image(picture)


def ring(colour: str = INK, size: float = 2) -> Look:
    """The look of a circle around a marker, `size` times as wide as it."""
    width = size * sizes().marker
    return {
        "marker": "o",
        "ms": width,
        "mfc": "none",
        "mec": colour,
        "mew": max(width / 9, 0.7),
        "ls": "none",
    }


def making_room(ringed: int) -> AbstractContextManager[None]:
    """Shrink the markers when so many have rings that they would hide the fit."""
    shrunk = sizes().marker * float(np.interp(ringed, [15, 70], [1, 0.55]))
    return using(sizes()._replace(marker=shrunk))


def legend(ax: Axes, entries: Mapping[str, Look]) -> None:
    """One legend under the whole figure, where it can cover nothing."""
    handles = [_stroke([], [], look) for look in entries.values()]
    figure = ax.get_figure()
    assert figure is not None
    figure.legend(
        handles, list(entries), loc="outside lower center", ncols=len(entries), **legend_look()
    )


def swatch(colour: str) -> Look:
    """The legend's sign for an area."""
    return {"color": colour, "linewidth": 9, "solid_capstyle": "butt"}


def logarithmic(ax: Axes, which: str) -> None:
    """Log scales with plain labels, which are much faster to draw than mathtext."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = getattr(ax, f"{name}axis")
        axis.set_major_formatter(FuncFormatter(_plain))
        axis.set_minor_locator(NullLocator())


def _stroke(x: Any, y: Any, look: Look) -> Line2D:
    return Line2D(x, y, **line_look({**FOREGROUND, **look}))


def _plain(value: float, _: Any) -> str:
    if 1e-3 <= value <= 1e4:
        return f"{value:g}"
    return "10" + f"{np.log10(value):.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
