"""Sliders that suit a user's own data and kernel."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from svmlearn.explorers.controls import Control, Slider
from svmlearn.explorers.own_data import NUMBERS, OwnData
from svmlearn.kernels import RBF, Kernel, Linear, Mismatch, Polynomial, Sigmoid, Spectrum

TUNABLE = (RBF, Polynomial, Sigmoid, Spectrum, Mismatch)
USUAL_VARIANCE, USUAL_HEIGHT = 2, 0.28  # of the presets' X, and the deviation of their targets


def sliders_of(kernel: Kernel, sliders: Mapping[str, str]) -> dict[str, str]:
    """Those of the sliders whose parameter this kernel has."""
    known = type(kernel) in TUNABLE
    return {name: field for name, field in sliders.items() if known and hasattr(kernel, field)}


def tuned(kernel: Any, parameters: Mapping[str, Any]) -> Kernel:
    return replace(kernel, **parameters) if parameters else kernel


def units(own: OwnData, kernel: Kernel) -> dict[str, float]:
    """If X is s times as wide and y is t times as high, the same fit has γ/s², tε and tC/s².

    C goes with the width in feature space, which for RBF is about 1 whatever the data.
    """
    if own.X.dtype == object:
        return {}
    variance = spread = own.X.var(axis=0).sum() or USUAL_VARIANCE
    if isinstance(kernel, RBF):
        spread = USUAL_VARIANCE
    elif not isinstance(kernel, Linear):
        spread = np.diag(K := kernel(own.X, own.X)).mean() - K.mean()
    height = (own.y.std() or USUAL_HEIGHT) / USUAL_HEIGHT if own.target == NUMBERS else 1
    return {
        "length": round_number((variance / USUAL_VARIANCE) ** 0.5),
        "gamma": decade(USUAL_VARIANCE / variance),
        "epsilon": round_number(height),
        "C": decade(height * USUAL_VARIANCE / spread if spread > 0 else height),
    }


def suited(
    controls: Mapping[str, Control],
    start: Mapping[str, Any],
    unit: Mapping[str, float],
    given: Mapping[str, Any],
    free: Collection[str],
) -> tuple[dict[str, Control], dict[str, Any]]:
    """The controls and their starting values, rescaled. Those that are `free` to take any range
    also reach the `given` values."""
    start = {name: value * unit[name] if name in unit else value for name, value in start.items()}
    if type(kernel := start.get("kernel")) is RBF:
        start["kernel"] = RBF(gamma=kernel.gamma * unit.get("gamma", 1))
    suitable = dict(controls)
    for name, control in controls.items():
        if isinstance(control, Slider) and name in free:
            control = control.scaled(unit[name]) if name in unit else control
            if name == "C" and "kernel" in controls:  # Another kernel needs another C.
                usual = decade(unit.get("epsilon", 1))
                control = control.reaching(usual / 10).reaching(usual * 100)
            suitable[name] = control.reaching(given.get(name, start[name]))
    return suitable, start | dict(given)


def decade(value: float) -> float:
    """The nearest power of ten."""
    return float(f"1e{round(np.log10(value))}")


def round_number(value: float) -> float:
    """The nearest of 1, 2 and 5 times a power of ten."""
    power, step = divmod(round(3 * np.log10(value)), 3)
    return float(f"{(1, 2, 5)[step]}e{power}")
