"""Lesson 2: shattering, and the margin bound on the test error."""

from functools import partial
from typing import Any

import numpy as np

from svmlearn import c_svm, datasets, theory
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, LogSlider, Slider
from svmlearn.explorers.folds import split
from svmlearn.explorers.own_data import ANY, NOTHING, Drawable, OwnData
from svmlearn.explorers.suiting import round_number
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT, GREEN, GREY, INK, PURPLE
from svmlearn.theory.capacity import survives

CIRCLE = np.array([np.cos(turn := np.linspace(0, 2 * np.pi, 60)), np.sin(turn)]).T


def polygon(corners: int) -> Matrix:
    angle = np.pi / 2 + 2 * np.pi * np.arange(corners) / corners
    return np.column_stack([np.cos(angle), np.sin(angle)])


class Shattering(Explorer, scenes=True):
    """Left: every labelling of a few points in the unit disc, each with its best line. It is
    crossed out if no line keeps the required distance. Right: how many labellings are possible."""

    controls = {
        "distance": Slider("required distance", 0.02, 1.2, 0.5),
        "curve": Choice("whole curve", ["shown", "hidden"]),
    }
    presets = {
        "Triangle": {"points": partial(polygon, 3)},
        "Flat triangle": {"points": lambda: np.array([[0, 0.45], [-1, 0], [1, 0]])},
        "Square": {"points": partial(polygon, 4), "distance": 0.2},
        "Two points": {"points": partial(polygon, 2)},
    }
    rearranged_by = ("curve",)
    panels = (1.7, 1)
    drawable = Drawable(NOTHING, least=2, most=4, kernels=False)
    CELL = 2.7

    def suit(self, own: OwnData) -> dict[str, float]:
        return {"distance": round_number(theory.enclosing_radius(own.X) or 1)}

    def prepare(self) -> None:
        self.X = self.own_data()[0] if self.own_data else self["points"]()
        self.labellings, self.distances = theory.labelling_distances(self.X)
        count = len(self.labellings)
        columns = {4: 2, 8: 4, 16: 6}[count]
        rows, places = np.divmod(np.arange(count), columns)
        self.centres = self.CELL * np.column_stack([places, -rows])

    def arrange(self, *axes: Chart) -> None:
        grid, counts = axes
        low = self.centres.min(axis=0) - self.CELL / 2
        high = self.centres.max(axis=0) + self.CELL / 2
        grid.set(
            xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", xticks=[], yticks=[]
        )
        origin, radius = self._disc()
        X = (self.X - origin) / radius
        for centre, y, distance in zip(self.centres, self.labellings, self.distances, strict=True):
            marks.area(grid, centre + CIRCLE, color=FAINT)
            plane.draw_samples(grid, centre + X, y)
            if 0 < distance < np.inf:
                plus, minus = theory.closest_points(X, y)
                along = np.array([[0, -1], [1, 0]]) @ (plus - minus) * radius / (2 * distance)
                middle = centre + (plus + minus) / 2
                marks.segments(grid, middle - 0.95 * along, middle + 0.95 * along, linewidth=1.5)
        total, farthest = len(self.labellings), 1.02 * self.controls["distance"].positions()[-1]
        counts.set(xlim=(0, farthest), ylim=(0, 1.08 * total), yticks=range(0, total + 1, 2))
        counts.set(xlabel="required distance", ylabel="possible labellings")
        if self["curve"] == "shown":
            required = np.linspace(0, farthest, 611)
            possible = [survives(self.distances, d).sum() for d in required]
            marks.line(counts, required, possible, color=GREEN)

    def draw(self, *axes: Chart) -> str:
        grid, counts = axes
        required = self["distance"]
        possible = survives(self.distances, required)
        for centre in self.centres[~possible]:
            marks.area(grid, centre + 1.25 * CIRCLE, color="white", alpha=0.7, zorder=4)
        for arm in ([0.8, 0.8], [0.8, -0.8]):
            crossed = self.centres[~possible]
            marks.segments(grid, crossed - arm, crossed + arm, color=PURPLE, zorder=5)
        marks.dots(counts, required, possible.sum(), **marks.ring())
        verdict = "shattered" if possible.all() else "not shattered"
        return (
            f"{possible.sum()} of {len(possible)} labellings are possible: these {len(self.X)} "
            f"points are {verdict}. The theorem allows at most "
            f"{theory.shatter_bound(self._disc()[1], required, 2)} points."
        )

    def _disc(self) -> tuple[Any, float]:
        """The centre and radius of the disc that holds the points."""
        centre, radius = theory.enclosing_ball(self.X) if self.own_data else (0, 1)
        return centre, radius or 1


