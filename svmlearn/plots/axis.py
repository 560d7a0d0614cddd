"""One axis of a chart: where a value lies along it, and which values get a tick."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlearn.arrays import Matrix, Vector

MOST_TICKS = 8
TICK_LETTERS = 36  # of all labels together, so that long numbers do not run into each other
LINEAR_UP_TO, LINEAR_DECADES = 1e-4, 4 / 3  # the middle of a "symlog" scale, and its half width
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass
class Axis:
    """`scale` is "linear", "log" or "symlog", which is logarithmic on both sides of zero."""

    lim: tuple[float, float] = (0, 1)
    scale: str = "linear"
    label: str = ""
    ticks: Sequence[float] | None = None
    ticklabels: Sequence[str] | None = None

    def fraction(self, values: Any) -> Vector:
        """0 at the axis's start and 1 at its end."""
        start, end = map(self._stretched, self.lim)
        return (self._stretched(values) - start) / (end - start)

    def value(self, fraction: Any) -> Vector:
        """The inverse of `fraction`."""
        start, end = map(self._stretched, self.lim)
        t = start + fraction * (end - start)
        if self.scale == "symlog":
            beyond = np.sign(t) * 10 ** (abs(t) - LINEAR_DECADES)
            return LINEAR_UP_TO * np.where(abs(t) > LINEAR_DECADES, beyond, t / LINEAR_DECADES)
        return 10**t if self.scale == "log" else t

    def labelled_ticks(self) -> tuple[list[float], list[str]]:
        ticks = [float(tick) for tick in (self._round() if self.ticks is None else self.ticks)]
        if self.ticklabels is not None:
            return ticks, list(self.ticklabels)
        return ticks, [*map(power_label if self.scale == "log" else _label, ticks)]

    def _round(self) -> Vector:
        low, high = sorted(map(self._stretched, self.lim))
        decade = 1 if self.scale == "log" else 10 ** np.floor(np.log10((high - low) / MOST_TICKS))
        for step in decade * np.array([1, 2, 5, 10, 20, 50]):
            ticks = step * np.arange(np.ceil(low / step - 1e-9), high / step + 1e-9)
            if len(ticks) <= MOST_TICKS and sum(len(_label(t)) for t in ticks) <= TICK_LETTERS:
                break
        return 10**ticks if self.scale == "log" else ticks

    def _stretched(self, values: Any) -> Any:
        if self.scale == "symlog":
            size = abs(values) / LINEAR_UP_TO
            decades = LINEAR_DECADES * np.minimum(size, 1) + np.log10(np.maximum(size, 1))
            return np.sign(values) * decades
        return np.log10(np.maximum(values, 1e-300)) if self.scale == "log" else values


def to_shares(x: Axis, y: Axis, points: Matrix) -> Matrix:
    """Places in the data's coordinates, as shares of a panel with these axes."""
    return np.column_stack([x.fraction(points[:, 0]), y.fraction(points[:, 1])])


def from_shares(x: Axis, y: Axis, shares: Matrix) -> Matrix:
    return np.column_stack([x.value(shares[:, 0]), y.value(shares[:, 1])])


def power_label(value: float, _position: Any = None) -> str:
    """A power of ten in plain text, which is much faster to draw than mathtext."""
    return (
        f"{value:g}" if 1e-3 <= value <= 1e4 else "10" + f"{np.log10(value):.0f}".translate(RAISED)
    )


def _label(value: float) -> str:
    return f"{value + 0:.13g}".replace("-", "−")
