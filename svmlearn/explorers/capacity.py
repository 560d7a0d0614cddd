"""Lesson 2: what a wide margin rules out."""

from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes

from svmlearn import c_svm, datasets, theory
from svmlearn.arrays import Matrix, Vector, read_only
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, LogSlider, Slider
from svmlearn.plots import marks, plane
from svmlearn.plots.style import FAINT, GREEN, GREY, INK, PURPLE
from svmlearn.theory.capacity import survives

CIRCLE = np.array([np.cos(turn := np.linspace(0, 2 * np.pi, 60)), np.sin(turn)]).T


def polygon(corners: int) -> Matrix:
    angle = np.pi / 2 + 2 * np.pi * np.arange(corners) / corners
    return np.column_stack([np.cos(angle), np.sin(angle)])


class Shattering(Explorer):
    """Left: every labelling of a few points in the unit disc, each with its best line; those that
    cannot keep the required distance are crossed out. Right: how many survive at each distance."""

    controls = {"distance": Slider("required distance Δ", 0.02, 1.2, 0.5)}
    presets = {
        "Triangle": {"points": partial(polygon, 3)},
        "Flat triangle": {"points": lambda: np.array([[0, 0.45], [-1, 0], [1, 0]])},
        "Square": {"points": partial(polygon, 4), "distance": 0.2},
        "Two points": {"points": partial(polygon, 2)},
    }
    panels = (1.7, 1)
    CELL = 2.7

    def prepare(self) -> None:
        self.X = self["points"]()
        self.labellings, self.distances = theory.labelling_distances(self.X)
        count = len(self.labellings)
        columns = {4: 2, 8: 4, 16: 6}[count]
        rows, places = np.divmod(np.arange(count), columns)
        self.centres = self.CELL * np.column_stack([places, -rows])

    def arrange(self, *axes: Axes) -> None:
        grid, counts = axes
        low, high = (
            self.centres.min(axis=0) - self.CELL / 2,
            self.centres.max(axis=0) + self.CELL / 2,
        )
        grid.set(
            xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", xticks=[], yticks=[]
        )
        for centre, y, distance in zip(self.centres, self.labellings, self.distances, strict=True):
            marks.area(grid, centre + CIRCLE, color=FAINT)
            plane.draw_samples(grid, centre + self.X, y)
            if 0 < distance < np.inf:
                plus, minus = theory.closest_points(self.X, y)
                along = np.array([[0, -1], [1, 0]]) @ (plus - minus) / (2 * distance)
                middle = centre + (plus + minus) / 2
                marks.segments(grid, middle - 0.95 * along, middle + 0.95 * along, linewidth=1.5)
        total = len(self.labellings)
        counts.set(xlim=(0, 1.22), ylim=(0, 1.08 * total), yticks=range(0, total + 1, 2))
        counts.set(xlabel="required distance Δ", ylabel="labellings that survive")
        required = np.linspace(0, 1.22, 611)
        marks.line(
            counts, required, [survives(self.distances, d).sum() for d in required], color=GREEN
        )

    def draw(self, *axes: Axes) -> str:
        grid, counts = axes
        required = self["distance"]
        alive = survives(self.distances, required)
        for centre in self.centres[~alive]:
            marks.area(grid, centre + 1.25 * CIRCLE, color="white", alpha=0.7, zorder=4)
        for arm in ([0.8, 0.8], [0.8, -0.8]):
            dead = self.centres[~alive]
            marks.segments(grid, dead - arm, dead + arm, color=PURPLE, zorder=5)
        marks.dots(counts, required, alive.sum(), **marks.ring())
        verdict = "shattered" if alive.all() else "not shattered"
        return (
            f"{alive.sum()} of {len(alive)} labellings survive: these {len(self.X)} points are "
            f"{verdict}. The bound min(⌈R²/Δ²⌉, d) + 1 allows at most "
            f"{theory.shatter_bound(1, required, 2)}."
        )


@cache
def _measure(n: int, apart: float) -> tuple[Vector, float, float]:
    """A fit's signed training distances, the data's radius, and the error on fresh points."""
    X, y = datasets.overlapping(n, distance=apart)
    X_new, y_new = datasets.overlapping(20_000, distance=apart, seed=1)
    fit = c_svm(X, y, C=100 / n)
    heights = read_only(y * fit.decision_function(X) * fit.margin / 2)
    return heights, theory.enclosing_radius(X), float(np.mean(fit.predict(X_new) != y_new))


class MarginBound(Explorer):
    """Left: a histogram of the training points' distances from the boundary. Right: the bound's
    two terms against the demanded distance, one rising and one falling, their sum and the test
    error."""

    controls = {
        "distance": Slider("distance Δ", 0.1, 3, 0.5, step=0.05),
        "c": LogSlider("constant c", 0.001, 1, 0.01),
        "n": Choice("samples l", [1000, 100, 3000]),
    }
    presets = {"Well apart": {"apart": 4.0}, "Overlapping": {"apart": 2.0}}
    rearranged_by = ("n",)
    panels = (1, 1.1)
    DISTANCES = np.linspace(0.05, 3, 60)
    ERRORS, PRICE = {"color": GREEN, "linestyle": "--"}, {"color": PURPLE, "linestyle": "-."}
    TEST = {"color": GREY, "linestyle": ":"}

    def arrange(self, *axes: Axes) -> None:
        histogram, terms = axes
        self.heights, self.radius, self.test_error = _measure(self["n"], self["apart"])
        self.counts, self.edges = np.histogram(self.heights, np.linspace(-2.5, 5.5, 33))
        histogram.stairs(self.counts, self.edges, fill=True, color=FAINT)
        histogram.set(
            xlim=(-2.5, 5.5), ylim=(0, 1.1 * self.counts.max()), ylabel="training samples"
        )
        histogram.set_xlabel("signed distance y f(x)/‖w‖")
        marks.vertical(histogram, 0, linewidth=1)
        terms.set(xlim=(0, 3), ylim=(0, 1.25), xlabel="distance Δ", ylabel="error rate")
        self.errors = np.mean(self.heights[:, None] <= self.DISTANCES, axis=0)
        marks.line(terms, self.DISTANCES, self.errors, **self.ERRORS)
        marks.horizontal(terms, self.test_error, **self.TEST)
        entries = {"margin errors": self.ERRORS, "complexity term": self.PRICE}
        marks.legend(terms, entries | {"their sum": {}, "measured test error": self.TEST})

    def draw(self, *axes: Axes) -> str:
        histogram, terms = axes
        distance = self["distance"]
        x = np.minimum(self.edges.repeat(2)[1:-1], distance)
        marks.band(histogram, x, 0, self.counts.repeat(2), color=GREEN, alpha=0.6)
        marks.vertical(histogram, distance, **plane.EDGE)

        price = partial(theory.margin_bound, 0, self["n"], self.radius, c=self["c"])
        prices = np.array([price(d) for d in self.DISTANCES])
        marks.line(terms, self.DISTANCES, prices, **self.PRICE)
        marks.line(terms, self.DISTANCES, self.errors + prices, color=INK)
        errors = float(np.mean(self.heights <= distance))
        marks.dots(terms, distance, errors + price(distance), **marks.ring())
        return (
            f"Margin errors {errors:.3f} + complexity {price(distance):.3f} = "
            f"{errors + price(distance):.3f}. The error on 20,000 fresh points is "
            f"{self.test_error:.3f}."
        )