class MarginBound(Explorer, scenes=True):
    """Left: a histogram of the training samples' signed distances from the decision boundary.
    Right: the two terms of the margin bound and their sum at the required distance, and the test
    error. A menu adds their curves over all distances."""

    controls = {
        "distance": Slider("required distance", 0.1, 3, 0.5, step=0.05),
        "c": LogSlider("constant", 0.001, 1, 0.01),
        "n": Choice("samples l", [1000, 100, 3000]),
        "curves": Choice("whole curves", ["shown", "hidden"]),
    }
    presets = {"Well apart": {"apart": 4.0}, "Overlapping": {"apart": 2.0}}
    rearranged_by = ("n", "curves")
    panels = (1, 1.1)
    drawable = Drawable(columns=ANY, least=5, generators=("n",))
    DISTANCES = np.linspace(0.05, 3, 60)
    ERRORS = {"color": GREEN, "linestyle": "--"}
    COMPLEXITY = {"color": PURPLE, "linestyle": "-."}
    TEST = {"color": GREY, "linestyle": ":"}

    def suit(self, own: OwnData) -> dict[str, float]:
        self.own_units = super().suit(own)
        fit = self.current_fit()
        if not np.isfinite(fit.margin):
            raise InputError("MarginBound needs a boundary, but on these data the fit has w = 0.")
        return {**self.own_units, "distance": round_number(abs(_heights(fit)).mean() / 2)}

    def current_data(self) -> tuple[Matrix, Any]:
        if self.own_data is not None:
            return self.own_data()
        return datasets.overlapping(self["n"], distance=self["apart"])

    def current_fit(self) -> ClassifierSolution:
        X, y = self._parts()[0]
        return c_svm(X, y, C=100 * self.unit_of("C") / len(y), kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        histogram, terms = axes
        fit, (X, y), unit = self.current_fit(), self._parts()[1], self.unit_of("distance")
        self.heights, self.radius = _heights(fit), theory.enclosing_radius(fit.X, kernel=fit.kernel)
        self.test_error, self.tested = float(np.mean(fit.predict(X) != y)), len(y)
        self.edges = unit * np.linspace(-2.5, 5.5, 33)
        self.counts = np.histogram(self.heights.clip(*self.edges[[0, -1]]), self.edges)[0]
        histogram.set(xlim=tuple(self.edges[[0, -1]]), ylim=(0, 1.1 * self.counts.max()))
        histogram.set(xlabel="geometric margin y f(x)/‖w‖", ylabel="training samples")
        marks.band(histogram, self.edges.repeat(2)[1:-1], 0, self.counts.repeat(2), color=FAINT)
        marks.vertical(histogram, 0, linewidth=1)
        terms.set(
            xlim=(0, 3 * unit), ylim=(0, 1.25), xlabel="required distance", ylabel="error rate"
        )
        self.errors = np.mean(self.heights[:, None] <= unit * self.DISTANCES, axis=0)
        if self["curves"] == "shown":
            marks.line(terms, unit * self.DISTANCES, self.errors, **self.ERRORS)
        marks.horizontal(terms, self.test_error, **self.TEST)
        entries = {
            "margin errors": self.ERRORS | {"marker": "s"},
            "complexity term": self.COMPLEXITY | {"marker": "D"},
            "their sum": {**marks.ring(), "ls": "-"},
            "test error": self.TEST,
        }
        marks.legend(terms, entries)

    def draw(self, *axes: Chart) -> str:
        histogram, terms = axes
        distance, distances = self["distance"], self.unit_of("distance") * self.DISTANCES
        x = np.minimum(self.edges.repeat(2)[1:-1], distance)
        marks.band(histogram, x, 0, self.counts.repeat(2), color=GREEN, alpha=0.6)
        marks.vertical(histogram, distance, **plane.EDGE)

        term_at = partial(theory.margin_bound, 0, len(self.heights), self.radius, c=self["c"])
        if self["curves"] == "shown":
            curve = np.array([term_at(d) for d in distances])
            marks.line(terms, distances, curve, **self.COMPLEXITY)
            marks.line(terms, distances, self.errors + curve, color=INK)
        errors, complexity = float(np.mean(self.heights <= distance)), term_at(distance)
        marks.dots(terms, distance, errors, color=GREEN, marker="s")
        marks.dots(terms, distance, complexity, color=PURPLE, marker="D")
        marks.dots(terms, distance, errors + complexity, **marks.ring())
        return (
            f"Margin errors {errors:.3f} + complexity term {complexity:.3f} = "
            f"{errors + complexity:.3f}. The error on {self.tested:,} test samples is "
            f"{self.test_error:.3f}."
        )

    def _parts(self) -> list[tuple[Matrix, Any]]:
        """The training set and the test set."""
        X, y = self.current_data()
        if self.own_data is not None:
            return [(X[rows], y[rows]) for rows in split(self.coded(y), 0.7)]
        return [(X, y), datasets.overlapping(20_000, distance=self["apart"], seed=1)]


def _heights(fit: ClassifierSolution) -> Vector:
    """The training samples' signed distances from the boundary."""
    return fit.problem.y * fit.decision_function(fit.X) * fit.margin / 2
