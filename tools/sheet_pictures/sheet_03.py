"""Sheet 3: a C-SVM fit that does not show its multipliers."""

import numpy as np
from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn.plots import style
from tools.sheet_pictures.numbered import draw_margin, draw_samples, finish, number

C = 0.5
SAMPLES = np.array(
    [
        [3.5, 1.5, 1],
        [-0.1, 0.3, -1],
        [2.2, -0.9, 1],
        [-1.1, 1.9, 1],
        [-1.7, 0.0, -1],
        [-1.0, -0.9, -1],
        [2.7, -2.3, 1],
        [1.0, -1.7, -1],
        [-1.9, 0.9, -1],
        [0.7, -2.9, 1],
        [4.3, 0.4, 1],
        [-0.8, 0.9, -1],
    ]
)
X, Y = SAMPLES[:, :2], SAMPLES[:, 2]


def pictures() -> dict[str, Figure]:
    fit = svm.c_svm(X, Y, C=C)
    with style.style():
        figure, (ax,) = style.new_figure([1], (9, 4.8))
        draw_margin(ax, fit.w, fit.b)
        draw_samples(ax, X, Y, "sample")
        number(ax, X)
        finish(ax, (-2.6, 5), (-3.4, 2.5))
    return {"03_read_a_fit": figure}
