"""ROC curves: the true positive rate against the false positive rate, for each threshold on f."""

from typing import Any

import numpy as np

from svmlearn.arrays import Vector
from svmlearn.plots import marks
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT


def frame(ax: Chart, title: str) -> None:
    ax.set(xlim=(-0.03, 1), ylim=(0, 1.03), title=title, xlabel="false positive rate")
    marks.line(ax, [0, 1], [0, 1], color=FAINT)


def rates(scores: Vector, y: Vector, threshold: Any) -> tuple[Any, Any]:
    """The shares of the negatives and of the positives whose f reaches each threshold."""
    reached = np.less_equal.outer(threshold, scores)
    return reached[..., y < 0].mean(axis=-1), reached[..., y > 0].mean(axis=-1)


def draw_curve(ax: Chart, scores: Vector, y: Vector, **look: Any) -> None:
    marks.line(ax, *rates(scores, y, np.append(np.sort(scores), np.inf)), **look)


def area_under(scores: Vector, y: Vector) -> float:
    """The AUC: the share of (positive, negative) pairs in the right order, with ties as halves."""
    return float(np.sign(np.subtract.outer(scores[y > 0], scores[y < 0])).mean() + 1) / 2
