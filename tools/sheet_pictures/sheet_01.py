"""Sheet 1: a hard-margin fit, and nine samples that might be added to it."""

import numpy as np
from matplotlib.figure import Figure
from scipy.spatial import ConvexHull

import svmlearn as svm
from svmlearn.plots import style
from tools.sheet_pictures.numbered import draw_margin, draw_samples, finish, number

TURN = np.array([[0.96, 0.28], [-0.28, 0.96]])  # The points are laid out with an upright boundary.
POSITIVE = [[1, 1], [1, -1.2], [2.6, 2], [4.2, 0.8], [3.6, -1.6], [3.1, -0.5]]
NEGATIVE = [[-1, 0], [-2.4, 1.9], [-4.2, 1.4], [-4, -1.2], [-2.3, -1.5], [-3.5, 0.8]]
X, Y = np.array(POSITIVE + NEGATIVE) @ TURN, np.repeat([1.0, -1.0], 6)

CANDIDATES = (
    np.array(
        [
            [-0.45, 2.9],
            [-2.7, -0.2],
            [2.6, -2.8],
            [-1.8, 3.2],
            [-0.45, -1.7],
            [5.2, -0.4],
            [0.45, 0],
            [-1.7, -3],
            [2.2, 0.5],
        ]
    )
    @ TURN
)
CANDIDATE_LABELS = np.array([1.0, 1, 1, -1, -1, -1, 1, 1, 1])


def pictures() -> dict[str, Figure]:
    fit = svm.hard_margin(X, Y)
    with style.style():
        figure, (ax,) = style.new_figure([1], (9, 4.8))
        for side in (1, -1):
            own = X[side == Y]
            ax.fill(*own[ConvexHull(own).vertices].T, color=style.TINT[side])
        draw_margin(ax, fit.w, fit.b)
        draw_samples(ax, X, Y, "training sample")
        draw_samples(ax, CANDIDATES, CANDIDATE_LABELS, "candidate", hollow=True)
        number(ax, CANDIDATES)
        finish(ax, (-5, 6), (-4, 3.6))
    return {"01_one_more_sample": figure}
