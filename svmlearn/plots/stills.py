"""Whole pictures in one call, so that a lesson's cells hold mathematics and not plotting."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np

from svmlearn.errors import InputError
from svmlearn.kernels import Precomputed
from svmlearn.models.solution import ClassifierSolution, KernelSolution, RegressionSolution
from svmlearn.plots import marks, plane, regions, tube
from svmlearn.plots.picture import Picture
from svmlearn.plots.style import (
    BLUE,
    CLASSES,
    FAINT,
    GREY,
    SCREEN,
    SERIES,
    WIDTH,
    figures,
    new_figure,
    style,
    using,
)


def fits(titled: KernelSolution | Mapping[str, KernelSolution], alt: str = "") -> Picture:
    """One fit, or several side by side under their titles, on the same axes.

    A classifier needs two features and a regression one.
    """
    panels = titled if isinstance(titled, Mapping) else {"": titled}
    kinds = {(isinstance(fit, RegressionSolution), fit.X.shape[1]) for fit in panels.values()}
    precomputed = any(isinstance(fit.kernel, Precomputed) for fit in panels.values())
    if precomputed or kinds not in ({(False, 2)}, {(True, 1)}):
        raise InputError(
            "A picture holds either classifiers of two features or regressions of one, "
            "with a kernel that can be evaluated at new points."
        )
    X = np.vstack([fit.X for fit in panels.values()])
    y = np.concatenate([fit.problem.y for fit in panels.values()])
    with using(SCREEN._replace(marker=4.5, line=1.5) if len(panels) > 2 else SCREEN):
        figure, axes = new_figure([1] * len(panels), (WIDTH, 3.7 if len(panels) < 3 else 3.3))
        for ax, (title, fit) in zip(axes, panels.items(), strict=True):
            ax.set_title(title, parse_math=False)
            if isinstance(fit, ClassifierSolution):
                plane.frame(ax, X, ratio=1.35 if len(panels) < 3 else 1.1)
                plane.draw_classifier(ax, fit)
                entries = plane.class_legend() | plane.plain_kind_legend()
            elif isinstance(fit, RegressionSolution):
                tube.frame(ax, X, y)
                tube.draw_regression(ax, fit)
                entries = tube.tube_legend()
            ax.label_outer()
        marks.legend(axes[0], entries)
    return Picture(figure, alt or "; ".join(str(fit.problem) for fit in panels.values()))


def points(titled: Mapping[str, Any], labels: Any, alt: str = "") -> Picture:
    """The same samples in several planes, marked by their labels, of which there may be four."""
    names, index = np.unique(labels, return_inverse=True)
    if len(names) > len(CLASSES) or any(np.shape(X) != (len(index), 2) for X in titled.values()):
        raise InputError("Each picture takes two columns and a row a label, with up to 4 classes.")
    with style():
        figure, axes = new_figure([1] * len(titled), (WIDTH, 3.3))
        for ax, (title, X) in zip(axes, titled.items(), strict=True):
            for place in range(len(names)):
                ax.plot(*np.asarray(X)[index == place].T, **regions.look(place))
            ax.set_title(title, parse_math=False)
            ax.set(xticks=[], yticks=[], box_aspect=1)
        marks.legend(axes[0], regions.legend([str(name) for name in names]))
    return Picture(figure, alt or f"Samples by class: {', '.join(titled)}")


def graphs(titled: Mapping[str, Mapping[Any, Any]], alt: str = "") -> Picture:
    """Small graphs with their nodes on a circle. Each maps a node to its neighbours."""
    with style():
        figure, axes = new_figure([1] * len(titled), (WIDTH, 2.2))
        for ax, (title, graph) in zip(axes, titled.items(), strict=True):
            angle = dict(zip(graph, np.linspace(0, 2 * np.pi, len(graph) + 1), strict=False))
            edges = np.array([(angle[a], angle[b]) for a in graph for b in graph[a]]).reshape(-1, 2)
            ax.plot(np.sin(edges.T), np.cos(edges.T), color=GREY)
            ax.plot(np.sin([*angle.values()]), np.cos([*angle.values()]), "o", color=BLUE, ms=10)
            ax.set_title(title, parse_math=False)
            ax.set(xlim=(-1.2, 1.2), ylim=(-1.2, 1.2), aspect="equal")
            ax.set_axis_off()
    return Picture(figure, alt or f"Graphs: {', '.join(titled)}")


def curves(
    x: Any, series: Mapping[str, Any], *, xlabel: str, ylabel: str, log: str = "", alt: str = ""
) -> Picture:
    """Named curves over x. `log` is "x", "y" or "xy". A curve may be shorter than x."""
    with style():
        figure, (ax,) = new_figure([1], (WIDTH * 0.85, 3.2))
        for (name, y), (colour, dashes) in zip(series.items(), cycle(SERIES), strict=False):
            marker = "o" if len(x) <= 15 else None
            ax.plot(x[: len(y)], y, color=colour, linestyle=dashes, marker=marker, label=name)
        ax.locator_params("x", nbins=8, steps=[1, 2, 5, 10])
        marks.logarithmic(ax, log)
        ax.set(xlabel=xlabel, ylabel=ylabel)
        ax.grid(color=FAINT)
        figure.legend(loc="outside right center", **figures.legend_look())
    return Picture(figure, alt or f"{', '.join(series)}: {ylabel} against {xlabel}")


def matrices(titled: Mapping[str, Any], alt: str = "") -> Picture:
    """Matrices as images on one colour scale."""
    values = np.concatenate([np.ravel(matrix) for matrix in titled.values()])
    with style():
        figure, axes = new_figure([1] * len(titled), (WIDTH, 3.0))
        for ax, (title, matrix) in zip(axes, titled.items(), strict=True):
            image = ax.imshow(matrix, cmap="Blues", vmin=values.min(), vmax=values.max())
            ax.set_title(title, parse_math=False)
            ax.set(xticks=[], yticks=[])
        figures.dress(figure.colorbar(image, ax=axes, shrink=0.9).ax)
    return Picture(figure, alt or f"Matrices as images: {', '.join(titled)}")
