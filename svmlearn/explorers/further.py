"""Lesson 14: the one-class, ranking and potential SVMs."""

from functools import partial

import numpy as np

from svmlearn import RBF, c_svm, datasets, one_class, potential_svm, ranking_svm
from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import LogSlider, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.own_data import GRADES, NOTHING, NUMBERS, Drawable, OwnData
from svmlearn.kernels import Kernel
from svmlearn.models.further.one_class import OneClassSolution
from svmlearn.models.further.potential_svm import PotentialSolution
from svmlearn.models.further.ranking_svm import RankingSolution
from svmlearn.plots import marks, notes, nu_bounds, plane, regions
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import BLUE, FAINT, GREY, INK, ORANGE, TINT


class Novelty(Editable, scenes=True):
    """The left panel shows unlabelled samples and the region that a one-class SVM accepts as
    normal. The right panel compares the fractions of outliers and of support vectors with ν."""

    controls = {"nu": Slider("ν", 0.02, 0.98, 0.2), "gamma": LogSlider("γ", 0.1, 100, 10**0.6)}
    presets = {
        "Two arcs": {"data": partial(datasets.moons, 80, noise=0.12)},
        "Four clouds": {"data": partial(datasets.xor, 80, noise=0.25)},
    }
    drawable, kernel_sliders = Drawable(NOTHING), {"gamma": "gamma"}

    def prepare(self) -> None:
        super().prepare()
        self.points.labelled = False

    def preset_kernel(self) -> Kernel:
        return RBF(gamma=self["gamma"])

    def current_fit(self) -> OneClassSolution:
        return one_class(self.data_to_fit()[0], nu=self["nu"], kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        self.frame_plane(axes[0], self.original[0], pad=0.25)
        nu_bounds.frame(axes[1])
        entries = {"inside": plane.sample_look(1, solid=False), "on the boundary": marks.ring()}
        entries |= {"outlier": plane.sample_look(-1), "outlier fraction": nu_bounds.ERRORS}
        marks.legend(axes[0], entries | {"support vector fraction": nu_bounds.SUPPORT})

    def draw(self, *axes: Chart) -> str:
        data, bounds = axes
        X, nu = self.points.data()[0], self["nu"]
        fit = self.current_fit()
        f = plane.expansion_grid(data, fit.kernel, X, fit.dual_coef) + fit.b
        plane.draw_region(data, f, fc=TINT[1], ec=INK, lw=2)
        inside = fit.predict(X)
        plane.draw_kinds(data, X, inside, fit)
        outliers, support = np.mean(inside < 0), len(fit.support) / len(X)
        marks.dots(bounds, nu, outliers, **{**nu_bounds.ERRORS, "markersize": 9})
        marks.dots(bounds, nu, support, **{**nu_bounds.SUPPORT, "markersize": 10})
        return f"Outliers {outliers:.3f} ≤ ν = {nu:.2f} ≤ support vectors {support:.3f}."


class Preferences(Explorer, scenes=True):
    """The left panel shows graded items, and lines of equal decision value. The right panel shows
    the difference of each preferred pair, and a decision boundary through the origin."""

    controls = {
        "noise": Slider("noise in the grades", 0, 1.5, 0, step=0.05),
        "C": LogSlider("C", 0.01, 100, 1, step=0.25),
    }
    presets = {"Clean grades": {}, "Noisy grades": {"noise": 0.8}}
    panels = (1, 1)
    drawable = Drawable(GRADES, most=40, kernels=False, generators=("noise",))

    def prepare(self) -> None:
        rng = np.random.default_rng(5)
        self.X, self.errors = rng.uniform(-2, 2, (15, 2)), rng.normal(size=15)
        if self.own_data is not None:
            self.X = self.own_data()[0]

    def current_data(self) -> tuple[Matrix, Vector]:
        if self.own_data is not None:
            return self.own_data()
        merit = self.X @ [0.8, 0.6] + self["noise"] * self.errors
        return self.X, merit.argsort().argsort() // 5

    def current_fit(self) -> RankingSolution:
        return ranking_svm(*self.current_data(), C=self["C"])

    def arrange(self, *axes: Chart) -> None:
        items, differences = axes
        self.frame_plane(items, self.X)
        self.frame_plane(differences, np.outer([-1, 1], np.ptp(self.X, axis=0)))
        items.set(title="items")
        differences.set(title="preferred minus other")
        entries = {"pair": {"marker": "o", "linestyle": "none", "color": GREY, "markersize": 4}}
        names = ["poor", "fair", "good"]
        if self.own_data is not None:
            names = [f"grade {name}" for name in self.own_data.names]
        marks.legend(items, regions.legend(names[::-1]) | entries)

    def draw(self, *axes: Chart) -> str:
        items, differences = axes
        X, grade = self.current_data()
        pairs = np.argwhere(grade[:, None] > grade)
        gaps, sides = X[pairs[:, 0]] - X[pairs[:, 1]], np.repeat([1, -1], len(pairs))
        # With each difference's mirror image as the other class, b = 0 is optimal and every slack
        # is counted twice. So this is `ranking_svm`, solved by SMO instead of cvxpy.
        mirrored = c_svm(np.vstack([gaps, -gaps]), sides, C=self["C"] / 2)
        w, alpha = mirrored.w, mirrored.alpha.reshape(2, -1).sum(axis=0)
        slack = 1 - gaps @ w
        corners = plane.grid_points(items, 2) @ w
        for level in np.linspace(corners.min(), corners.max(), 9)[1:-1]:
            plane.draw_line(items, w, -level, color=GREY, linewidth=0.7)
        regions.draw_classes(items, X, self.coded(grade).max() - self.coded(grade))
        plane.draw_hyperplane(differences, w, 0)
        numbers = len(X) + np.arange(len(pairs))
        marks.dots(differences, *gaps.T, rows=numbers, color=GREY, markersize=4)
        for own in pairs.T:  # Unseen, so that an item highlights its pairs, and a pair its items.
            marks.dots(differences, *gaps.T, rows=own, marker="none")
            marks.dots(items, *X[own].T, rows=numbers, marker="none")

        def words() -> list[str]:
            status = (alpha > 0).astype(int) + (alpha >= self["C"])
            details = zip(pairs, notes.of_multipliers(alpha, slack, status), strict=True)
            values = [f"Row {row}: decision value {f:.3g}" for row, f in enumerate(X @ w)]
            return values + [f"Row {i} above row {j}: {detail}" for (i, j), detail in details]

        notes.attach_words(items, words)
        return (
            f"Of the {len(gaps)} pairs, in the wrong order: {np.sum(slack >= 1)}; "
            f"margin errors: {np.sum(slack > 1e-6)}."
        )


class FeatureSelection(Explorer, scenes=True):
    """The left panel shows the inner product of each feature's column with the residual, which
    must lie between −ε and ε. The right panel shows each feature's coefficient in the P-SVM."""

    controls = {"epsilon": LogSlider("ε", 1, 1000, 100, step=0.05)}
    presets = {"ε = 100": {}, "ε = 1000: nothing": {"epsilon": 1000}, "ε = 1: all": {"epsilon": 1}}
    panels = (1, 1)
    drawable = Drawable(NUMBERS, columns=(1, 15), least=3, most=500, kernels=False)

    def suit(self, own: OwnData) -> dict[str, float]:
        """Nothing is selected once ε reaches the largest inner product of a column with y."""
        largest = (
            abs(datasets.standardise(own.X).T @ self._targets(own.y)).max() / len(own.y) ** 0.5
        )
        return {"epsilon": 10 ** np.ceil(np.log10(largest or 1)) / 1000}

    def current_fit(self) -> PotentialSolution:
        return potential_svm(self.X, self.y, np.inf, self["epsilon"])

    def prepare(self) -> None:
        if (own := self.own_data) is None:
            self.X, self.y, self.names = datasets.diabetes()
        else:
            self.X, self.y = own()
            self.names = own.features or [f"column {k}" for k in range(self.X.shape[1])]
        self.columns = datasets.standardise(self.X) / np.sqrt(len(self.y))
        self.rows = np.arange(len(self.names))

    def arrange(self, *axes: Chart) -> None:
        products, coefficients = axes
        products.set(xlim=(-1.25, 1.25), xlabel="column · residual, in units of ε")
        unlimited = np.linalg.lstsq(self.columns, self._targets(self.y), rcond=1e-6)[0]
        reach = 1.05 * abs(unlimited).max() or 1
        coefficients.set(xlim=(-reach, reach), xlabel="coefficient β")
        for ax in axes:
            ax.set(ylim=(len(self.rows) - 0.4, -0.6), yticks=self.rows, yticklabels=self.names)
            marks.vertical(ax, 0, color=GREY, linewidth=1)
        marks.band(products, [-1, 1], -1, len(self.rows), color=FAINT)
        marks.legend(products, {"selected": self._look(True), "left out": self._look(False)})

    def draw(self, *axes: Chart) -> str:
        fit, y = self.current_fit(), self._targets(self.y)
        residual = y - fit.decision_function(self.X)
        used = np.isin(self.rows, fit.support)
        lengths = self.columns.T @ residual / self["epsilon"], fit.alpha
        for ax, length in zip(axes, lengths, strict=True):
            ends = np.column_stack([length, self.rows])
            marks.segments(ax, ends * [0, 1], ends, color=GREY)
            for selected in (True, False):
                rows = self.rows[used == selected]
                marks.dots(ax, *ends[rows].T, rows=rows, **self._look(selected))
        note = "{}: column · residual = {:.3g} ε, β = {:.3g}".format
        notes.attach_words(ax, lambda: [*map(note, self.names, lengths[0], fit.alpha * used + 0)])
        explained = abs(y.var() - residual.var()) / (y.var() or 1)
        return f"{used.sum()} of {len(used)} features explain {explained:.0%} of the variance."

    @staticmethod
    def _targets(y: Vector) -> Vector:
        """`potential_svm` takes two values for two classes, and fits ±1."""
        return np.sign(y - y.mean()) if len(set(y)) == 2 else y

    @staticmethod
    def _look(selected: bool) -> marks.Look:
        return {"color": BLUE if selected else ORANGE, "marker": "o" if selected else "x", "ls": ""}
