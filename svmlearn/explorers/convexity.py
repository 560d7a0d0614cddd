"""Lesson 2b: convex functions."""

import numpy as np

from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Slider
from svmlearn.plots import marks
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import BLUE, FAINT, GREEN, GREY, INK, ORANGE

ROUND_OFF = 1e-9  # A chord that lies on the graph must not count as passing below it.


class Chord(Explorer, scenes=True):
    """Left: the graph of a function, its local minima, and the chord between two of its points.
    Right: the height of the chord above the graph, which is never negative for a convex
    function."""

    controls = {
        "u": Slider("point u", -2, 2, -1.5, step=0.05),
        "v": Slider("point v", -2, 2, 1, step=0.05),
        "t": Slider("fraction t", 0, 1, 0.5, step=0.05),
    }
    presets = {
        "Parabola": {"F": lambda u: u**2, "formula": "u²"},
        "Absolute value": {"F": np.abs, "formula": "|u|"},
        "Flat minimum": {"F": lambda u: np.maximum(0, 1 - u), "formula": "max(0, 1 − u)", "v": 2},
        "Two minima": {"F": lambda u: u**4 / 2 - 1.5 * u**2 + u / 2, "formula": "½u⁴ − 1.5u² + ½u"},
        "One dip": {"F": lambda u: 1 - np.exp(-(u**2)), "formula": "1 − exp(−u²)", "u": -1},
    }
    panels = (1.3, 1)
    GRID, FRACTIONS = np.linspace(-2.1, 2.1, 421), np.linspace(0, 1, 201)
    CHORD = {"color": BLUE, "linestyle": "--", "marker": "o"}
    MINIMUM = {"color": GREEN, "marker": "^", "linestyle": "none", "ms": 9}

    def arrange(self, *axes: Chart) -> None:
        graph, heights = axes
        values = self["F"](self.GRID)
        span = np.ptp(values)
        graph.set(xlim=(-2.1, 2.1), ylim=(values.min() - 0.15 * span, values.max() + 0.05 * span))
        graph.set(xlabel="argument of F", ylabel="value")
        heights.set(xlim=(-0.04, 1.04), ylim=(-0.5 * span, span))
        heights.set(xlabel="fraction t", ylabel="chord − graph")
        marks.horizontal(heights, 0, color=GREY, linewidth=1)
        marks.line(graph, self.GRID, values)
        lowest = 1 + np.flatnonzero(values[1:-1] <= np.minimum(values[:-2], values[2:]))
        lowest = lowest[::20] if len(lowest) > 20 else lowest  # A flat stretch gets a few marks.
        marks.dots(graph, self.GRID[lowest], values[lowest] - 0.05 * span, **self.MINIMUM)
        entries = {f"F(u) = {self['formula']}": {}, "chord": self.CHORD}
        marks.legend(
            graph, entries | {"local minimum": self.MINIMUM, "chord below": marks.swatch(ORANGE)}
        )

    def draw(self, *axes: Chart) -> str:
        graph, heights = axes
        F, u, v = self["F"], self["u"], self["v"]
        t = np.append(self.FRACTIONS, self["t"])  # The slider's fraction comes last.
        between = (1 - t) * u + t * v
        left, right = F(between), (1 - t) * F(u) + t * F(v)  # the two sides of the inequality
        height = right - left
        for part, colour in ((height.clip(min=0), FAINT), (height.clip(max=0), ORANGE)):
            marks.band(graph, between[:-1], left[:-1], (left + part)[:-1], color=colour)
            marks.band(heights, t[:-1], 0, part[:-1], color=colour)
        marks.line(graph, [u, v], [F(u), F(v)], **self.CHORD)
        marks.line(graph, between[-1], [left[-1], right[-1]], color=INK, marker="D", lw=1)
        marks.line(heights, t[:-1], height[:-1], color=BLUE)
        marks.dots(heights, t[-1], height[-1], marker="D")
        sign = "≤" if height[-1] >= -ROUND_OFF else ">"
        verdict = (
            "The chord passes below the graph, so F is not convex."
            if height.min() < -ROUND_OFF
            else "This chord is nowhere below the graph."
        )
        return (
            f"F((1 − t)u + tv) = {left[-1]:.3f} {sign} (1 − t)F(u) + tF(v) = {right[-1]:.3f}. "
            f"{verdict}"
        )
