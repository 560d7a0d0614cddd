"""The ROC curve from which sheet 8 asks for the order of the labels."""

import numpy as np
from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn import datasets
from svmlearn.arrays import Vector
from svmlearn.plots import roc, style

ILL, HEALTHY = 6, 10
FIRST_TEST_ROW = 170


def tested() -> tuple[Vector, Vector]:
    """The decision values and the labels of a few heart patients that the SVM was not fitted to."""
    X, y, _ = datasets.heart()
    train, later = np.split(np.arange(len(y)), [FIRST_TEST_ROW])
    test = np.r_[later[y[later] > 0][:ILL], later[y[later] < 0][:HEALTHY]]
    Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    return svm.c_svm(Z[train], y[train], C=1).decision_function(Z[test]), y[test]


def pictures() -> dict[str, Figure]:
    """The grid has a line for each value that a rate can take."""
    f, y = tested()
    with style.style():
        figure, (ax,) = style.new_figure([1], (5.6, 4.6))
        ax.plot(*roc.rates(f, y, np.append(np.sort(f), np.inf)), "o-", color=style.BLUE)
        ax.set_xticks(np.linspace(0, 1, HEALTHY + 1))
        sixths = ["0", *(f"{count}/{ILL}" for count in range(1, ILL)), "1"]
        ax.set_yticks(np.linspace(0, 1, ILL + 1), sixths)
        ax.set(xlabel="false positive rate", ylabel="true positive rate")
        ax.grid(color=style.FAINT)
    return {"08_read_a_roc_curve": figure}
