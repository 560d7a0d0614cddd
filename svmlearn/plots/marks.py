"""The few marks that every picture is made of.

Each goes onto a panel of a scene, or straight onto Matplotlib's axes. Neither widens its limits to
fit a mark, so set them first.
"""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from svmlearn.lazy import Lazy
from svmlearn.plots.edges import kept_in_sight
from svmlearn.plots.scene import Chart, Look, Mark, Panel
from svmlearn.plots.style import INK, line_look, sizes, using

artists = Lazy("svmlearn.plots.artists")  # A scene needs no Matplotlib.

THIN = 1.2
FOREGROUND: Look = {"color": INK}
BACKGROUND: Look = {"linewidth": 0, "zorder": 0.5}
SPELT_OUT = {"lw": "linewidth", "ls": "linestyle", "ms": "markersize"}
SPELT_OUT |= {"fc": "facecolor", "ec": "edgecolor"}


def line(ax: Chart, x: Any, y: Any, *, rows: Any = None, **look: Any) -> None:
    points = np.column_stack(np.broadcast_arrays(x, y))
    _put(ax, Mark("line", points, _line_look(look), rows))


def dots(ax: Chart, x: Any, y: Any, **look: Any) -> None:
    """With `rows`, each dot stands for that sample, and can be pointed at."""
    if np.size(x):
        line(ax, x, y, **({"marker": "o", "linestyle": "none", "zorder": 3} | look))


def segments(ax: Chart, starts: Any, ends: Any, **look: Any) -> None:
    """Separate strokes from each start to its end, drawn as one line with breaks."""
    starts, ends = np.atleast_2d(starts), np.atleast_2d(ends)
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    line(ax, *path.T, **look)


def vertical(ax: Chart, x: float, **look: Any) -> None:
    line(ax, [x, x], ax.get_ylim(), **look)


def horizontal(ax: Chart, y: float, **look: Any) -> None:
    line(ax, ax.get_xlim(), [y, y], **look)


def area(ax: Chart, corners: Any, **look: Any) -> None:
    """A row of NaN starts another outline. One that runs the other way round is a hole."""
    _put(ax, Mark("area", np.asarray(corners, float), _spelt_out({**BACKGROUND, **look})))


def band(ax: Chart, x: Any, low: Any, high: Any, **look: Any) -> None:
    """The area between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    area(ax, np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]]), **look)


def image(ax: Chart, values: Any, **look: Any) -> None:
    """A matrix that fills the axes, with its first row at the top.

    `clim` gives the values of the first and the last of the colours in `cmap`.
    """
    _put(ax, Mark("image", np.transpose([ax.get_xlim(), ax.get_ylim()]), look, content=values))


def text(ax: Chart, x: Any, y: Any, words: str, **look: Any) -> None:
    small = {"size": sizes().font - 2, "color": INK, "ha": "left", "va": "center", "zorder": 3}
    _put(ax, Mark("text", np.array([[x, y]], float), small | look, content=words))


def notice(ax: Chart, words: str) -> None:
    """A message in a box, at the top of the panel."""
    _put(ax, Mark("notice", np.empty((0, 2)), {"size": sizes().font - 2, "zorder": 9}, None, words))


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


def legend(ax: Chart, entries: Mapping[str, Look]) -> None:
    """One legend under the whole figure, where it can cover nothing."""
    entries = {name: _line_look(look) for name, look in entries.items()}
    if isinstance(ax, Panel):
        ax.scene.legend = entries
    else:
        artists.draw_legend(ax, entries)


def swatch(colour: str) -> Look:
    """The legend's sign for an area."""
    return {"color": colour, "linewidth": 9, "solid_capstyle": "butt"}


def logarithmic(ax: Chart, which: str, scale: str = "log") -> None:
    """`which` is "x", "y" or "xy". The scale "symlog" has room for zero and negative values."""
    for name in which:
        if isinstance(ax, Panel):
            getattr(ax, name).scale = scale
        else:
            artists.set_scale(ax, name, scale)


def _put(ax: Chart, mark: Mark) -> None:
    if not isinstance(ax, Panel):
        artists.put(ax, mark)
    else:
        ax.marks += kept_in_sight(ax.x, ax.y, mark) if mark.kind == "line" else [mark]


def _line_look(look: Look) -> Look:
    return line_look({**FOREGROUND, **_spelt_out(look)})


def _spelt_out(look: Look) -> dict[str, Any]:
    return {SPELT_OUT.get(name, name): value for name, value in look.items()}
