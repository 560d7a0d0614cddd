"""Lesson 3: duality, and the KKT conditions."""

from functools import partial

import numpy as np

from svmlearn import datasets, hard_margin
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.own_data import Drawable
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, multipliers, notes, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT, GREEN, GREY, ORANGE, PURPLE


class OneVariableDual(Explorer, scenes=True):
    """Left: the objective half u squared, the infeasible region, and the Lagrangian with its
    minimum. Right: that minimum against the multiplier alpha, and the optimal value."""

    controls = {
        "alpha": Slider("multiplier α", 0, 3, 0.3, step=0.05),
        "a": Slider("bound a", -1.5, 2, 1.5, 0.05),
        "curve": Choice("dual function", ["shown", "hidden"]),
    }
    presets = {
        "Active constraint": {},
        "Inactive constraint": {"a": -1.0, "alpha": 0.8},
    }
    renamed = {
        "The wall is in the way": "Active constraint",
        "The wall is not in the way": "Inactive constraint",
    }
    panels = (1, 1)
    LAGRANGIAN, DUAL = {"color": PURPLE, "linestyle": "--"}, {"color": GREEN}
    OPTIMUM = {"color": GREY, "linestyle": ":"}

    def arrange(self, *axes: Chart) -> None:
        primal, dual = axes
        primal.set(xlim=(-2.2, 3.6), ylim=(-2.2, 3.4), xlabel="u", ylabel="value")
        dual.set(xlim=(-0.08, 3.08), ylim=(-2.2, 3.4), xlabel="multiplier α")
        entries = {"½u²": {}, "infeasible": marks.swatch(FAINT), "L(u, α)": self.LAGRANGIAN}
        entries |= {"D(α) = min L": self.DUAL, "optimal value": self.OPTIMUM}
        marks.legend(primal, entries | {"gap": marks.swatch(ORANGE)})

    def draw(self, *axes: Chart) -> str:
        primal, dual = axes
        alpha, a = self["alpha"], self["a"]
        u, alphas = np.linspace(-2.2, 3.6, 100), np.linspace(0, 3, 61)
        optimum, bound = max(a, 0) ** 2 / 2, a * alpha - alpha**2 / 2
        marks.band(primal, [-2.2, a], *primal.get_ylim(), color=FAINT)
        marks.line(primal, u, u**2 / 2)
        marks.line(primal, u, u**2 / 2 + alpha * (a - u), **self.LAGRANGIAN)
        marks.dots(primal, max(a, 0), optimum)
        if self["curve"] == "shown":
            marks.line(dual, alphas, a * alphas - alphas**2 / 2, **self.DUAL)
        for ax in axes:  # The Lagrangian is lowest at u = α, so the mark is at α in both panels.
            marks.horizontal(ax, optimum, **self.OPTIMUM)
            marks.dots(ax, alpha, bound, color=GREEN, marker="D", ms=8)
        marks.line(dual, [alpha] * 2, [bound, optimum], color=ORANGE, lw=4, solid_capstyle="butt")
        gap = max(optimum - bound, 0)
        closed = " The gap is zero, so this α is optimal." if gap < 1e-12 else ""
        return f"Optimal value {optimum:.4f}, D(α) = {bound:z.4f}, gap {gap:.4f}.{closed}"


class LiveKKT(Editable, scenes=True):
    """Left: a hard-margin fit. Middle: each multiplier against its sample's functional margin, on
    the L-shape that the KKT conditions allow. Right: each KKT residual against the tolerance."""

    controls = {
        "scale": Slider("multiply α, b by", 0.5, 1.5, 1),
        "shift": Slider("add to b", -0.5, 0.5, 0),
        "idle": Slider("raise a zero α", 0, 0.3, 0),
    }
    presets = {
        "The optimum": {"data": partial(datasets.separable, 12, seed=9), "shift": 0, "idle": 0},
        "A scaled answer": {"data": partial(datasets.separable, 12, seed=9), "scale": 1.3},
    }
    renamed = {"Cautious but valid": "A scaled answer"}
    panels = (1.25, 0.95, 0.8)
    message_panel = 1
    drawable = Drawable(most=300)

    def current_fit(self) -> ClassifierSolution:
        return hard_margin(*self.data_to_fit(), kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        data, corner, table = axes
        self.frame_plane(data, self.original[0], ratio=1.1)
        corner.set(xlim=(0, 4), ylim=(-0.1, 1.6), xlabel="y f(x)", ylabel="α ÷ largest optimal α")
        marks.line(corner, [1, 1, 4], [1.6, 0, 0], **multipliers.ALLOWED)
        multipliers.frame_residuals(table)
        entries = {"α > 0": marks.ring(), "allowed by KKT": marks.swatch(FAINT)}
        marks.legend(data, self.class_legend() | entries)

    def draw(self, *axes: Chart) -> str:
        data, corner, table = axes
        X, y = self.points.data()
        fit = self.current_fit()
        alpha = self["scale"] * fit.alpha
        alpha[np.argmax(y * fit.decision_function(X))] += self["idle"] * fit.alpha.max()
        b = self["scale"] * fit.b + self["shift"]
        proof = fit.certificate(alpha=alpha, b=b)

        plane.draw_expansion(data, fit.kernel, X, alpha * y, b)
        margins = y * (fit.kernel.evaluate(X, X) @ (alpha * y) + b)
        places = np.column_stack([margins, alpha / fit.alpha.max()])
        for ax, where in ((data, X), (corner, places)):
            plane.draw_samples(ax, where, y, solid=alpha > 0)
            marks.dots(ax, *where[alpha > 0].T, rows=np.flatnonzero(alpha), **marks.ring())
        notes.attach(
            data,
            self.current_data()[1].tolist(),
            lambda: notes.of_multipliers(alpha, 1 - margins, alpha > 0),
        )
        multipliers.draw_residuals(table, proof)
        return f"Primal ½‖w‖² = {proof.primal:.5f}, dual = {proof.dual:.5f}. {proof.verdict}"
