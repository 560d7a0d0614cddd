"""What is said of a sample when the reader points at it."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from svmlearn.arrays import Vector
from svmlearn.models.solution import ClassifierSolution, RegressionSolution
from svmlearn.plots.scene import Chart, Panel

STATUS = ("not a support vector", "free support vector", "bounded support vector")
ROUND_OFF = 1e-9  # a slack below this share of the edge's height is shown as 0


def attach_words(ax: Chart, notes: Callable[[], list[str]]) -> None:
    """A note for each of the marks' `rows`. Only a live picture calls for them."""
    if isinstance(ax, Panel):
        ax.scene.notes = notes


def attach(
    ax: Chart, labels: Any, details: Callable[[], Iterable[str]] | None = None, numbers: Any = None
) -> None:
    """Notes headed by each row's number and label. `numbers` is for a part of a larger table."""

    def notes() -> list[str]:
        rows = range(len(labels)) if numbers is None else numbers
        heads = [f"Row {row}{_label(label)}" for row, label in zip(rows, labels, strict=True)]
        return heads if details is None else [*map("{}: {}".format, heads, details())]

    attach_words(ax, notes)


def attach_fit(ax: Chart, fit: Any, numbers: Any = None) -> None:
    """Each row's multiplier, slack and status."""
    labels: list[Any] = [None] * len(fit.X)
    if isinstance(fit, RegressionSolution):
        labels = [f"y = {y:.4g}" for y in fit.problem.y]
    elif isinstance(fit, ClassifierSolution) and fit.problem.classes is not None:
        labels = fit.problem.classes[(fit.problem.y > 0).astype(int)].tolist()
    attach(ax, labels, lambda: of_fit(fit), numbers)


def of_fit(fit: Any) -> list[str]:
    status = np.zeros(len(fit.slack), int)
    status[fit.free], status[fit.bounded] = 1, 2
    if not isinstance(fit, RegressionSolution):
        # A joint model has a column for each rival class.
        alpha, slack = (
            part.reshape(len(status), -1).sum(axis=1) for part in (fit.alpha, fit.slack)
        )
        return of_multipliers(alpha, slack, status, unit=abs(fit.answer.edge))
    names = np.array(["α⁻", "α", "α⁺"])[np.sign(fit.dual_coef).astype(int) + 1]
    return of_multipliers(abs(fit.dual_coef), fit.slack, status, names, np.ptp(fit.problem.y))


def of_multipliers(
    alpha: Vector, slack: Vector, status: Any, names: Any = "α", unit: float = 1
) -> list[str]:
    """`status` indexes STATUS."""
    columns = np.broadcast_arrays(
        names, alpha, np.where(slack > ROUND_OFF * unit, slack, 0), 1 * status
    )
    return [
        f"{name} = {digits(a)}, slack ξ = {digits(xi)}, {STATUS[kind]}"
        for name, a, xi, kind in zip(*(column.tolist() for column in columns), strict=True)
    ]


def digits(value: float) -> str:
    """Three digits. Rounding to nine first keeps round-off from deciding a tie such as 0.3885."""
    return format(float(f"{value:.9g}"), ".3g")


def _label(label: Any) -> str:
    if label is None:
        return ""
    if isinstance(label, float) and abs(label) == 1:
        return ", y = +1" if label > 0 else ", y = −1"
    return f", {label:g}" if isinstance(label, float) else f", {label}"
