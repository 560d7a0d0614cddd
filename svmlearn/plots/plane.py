"""Classifiers in the plane: the samples, the boundary and the margin."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from svmlearn.arrays import Matrix, Vector
from svmlearn.kernels import RBF, Kernel, Linear
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks
from svmlearn.plots.marks import THIN, Look
from svmlearn.plots.style import COLOUR, GREY, INK, MARKER, ROAD, TINT

GRID = 60
BOUNDARY: Look = {"color": INK}
EDGE: Look = {"color": INK, "linestyle": "--", "linewidth": THIN}


def frame(ax: Axes, X: Matrix, *, ratio: float = 1.35, pad: float = 0.1) -> None:
    """Equal axes around the samples, `ratio` times as wide as they are high."""
    centre, reach = (X.min(axis=0) + X.max(axis=0)) / 2, np.ptp(X, axis=0) / 2
    half = (1 + pad) * max(reach[0] / ratio, reach[1]) or 1
    ax.set_xlim(centre[0] - half * ratio, centre[0] + half * ratio)
    ax.set_ylim(centre[1] - half, centre[1] + half)
    ax.set_aspect("equal")
    # Left to depend on the panel's size, the ticks can change after the layout has made room.
    ax.locator_params(nbins=7)


def sample_look(side: int, solid: bool = True) -> Look:
    face = COLOUR[side] if solid else "white"
    return {"marker": MARKER[side], "mec": COLOUR[side], "mfc": face, "linestyle": "none"}


def class_legend() -> dict[str, Look]:
    return {"y = +1": sample_look(1), "y = −1": sample_look(-1)}


def kind_legend(cap: str = "C") -> dict[str, Look]:
    """The three kinds of point; the look is the same for both classes."""
    dot = {"marker": "o", "linestyle": "none", "mec": GREY}
    return {
        "α = 0": dot | {"mfc": "white"},
        f"0 < α < {cap}": marks.ring(),
        f"α = {cap}": dot | {"mfc": GREY},
    }


def plain_kind_legend() -> dict[str, Look]:
    """The same looks, for readers who have not met α yet."""
    idle, free, _ = kind_legend().values()
    return {"hollow: not a support vector": idle, "holds an edge": free}


def draw_samples(ax: Axes, X: Matrix, y: Vector, solid: Any = True) -> None:
    """Blue circles and orange triangles; hollow where `solid` is false."""
    for side in (1, -1):
        for filled in (False, True):
            marks.dots(ax, *X[(y == side) & (solid == filled)].T, **sample_look(side, filled))


def draw_kinds(ax: Axes, places: Matrix, y: Vector, fit: Any) -> None:
    """A mark for each row of a fit: hollow if α = 0, solid if not, and ringed if free."""
    with marks.making_room(len(fit.free)):
        draw_samples(ax, places, y, solid=np.isin(np.arange(len(y)), fit.support))
        marks.dots(ax, *places[fit.free].T, **marks.ring())


def draw_classifier(ax: Axes, fit: ClassifierSolution) -> None:
    """The margin as a pale road between two tinted regions, and the samples by kind."""
    if isinstance(fit.kernel, Linear):
        draw_hyperplane(ax, fit.w / fit.rho, fit.b / fit.rho)
    else:
        draw_field(ax, (expansion_grid(ax, fit.kernel, fit.X, fit.dual_coef) + fit.b) / fit.rho)
    draw_kinds(ax, fit.X, fit.problem.y, fit)


def draw_hyperplane(ax: Axes, w: Any, b: float) -> None:
    """The road of f = w·x + b, whose edges are at f = ±1."""
    draw_field(ax, _linear_grid(ax, w, b))


def draw_line(ax: Axes, w: Any, b: float, **look: Any) -> None:
    """Only the line w·x + b = 0."""
    _draw_level(ax, _contours(ax, _linear_grid(ax, w, b)), 0, look)


def draw_field(ax: Axes, f: Matrix) -> None:
    """The road of any f, given on an even grid that spans the axes."""
    contours = _contours(ax, f)
    for side in (1, -1):
        for colour, levels in ((ROAD[side], [0, side]), (TINT[side], [side, side * np.inf])):
            _fill(ax, contours, sorted(levels), {"fc": colour, "lw": 0})
        _draw_level(ax, contours, side, EDGE)
    _draw_level(ax, contours, 0, BOUNDARY)


def draw_region(ax: Axes, f: Matrix, **look: Any) -> None:
    """The region f > 0, for f on the same kind of grid."""
    _fill(ax, _contours(ax, f), [0, np.inf], look)


def expansion_grid(ax: Axes, kernel: Kernel, X: Matrix, coef: Vector) -> Matrix:
    """Σ coef_i k(x_i, x) on an even grid that spans the axes."""
    X, coef = X[coef != 0], coef[coef != 0]
    if isinstance(kernel, RBF):
        # exp(−γ‖x − z‖²) is a product over the coordinates, so a grid needs only its two edges.
        across, up = (edge[:, None] for edge in grid(ax, 2 * GRID))
        return (kernel.evaluate(up, X[:, 1:]) * coef) @ kernel.evaluate(X[:, :1], across)
    return (kernel.evaluate(grid_points(ax), X) @ coef).reshape(GRID, GRID)


def grid(ax: Axes, size: int = GRID) -> tuple[Vector, Vector]:
    """Even steps across the axes, and up them."""
    return np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size)


def grid_points(ax: Axes) -> Matrix:
    """The points of that grid, row by row from the bottom."""
    return np.stack(np.meshgrid(*grid(ax)), axis=-1).reshape(-1, 2)


def _linear_grid(ax: Axes, w: Any, b: float) -> Matrix:
    across, up = grid(ax, 2)
    return w[0] * across + w[1] * up[:, None] + b


def _contours(ax: Axes, f: Matrix) -> Any:
    kinds = {"line_type": "ChunkCombinedNan", "fill_type": "ChunkCombinedCode"}
    across, up = grid(ax, len(f))
    return contour_generator(across, up, f, **kinds)  # type: ignore[arg-type]


def _fill(ax: Axes, contours: Any, levels: list[Any], look: Look) -> None:
    (points,), (codes,) = contours.filled(*levels)
    if points is not None:
        ax.add_artist(PathPatch(Path(points, codes), zorder=0, **look))


def _draw_level(ax: Axes, contours: Any, level: float, look: Look) -> None:
    ((points,),) = contours.lines(level)
    if points is not None:
        marks.line(ax, *points.T, **look)
