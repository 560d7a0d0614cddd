"""Lesson 11: many classes."""

from functools import cache, partial
from typing import Any

import numpy as np

from svmlearn import c_svm, datasets, multiclass_svm
from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, LogSlider
from svmlearn.explorers.own_data import CLASSES, Drawable
from svmlearn.plots import marks, notes, plane, regions
from svmlearn.plots.scene import Chart


def _three_strips(centres: Any, directions: Any) -> tuple[Matrix, Vector]:
    """Three long clouds, placed and turned by complex numbers."""
    rng, y = np.random.default_rng(0), np.arange(36) % 3
    strip = rng.uniform(-1.3, 1.3, 36) + 1j * rng.normal(0, 0.2, 36)
    places = np.take(centres, y) + np.take(directions, y) * strip
    return np.column_stack([places.real, places.imag]), y.astype(float)


THIRDS = np.exp(2j * np.pi * np.arange(3) / 3)


class ManyClasses(Explorer, scenes=True):
    """Three panels show the region in which each class is predicted by linear SVMs. The methods
    are one-versus-rest, one-versus-one and the joint SVM. A white area marks a tied vote."""

    controls = {
        "C": LogSlider("C", 0.01, 100, 1, step=0.25),
        "votes": Choice("one-versus-one votes", ["plain", "weighted"]),
    }
    presets = {
        "Pinwheel": {"data": partial(_three_strips, (2 + 0.9j) * THIRDS, 1j * THIRDS), "C": 10},
        "Three in a row": {"data": partial(_three_strips, [-2, 0, 2], [1j, 1j, 1j]), "C": 0.1},
        "Four clouds": {"data": partial(datasets.blobs, 36, classes=4)},
    }
    panels = (1, 1, 1)
    drawable = Drawable(CLASSES, most=150)

    def prepare(self) -> None:
        X, y = self.X, self.y = self["data"]()
        self.count = len(set(y))
        # SMO cannot solve the joint problem, and cvxpy is too slow to follow a slider.
        self.joint = cache(
            lambda power: multiclass_svm(X, y, C=10**power, kernel=self.current_kernel())
        )
        if self.own_data is None and self.own_kernel is None:
            for power in np.arange(-8, 9) / 4:
                self.joint(power)

    def current_fit(self) -> Any:
        """The joint SVM."""
        return self.joint(np.log10(self["C"]).round(9))

    def arrange(self, *axes: Chart) -> None:
        for ax, title in zip(axes, ("one-versus-rest", "one-versus-one", "joint SVM"), strict=True):
            ax.set(xlim=(-3.4, 3.4), ylim=(-3.4, 3.4), aspect="equal")
            if self.own_data is not None:
                self.frame_plane(ax, self.X, ratio=1)
            ax.set(xticks=[], yticks=[], title=title)
        marks.legend(axes[0], regions.legend(self._names()) | regions.TIE)

    def draw(self, *axes: Chart) -> str:
        X, y, fit = self.X, self.coded(self.y), self.current_fit()
        points, errors = np.vstack([X, plane.grid_points(axes[0])]), []
        rests = [self._decision_values(X, y == c, points) for c in range(self.count)]
        joint = fit.decision_function(points).T
        labels = [self._names()[int(index)] for index in y]
        notes.attach(
            axes[0], labels, lambda: [f"in the joint SVM, {note}" for note in notes.of_fit(fit)]
        )
        leads = (
            regions.leads_of(np.array(rests)),
            self._pairwise_leads(points),
            regions.leads_of(joint),
        )
        for ax, lead in zip(axes, leads, strict=True):
            regions.draw_winners(ax, lead[:, len(X) :])
            regions.draw_classes(ax, X, y)
            errors.append(np.sum(lead[y.astype(int), np.arange(len(X))] <= 0))
        return (
            f"Errors on the {len(y)} training samples: one-versus-rest {errors[0]}, "
            f"one-versus-one {errors[1]}, joint SVM {errors[2]}."
        )

    def _names(self) -> list[str]:
        return self.own_data.names if self.own_data else [f"class {m}" for m in range(self.count)]

    def _decision_values(self, X: Matrix, y: Any, points: Matrix) -> Vector:
        return c_svm(X, y, C=self["C"], kernel=self.current_kernel()).decision_function(points)

    def _pairwise_leads(self, points: Matrix) -> Matrix:
        y = self.coded(self.y)
        table = np.zeros((self.count, self.count, len(points)))  # > 0 where the first class wins
        for i, j in zip(*np.triu_indices(self.count, 1), strict=True):
            both = np.isin(y, [i, j])
            table[i, j] = self._decision_values(self.X[both], y[both] == i, points)
            table[j, i] = -table[i, j]
        if self["votes"] == "weighted":
            return regions.leads_of(table.clip(min=0).sum(axis=1))
        # Among four classes or fewer, only a class that wins all its comparisons avoids a tie.
        return np.array([np.delete(own, i, axis=0).min(axis=0) for i, own in enumerate(table)])
