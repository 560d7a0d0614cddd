"""Lesson 7: SMO, one step at a time."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np

from svmlearn import RBF, Linear, c_svm, datasets
from svmlearn.arrays import Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider
from svmlearn.explorers.own_data import Drawable
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, notes, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT, GREEN, GREY, ORANGE, PURPLE, SERIES
from svmlearn.reference.offsets import best_b
from svmlearn.smo import BoxQP, textbook
from svmlearn.smo.uncompiled import finish

RULES: dict[str, Callable[[], textbook.Rule]] = {
    "second order": lambda: textbook.most_gain,
    "first order": lambda: textbook.steepest,
    "random": textbook.at_random,
}
MOST_STEPS = 1000


def _keeping_ties(rule: textbook.Rule) -> textbook.Rule:
    """An unclipped step makes two gradients equal. If round-off chose between them, each computer
    would show other steps."""
    return lambda violation, curvature: rule(violation.round(11), curvature)


class SMOSteps(Explorer, scenes=True):
    """The left panel shows the classifier after some SMO steps, and marks the last working set. The
    middle panel shows how its two multipliers moved in their box. The right panel shows the duality
    gap at each step, under three rules for choosing the working set."""

    controls = {
        "step": Counter("step", 0, MOST_STEPS, 9, playable=True),
        "rule": Choice("working set", list(RULES)),
    }
    presets = {
        "Linear, 16 points": {
            "data": partial(datasets.overlapping, 16, distance=2.5, seed=1),
            "kernel": Linear(),
            "C": 1,
        },
        "RBF, 24 points": {"data": partial(datasets.moons, 24), "kernel": RBF(gamma=1), "C": 3},
    }
    renamed = {"most gain": "second order", "steepest": "first order"}
    panels = (1.15, 0.9, 1)
    rearranged_by = ("rule",)
    drawable = Drawable(most=200)
    FLOOR = 1e-6
    LOOKS = {
        rule: {"color": c, "linestyle": s}
        for rule, (c, s) in zip(RULES, [*SERIES[2:], (GREY, "--")], strict=True)
    }

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.problem, y = self.current_fit().problem, self.coded(self.y)
        self.K = self.current_kernel()(self.X, self.X)
        self.qp = BoxQP.balanced(y, y, self.problem.cap())
        self.steps = {
            name: list(islice(textbook.steps(self.qp, self.K, _keeping_ties(rule())), MOST_STEPS))
            for name, rule in RULES.items()
        }
        self.states = {
            name: [self._state(beta) for beta in (self.qp.start, *(step.beta for step in steps))]
            for name, steps in self.steps.items()
        }

    def current_fit(self) -> ClassifierSolution:
        """The optimum, which the steps lead to."""
        return c_svm(self.X, self.y, C=self["C"], kernel=self.current_kernel())

    def slider_ends(self) -> dict[str, int]:
        return {"step": len(self.steps[self["rule"]])}

    def arrange(self, *axes: Chart) -> None:
        data, box, gaps = axes
        self.frame_plane(data, self.X, ratio=1.05, pad=0.18)
        C = self["C"]
        box.set(xlim=(-0.3 * C, 1.3 * C), ylim=(-0.3 * C, 1.3 * C), aspect="equal")
        box.set(xticks=[0, C], xticklabels=["0", "C"], yticks=[0, C], yticklabels=["0", "C"])
        box.set(xlabel="α of sample i", ylabel="α of sample j")
        marks.band(box, [0, C], 0, C, color=FAINT)
        marks.logarithmic(gaps, "y")
        unit, first_gap = self.unit_of("C"), self.states[self["rule"]][0][2]
        gaps.set(xlim=(0, max(80, 1.04 * self.slider_ends()["step"])), xlabel="step")
        gaps.set(ylim=(self.FLOOR * unit / 2, 6 * first_gap), ylabel="duality gap")
        for rule, states in self.states.items():
            values = [max(gap, self.FLOOR * unit) for _, _, gap in states]
            marks.line(gaps, range(len(values)), values, **self.LOOKS[rule])
        pair = {"sample i": marks.ring(), "sample j": {**marks.ring(), "marker": "s"}}
        wanted = {"unclipped step": {"marker": "x", "mew": 2, "ls": "none", "color": ORANGE}}
        marks.legend(data, self.class_legend(always=False) | pair | wanted | self.LOOKS)

    def draw(self, *axes: Chart) -> str:
        data, box, gaps = axes
        steps = self.steps[self["rule"]][: self["step"]]
        states = self.states[self["rule"]]
        beta, b, gap = states[len(steps)]
        y, alpha = self.problem.y, abs(beta)
        plane.draw_samples(data, self.X, y, solid=beta != 0)
        slack = 1 - y * (self.K @ beta + b)
        status = np.sign(alpha).astype(int) + (alpha >= self["C"])
        notes.attach(data, self.y.tolist(), lambda: notes.of_multipliers(alpha, slack, status))
        marks.dots(gaps, len(steps), max(gap, self.FLOOR * self.unit_of("C")), ms=9)
        if not steps:
            return f"Start: every α is 0, which is feasible. The duality gap is {gap:.3g}."

        plane.draw_expansion(data, self.current_kernel(), self.X, beta, b)
        step, before = steps[-1], states[len(steps) - 1][0]
        pair = [step.i, step.j]
        for index, marker in zip(pair, "os", strict=True):
            marks.dots(data, *self.X[index], **{**marks.ring(size=2.4), "marker": marker})
        start, direction = abs(before[pair]), y[pair] * [1, -1]
        far = 2 * self["C"] * direction
        marks.segments(box, start - far, start + far, color=GREY, linewidth=1)
        marks.segments(box, start, abs(beta[pair]), linewidth=4)
        marks.dots(box, *start, mfc="white", ms=8)
        marks.dots(box, *abs(beta[pair]), ms=8)
        marks.dots(box, *(start + step.wanted * direction), marker="x", ms=13, mew=2, color=ORANGE)
        outcome = "clipped" if step.length < step.wanted else "not clipped"
        done = ""
        if len(steps) == MOST_STEPS:
            done = " The picture stops here, before the optimum."
        elif len(steps) == len(states) - 1:
            done = " No violating pair is left: this is the optimum."
        return (
            f"Step {len(steps)}: the violation was {step.violation:.3g}. The move from ○ to ● was "
            f"{outcome}. The duality gap is {gap:.3g}.{done}"
        )

    def _state(self, beta: Vector) -> tuple[Vector, float, float]:
        """The dual coefficients, the best b for them, and the duality gap there."""
        products = self.K @ beta
        b = best_b(self.problem, products).b
        slack = np.maximum(1 - self.problem.y * (products + b), 0)
        return beta, b, max(float(beta @ products + self["C"] * slack.sum() - abs(beta).sum()), 0)


class Zigzag(Explorer, scenes=True):
    """The left panel shows the contours of the dual function for three free variables with a fixed
    sum, with the path of SMO and one Newton step to the maximum. The right panel shows how far each
    method is below the maximum after each step."""

    controls = {
        "narrowness": LogSlider("condition number", 1, 1000, 100),
        "steps": Counter("steps", 1, 200, 30),
    }
    presets = {"Flat between two pairs": {"slant": 25}, "Flat along one pair": {"slant": 0}}
    renamed = {
        "A slanted valley": "Flat between two pairs",
        "A valley along a pair's direction": "Flat along one pair",
    }
    # An orthonormal basis of the plane Σβ = 0, whose first axis is the direction of one pair.
    PLANE = np.array([[1, -1, 0] / np.sqrt(2), [1, 1, -2] / np.sqrt(6)])
    PAIRS, NEWTON = {"color": PURPLE, "linewidth": 1.5}, {"color": GREEN, "linestyle": "--"}
    FLOOR = 1e-12

    def arrange(self, *axes: Chart) -> None:
        contours, errors = axes
        contours.set(xlim=(-1.25, 0.55), ylim=(-0.85, 0.45), aspect="equal", xticks=[], yticks=[])
        contours.set(xlabel="the plane β₁ + β₂ + β₃ = 0")
        marks.logarithmic(errors, "y")
        errors.set(xlim=(-3, 203), ylim=(self.FLOOR / 3, 3), xlabel="step")
        errors.set(ylabel="(D* − D) / its starting value")
        entries = {"contours of D": {"color": GREY, "linewidth": 1}, "SMO steps": self.PAIRS}
        marks.legend(contours, entries | {"Newton step": self.NEWTON | {"marker": "D"}})

    def draw(self, *axes: Chart) -> str:
        contours, errors = axes
        turn = np.radians(self["slant"])
        rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        root = np.diag([1, np.sqrt(self["narrowness"])]) @ rotation
        K = self.PLANE.T @ root.T @ root @ self.PLANE
        start = np.array([-1.1, -0.12]) @ rotation @ self.PLANE
        qp = BoxQP(np.zeros(3), np.full(3, -9.0), np.full(3, 9.0), np.zeros(3, np.intp), start)
        steps = textbook.steps(qp, K, _keeping_ties(textbook.most_gain))
        path = np.array([start, *(step.beta for step in islice(steps, self["steps"]))])
        jump = np.array([start, start])
        finish(qp, K, jump[1], -K @ start, np.arange(3), steps=1)

        angle = np.append(np.linspace(0, 2 * np.pi, 90), np.nan)
        ellipse = np.linalg.solve(root, [np.cos(angle), np.sin(angle)])
        marks.line(
            contours, *np.hstack([r * ellipse for r in (0.25, 0.5, 1, 2, 4)]), color=GREY, lw=0.7
        )
        left = []
        for betas, look in ((path, self.PAIRS), (jump, self.NEWTON | {"marker": "D"})):
            height = np.einsum("ki,ij,kj->k", betas, K, betas) / (start @ K @ start)
            marks.line(contours, *self.PLANE @ betas.T, **look)
            marks.line(errors, range(len(betas)), np.maximum(height, self.FLOOR), **look)
            left.append(abs(height[-1]))
        return (
            f"{len(path) - 1} SMO steps leave {left[0]:.1e} of the starting error D* − D. "
            f"One Newton step leaves {left[1]:.0e}."
        )
