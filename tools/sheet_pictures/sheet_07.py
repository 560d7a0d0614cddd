"""The tube from which sheet 7 asks for the dual coefficients."""

import numpy as np
from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn.models.solution import RegressionSolution
from svmlearn.plots import style, tube

X = np.arange(1.0, 11)[:, None]
TARGETS = np.array([3.3, 6.2, 2.8, 5, 9.5, 8.3, 8, 7.6, 13.1, 11.7])


def fitted() -> RegressionSolution:
    """The targets are chosen so that the slope and all the dual coefficients are whole numbers."""
    return svm.epsilon_svr(X, TARGETS, C=10, epsilon=1)


def pictures() -> dict[str, Figure]:
    """All the samples look alike, because their kinds are part of the answer."""
    fit, x = fitted(), np.array([0.0, 11])
    f = fit.predict(x[:, None])
    with style.style():
        figure, (ax,) = style.new_figure([1], (7.5, 5))
        ax.fill_between(x, f - fit.epsilon, f + fit.epsilon, color=tube.TUBE, zorder=0)
        ax.plot(x, f, color=style.INK, label="fitted function f")
        for side, label in ((1, "edges of the tube"), (-1, None)):
            ax.plot(x, f + side * fit.epsilon, "--", color=style.INK, linewidth=1, label=label)
        ax.plot(X, TARGETS, "o", color=style.BLUE, label="training samples")
        ax.set(xlim=x, ylim=(0, 14), xticks=range(12), yticks=range(15), xlabel="x", ylabel="y")
        ax.grid(color=style.GREY, alpha=0.25)
        ax.legend(loc="upper left", frameon=True, framealpha=1)
    return {"07_read_a_tube": figure}
