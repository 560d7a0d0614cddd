"""Sheet 2: a hard-margin fit on a grid, whose multipliers are whole numbers."""

import numpy as np
from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn.plots import style
from tools.sheet_pictures.numbered import draw_margin, draw_samples, finish, number

STEP = 0.25  # The picture hides this scale, so that a solver cannot simply be given the samples.
X = STEP * np.array([[8, 4], [4, 3], [1, 5], [7, 1], [2, 1], [6, 7], [5, 5]])
Y = np.array([1.0, -1, -1, 1, -1, 1, 1])


def pictures() -> dict[str, Figure]:
    fit = svm.hard_margin(X, Y)
    with style.style():
        figure, (ax,) = style.new_figure([1], (8.5, 4.8))
        ax.set(xticks=STEP * np.arange(10), yticks=STEP * np.arange(9), axisbelow=True)
        ax.tick_params(length=0, labelbottom=False, labelleft=False)
        ax.grid(color=style.GREY, alpha=0.4)
        draw_margin(ax, fit.w, fit.b)
        draw_samples(ax, X, Y, "sample")
        number(ax, X)
        finish(ax, (0, 9 * STEP), (0, 8 * STEP))
    return {"02_read_the_multipliers": figure}
