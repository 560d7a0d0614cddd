"""Lesson 7: SMO, one step at a time."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np
from matplotlib.axes import Axes

from svmlearn import RBF, Linear, c_svm, datasets
from svmlearn.arrays import Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider
from svmlearn.plots import marks, plane
from svmlearn.plots.style import FAINT, GREEN, GREY, ORANGE, PURPLE, SERIES
from svmlearn.reference.offsets import best_b
from svmlearn.smo import BoxQP, textbook
from svmlearn.smo.uncompiled import finish

RULES: dict[str, Callable[[], textbook.Rule]] = {
    "most gain": lambda: textbook.most_gain,
    "steepest": lambda: textbook.steepest,
    "random": textbook.at_random,
}
MOST_STEPS = 80


class SMOSteps(Explorer):
    """Left: the classifier after some SMO steps, with the pair just moved. Middle: that pair's box
    and the segment along which it moved. Right: the falling gap under three rules."""

    controls = {
        "step": Counter("step", 0, MOST_STEPS, 9, playable=True),
        "rule": Choice("pair", list(RULES)),
    }
    presets = {
        "Linear, 16 points": {
            "data": partial(datasets.overlapping, 16, distance=2.5, seed=1),
            "kernel": Linear(),
            "C": 1,
        },
        "RBF, 24 points": {"data": partial(datasets.moons, 24), "kernel": RBF(gamma=1), "C": 3},
    }
    panels = (1.15, 0.9, 1)
    FLOOR = 1e-6
    LOOKS = {
        rule: {"color": c, "linestyle": s}
        for rule, (c, s) in zip(RULES, [*SERIES[2:], (GREY, "--")], strict=True)
    }

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.problem = c_svm(self.X, self.y, C=self["C"], kernel=self["kernel"]).problem
        self.K, self.qp = (
            self["kernel"](self.X, self.X),
            BoxQP.balanced(self.y, self.y, self.problem.cap()),
        )
        self.steps = {
            name: list(islice(textbook.steps(self.qp, self.K, rule()), MOST_STEPS))
            for name, rule in RULES.items()
        }
        self.states = {
            name: [self._state(beta) for beta in (self.qp.start, *(step.beta for step in steps))]
            for name, steps in self.steps.items()
        }

    def arrange(self, *axes: Axes) -> None:
        data, box, gaps = axes
        plane.frame(data, self.X, ratio=1.05, pad=0.18)
        C = self["C"]
        box.set(xlim=(-0.3 * C, 1.3 * C), ylim=(-0.3 * C, 1.3 * C), aspect="equal")
        box.set_xticks([0, C], ["0", "C"])
        box.set_yticks([0, C], ["0", "C"])
        box.set(xlabel="α of point i", ylabel="α of point j")
        marks.band(box, [0, C], 0, C, color=FAINT)
        marks.logarithmic(gaps, "y")
        gaps.set(
            xlim=(0, MOST_STEPS), ylim=(self.FLOOR / 2, 100), xlabel="step", ylabel="duality gap"
        )
        for rule, states in self.states.items():
            values = [max(gap, self.FLOOR) for _, _, gap in states]
            marks.line(gaps, range(len(values)), values, **self.LOOKS[rule])
        pair = {"point i": marks.ring(), "point j": {**marks.ring(), "marker": "s"}}
        wanted = {"best on the line": {"marker": "x", "mew": 2, "ls": "none", "color": ORANGE}}
        marks.legend(data, pair | wanted | self.LOOKS)

    def draw(self, *axes: Axes) -> str:
        data, box, gaps = axes
        steps = self.steps[self["rule"]][: self["step"]]
        states = self.states[self["rule"]]
        beta, b, gap = states[len(steps)]
        plane.draw_samples(data, self.X, self.y, solid=beta != 0)
        marks.dots(gaps, len(steps), max(gap, self.FLOOR), ms=9)
        if not steps:
            return f"Start: every α is 0, which is feasible. The gap is {gap:.3g}."

        plane.draw_field(data, plane.expansion_grid(data, self["kernel"], self.X, beta) + b)
        step, before = steps[-1], states[len(steps) - 1][0]
        pair = [step.i, step.j]
        for index, marker in zip(pair, "os", strict=True):
            marks.dots(data, *self.X[index], **{**marks.ring(size=2.4), "marker": marker})
        start, direction = abs(before[pair]), self.y[pair] * [1, -1]
        far = 2 * self["C"] * direction
        marks.segments(box, start - far, start + far, color=GREY, linewidth=1)
        marks.segments(box, start, abs(beta[pair]), linewidth=4)
        marks.dots(box, *start, mfc="white", ms=8)
        marks.dots(box, *abs(beta[pair]), ms=8)
        marks.dots(box, *(start + step.wanted * direction), marker="x", ms=13, mew=2, color=ORANGE)
        outcome = (
            "the box cut it short" if step.length < step.wanted else "it reached the best point"
        )
        done = " No pair violates any more: optimal." if len(steps) < self["step"] else ""
        return (
            f"Step {len(steps)}: the pair violated by {step.violation:.3g} and moved from ○ to ●; "
            f"{outcome}. Gap {gap:.3g}.{done}"
        )

    def _state(self, beta: Vector) -> tuple[Vector, float, float]:
        """The multipliers, the best b for them, and primal − dual there."""
        scores = self.K @ beta
        b = best_b(self.problem, scores).b
        slack = np.maximum(1 - self.y * (scores + b), 0)
        return beta, b, max(float(beta @ scores + self["C"] * slack.sum() - abs(beta).sum()), 0)


class Zigzag(Explorer):
    """Left: the objective's contours for three free variables with a fixed sum; pair steps zigzag
    down a narrow valley, while one Newton step goes straight down. Right: the error by step."""

    controls = {
        "narrowness": LogSlider("narrowness", 1, 1000, 100),
        "steps": Counter("steps", 1, 200, 30),
    }
    presets = {"A slanted valley": {"slant": 25}, "A valley along a pair's direction": {"slant": 0}}
    # An orthonormal basis of the plane Σβ = 0, whose first axis is the direction of one pair.
    PLANE = np.array([[1, -1, 0] / np.sqrt(2), [1, 1, -2] / np.sqrt(6)])
    PAIRS, NEWTON = {"color": PURPLE, "linewidth": 1.5}, {"color": GREEN, "linestyle": "--"}
    FLOOR = 1e-12

    def arrange(self, *axes: Axes) -> None:
        valley, errors = axes
        valley.set(xlim=(-1.25, 0.55), ylim=(-0.85, 0.45), aspect="equal", xticks=[], yticks=[])
        valley.set_xlabel("the plane β₁ + β₂ + β₃ = 0")
        marks.logarithmic(errors, "y")
        errors.set(xlim=(-3, 203), ylim=(self.FLOOR / 3, 3), xlabel="step")
        errors.set_ylabel("objective above its minimum")
        entries = {"contours": {"color": GREY, "linewidth": 1}, "pair steps": self.PAIRS}
        marks.legend(valley, entries | {"Newton step": self.NEWTON | {"marker": "D"}})

    def draw(self, *axes: Axes) -> str:
        valley, errors = axes
        turn = np.radians(self["slant"])
        rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        root = np.diag([1, np.sqrt(self["narrowness"])]) @ rotation
        K = self.PLANE.T @ root.T @ root @ self.PLANE
        start = np.array([-1.1, -0.12]) @ rotation @ self.PLANE
        qp = BoxQP(np.zeros(3), np.full(3, -9.0), np.full(3, 9.0), np.zeros(3, np.intp), start)
        path = np.array([start, *(s.beta for s in islice(textbook.steps(qp, K), self["steps"]))])
        jump = np.array([start, start])
        finish(qp, K, jump[1], -K @ start, np.arange(3), steps=1)

        angle = np.append(np.linspace(0, 2 * np.pi, 90), np.nan)
        ellipse = np.linalg.solve(root, [np.cos(angle), np.sin(angle)])
        marks.line(
            valley, *np.hstack([r * ellipse for r in (0.25, 0.5, 1, 2, 4)]), color=GREY, lw=0.7
        )
        left = []
        for betas, look in ((path, self.PAIRS), (jump, self.NEWTON | {"marker": "D"})):
            height = np.einsum("ki,ij,kj->k", betas, K, betas) / (start @ K @ start)
            marks.line(valley, *self.PLANE @ betas.T, **look)
            marks.line(errors, range(len(betas)), np.maximum(height, self.FLOOR), **look)
            left.append(abs(height[-1]))
        return (
            f"{len(path) - 1} pair steps leave {left[0]:.1e} of the starting error. "
            f"One Newton step leaves {left[1]:.0e}."
        )
