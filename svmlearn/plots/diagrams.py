"""Labelled drawings of the vocabulary."""

from typing import Any

import numpy as np

from svmlearn.models.functions import c_svm
from svmlearn.plots import marks, plane
from svmlearn.plots.picture import Picture
from svmlearn.plots.style import GREEN, INK, PURPLE, WIDTH, new_figure, style

POSITIVES = [[0.0, 1.6], [2.6, 1.0], [1.6, 1.9], [3.4, 2.0], [4.6, 0.7], [-1.0, 2.8]]
NEGATIVES = [[-1.0, -0.4], [-2.6, -0.2], [0.2, -1.7], [-1.8, -1.5], [-3.6, 0.4], [2.2, -2.4]]
STRAYS = [[-1.6, 1.75], [2.0, -0.15]]  # a positive inside the margin; a negative on the wrong side


def anatomy(slack: bool = False, projector: bool = False) -> Picture:
    """The parts of a margin, by name. With `slack`, two samples violate it."""
    X, y = np.array(POSITIVES + NEGATIVES), np.repeat([1.0, -1.0], 6)
    fit = c_svm(X, y, C=100)
    normal = fit.w / np.linalg.norm(fit.w)

    def place(x: float, f: float) -> Any:
        """The point with this first coordinate and this value of f."""
        return np.array([x, (f - fit.b - fit.w[0] * x) / fit.w[1]])

    with style(projector):
        figure, (ax,) = new_figure([1], (WIDTH * 0.85, 3.9))
        ax.set(xlim=(-4.8, 6.2), ylim=(-2.7, 3.2), aspect="equal", xticks=[], yticks=[])

        def arrow(
            start: Any, end: Any, text: str, colour: str, at: float, heads: str = "->"
        ) -> None:
            props = {"arrowstyle": heads, "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
            ax.annotate("", end, start, arrowprops=props)
            beside = start + at * (end - start) + 0.45 * np.array([normal[1], -normal[0]])
            ax.annotate(
                text,
                beside + np.array([0.08 * len(text) - 0.2, 0]),
                ha="center",
                va="center",
                color=colour,
            )

        plane.draw_hyperplane(ax, fit.w, fit.b)
        plane.draw_kinds(ax, X, y, fit)
        slant = np.degrees(np.arctan(-fit.w[0] / fit.w[1]))
        for f, text in ((1, "f = +1"), (0, "f = 0"), (-1, "f = −1")):
            x, height = place(3.7 + 0.7 * f, f) + 0.3 * normal
            ax.text(x, height, text, rotation=slant, ha="center", va="center")
        entries = plane.class_legend() | {"on a margin boundary": marks.ring()}
        if slack:
            strays, labels = np.array(STRAYS), np.array([1.0, -1.0])
            plane.draw_samples(ax, strays, labels)
            for x, label, text in zip(strays, labels, ("ξ < 1", "ξ > 1"), strict=True):
                edge = x + (label - fit.decision_function([x])) * normal * fit.margin / 2
                arrow(x, edge, text, PURPLE, -0.15 if label > 0 else 0.7)
            alt = "Two margin errors. The arrow from each to its margin boundary shows its slack."
        else:
            arrow(
                place(-3.9, -1), place(-3.9, -1) + fit.margin * normal, "2/‖w‖", GREEN, 0.22, "<->"
            )
            arrow(place(0.9, 0), place(0.9, 0) + 0.9 * normal, "w", INK, 0.6)
            alt = (
                "The decision boundary f = 0 with its normal vector w, the margin boundaries "
                "f = +1 and f = −1, and the width of the margin."
            )
        marks.legend(ax, entries)
    return Picture(figure, alt)
