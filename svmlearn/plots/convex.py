"""Sets in the plane, and optimisation problems in two unknowns."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.errors import InputError
from svmlearn.plots import marks, plane
from svmlearn.plots.picture import Picture
from svmlearn.plots.scene import Chart, Look
from svmlearn.plots.style import BLUE, GREEN, GREY, INK, ORANGE, TINT, WIDTH, new_figure, style

Function = Callable[[Matrix], Any]  # of one point u in the plane
REGION: Look = {"fc": TINT[1], "ec": BLUE, "lw": 1.5}
INSIDE: Look = {"color": INK}
OUTSIDE: Look = {"color": ORANGE, "linestyle": ":", "linewidth": 3}
LEVEL: Look = {"color": GREY, "linewidth": 0.8}
OPTIMUM: Look = {"color": GREEN, "marker": "*", "ms": 17, "linestyle": "none"}


def sets(titled: Mapping[str, Function], ends: Any, alt: str = "") -> Picture:
    """For each function g, the set of the points u with g(u) ≤ 0, and the segment between `ends`.

    The parts of the segment that leave the set are marked. The view is centred on the origin.
    """
    if np.shape(ends) != (2, 2):
        raise InputError("`ends` must be two points in the plane.")
    segment, reach = np.linspace(ends[0], ends[1], 201), 1.8 * np.abs(ends).max() or 1
    with style():
        figure, axes = new_figure([1] * len(titled), (WIDTH, 3.0))
        for ax, (title, g) in zip(axes, titled.items(), strict=True):
            _frame(ax, title, (-reach, reach))
            ax.set(xticks=[], yticks=[])
            plane.draw_region(ax, -_on_grid(ax, g), **REGION)
            inside = np.array([[g(u) <= 0] for u in segment])
            marks.line(ax, *np.where(inside, segment, np.nan).T, **INSIDE)
            marks.line(ax, *np.where(inside, np.nan, segment).T, **OUTSIDE)
            marks.dots(ax, *np.transpose(ends))
        entries = {"segment inside the set": INSIDE, "segment outside the set": OUTSIDE}
        marks.legend(axes[0], {"the set": marks.swatch(TINT[1])} | entries)
    return Picture(figure, alt or f"Sets in the plane, each with a segment: {', '.join(titled)}")


def programmes(
    titled: Mapping[str, tuple[Function, Any]],
    A: Any,
    a: Any,
    *,
    limits: tuple[float, float],
    alt: str = "",
) -> Picture:
    """The feasible set A u ≤ a, with the level curves and the optimum of each objective.

    Each title maps to an objective F(u) and its optimal u. Both axes run between `limits`.
    """
    if np.shape(A) != (np.size(a), 2):
        raise InputError("A must have two columns, and a row for each entry of a.")
    with style():
        figure, axes = new_figure([1] * len(titled), (WIDTH, 4.2))
        for ax, (title, (F, optimum)) in zip(axes, titled.items(), strict=True):
            _frame(ax, title, limits)
            ax.set(xlabel="u⁽¹⁾", ylabel="u⁽²⁾")
            plane.draw_region(ax, _on_grid(ax, lambda u: np.min(a - A @ u)), **REGION)
            values, best = _on_grid(ax, F), F(np.asarray(optimum))
            levels = best + (np.ptp(values) or 1) / 8 * np.arange(-8, 9)
            grid = (*plane.grid(ax, len(values)), values)
            ax.contour(*grid, levels, colors=GREY, linewidths=0.8, linestyles="-")
            ax.contour(*grid, [best], colors=GREEN, linewidths=2, linestyles="--")
            marks.dots(ax, *optimum, **OPTIMUM)
        entries = {"feasible set": marks.swatch(TINT[1]), "level curves of F": LEVEL}
        entries |= {"optimal level": {"color": GREEN, "linestyle": "--"}, "optimum": OPTIMUM}
        marks.legend(axes[0], entries)
    return Picture(figure, alt or f"A feasible set, and the optimum of: {', '.join(titled)}")


def _frame(ax: Any, title: str, limits: tuple[float, float]) -> None:
    ax.set_title(title, parse_math=False)
    ax.set(xlim=limits, ylim=limits, aspect="equal")


def _on_grid(ax: Chart, function: Function, size: int = 150) -> Matrix:
    return np.apply_along_axis(function, 2, np.dstack(np.meshgrid(*plane.grid(ax, size))))
