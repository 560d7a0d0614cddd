"""Four linear ν-SVMs, from whose margin errors the student reads off ν."""

from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn import datasets
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import figures, marks, plane
from svmlearn.plots.style import WIDTH, style

# ν, the distance between the classes and the seed. With these seeds, each margin boundary has one
# sample on it, and no other sample is near a margin boundary or near another sample.
PANELS = {"a": (0.55, 3, 1482), "b": (0.25, 3.5, 1338), "c": (0.65, 2.5, 1484), "d": (0.35, 3, 634)}


def fits() -> dict[str, ClassifierSolution]:
    return {
        letter: svm.nu_svm(*datasets.overlapping(20, distance=distance, seed=seed), nu=nu)
        for letter, (nu, distance, seed) in PANELS.items()
    }


def pictures() -> dict[str, Figure]:
    with style():
        figure = figures.blank_figure((WIDTH, 7.6))
        for place, (letter, fit) in enumerate(fits().items(), 1):
            ax = figure.add_subplot(2, 2, place, axes_class=figures.StyledAxes)
            plane.frame(ax, fit.X)
            plane.draw_hyperplane(ax, fit.w / fit.rho, fit.b / fit.rho)
            plane.draw_samples(ax, fit.X, fit.problem.y)
            marks.dots(ax, *fit.X[fit.free].T, **marks.ring())
            ax.set_title(f"({letter})")
            ax.set(xlabel="feature 1", ylabel="feature 2", xticks=[], yticks=[])
        lines = {"f = 0": plane.BOUNDARY, "f = ±ρ": plane.EDGE}
        marks.legend(ax, plane.class_legend() | lines | {"on its margin boundary": marks.ring()})
    return {"04_read_nu": figure}
