"""Descriptions of controls. They make widgets only on request, so figures can do without."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isfinite
from numbers import Real
from typing import Any, Self

import numpy as np

from svmlearn.errors import InputError
from svmlearn.lazy import Lazy

widgets = Lazy("ipywidgets")

LABEL = {"description_width": "initial"}


@dataclass(frozen=True)
class Slider:
    label: str
    low: float
    high: float
    start: float
    step: float = 0.01

    def positions(self) -> Sequence[Any]:
        """Every value that the control can take."""
        count = round((self.high - self.low) / self.step) + 1
        return np.linspace(self.low, self.high, count).round(8 - int(np.log10(self.step))).tolist()

    def check(self, value: Any) -> None:
        if not isinstance(value, Real) or not self.low <= float(value) <= self.high:
            raise InputError(f"This slider runs from {self.low:g} to {self.high:g}, not {value!r}.")

    def scaled(self, factor: float) -> Self:
        ends = {name: getattr(self, name) * factor for name in ("low", "high", "start")}
        return replace(self, **ends, step=self.step * factor)

    def reaching(self, value: Any) -> Self:
        """With a range that holds this value. One of the wrong sign is left for `check`."""
        if not isinstance(value, Real) or not isfinite(value) or float(value) < 0 <= self.low:
            return self
        return self._reaching(value)

    def _reaching(self, value: Any) -> Self:
        """The steps are stretched until the value is on one, or the browser would move it."""
        low, high = min(self.low, value), max(self.high, value)
        step = (
            (value - low) / np.ceil((value - low) / self.step - 1e-9) if value > low else self.step
        )
        high = low + step * np.ceil((high - low) / step - 1e-9)
        return replace(self, low=low, high=max(float(high), value), step=float(step))

    def widget(self, value: Any) -> Any:
        limits = {"min": self.low, "max": self.high, "step": self.step}
        return widgets.FloatSlider(value, readout_format=".4", **limits, **self._look())

    def _look(self) -> dict[str, Any]:
        layout = {"width": "auto", "flex": "1 1 200px", "max_width": "440px"}
        return {"description": self.label, "style": LABEL, "layout": layout}


@dataclass(frozen=True)
class LogSlider(Slider):
    step: float = 0.1  # in decades

    def positions(self) -> Sequence[Any]:
        count = round(np.log10(self.high / self.low) / self.step) + 1
        return np.geomspace(self.low, self.high, count).tolist()

    def scaled(self, factor: float) -> Self:
        return replace(super().scaled(factor), step=self.step)

    def _reaching(self, value: Any) -> Self:
        if value == 0:
            return self
        steps = np.log10([value / self.low, self.high / value]) / self.step
        down, up = 10 ** (self.step * np.ceil(steps - 1e-9).clip(0))
        return replace(self, low=float(value / down), high=float(value * up))

    def widget(self, value: Any) -> Any:
        limits = {"min": np.log10(self.low), "max": np.log10(self.high), "step": self.step}
        return widgets.FloatLogSlider(value, readout_format=".4", **limits, **self._look())


@dataclass(frozen=True)
class Counter(Slider):
    """A whole number. With `playable` it also gets buttons to step, play and rewind."""

    step: int = 1
    playable: bool = False

    def positions(self) -> Sequence[Any]:
        return range(int(self.low), int(self.high) + 1, self.step)

    def check(self, value: Any) -> None:
        super().check(value)
        if not isinstance(value, int | np.integer):
            raise InputError(f"This slider takes whole numbers, not {value!r}.")

    def _reaching(self, value: Any) -> Self:
        return replace(self, low=min(self.low, value), high=max(self.high, value))

    def widget(self, value: Any) -> Any:
        return widgets.IntSlider(value, self.low, self.high, self.step, **self._look())


@dataclass(frozen=True)
class Choice:
    label: str
    options: Sequence[Any]

    @property
    def start(self) -> Any:
        return self.options[0]

    def positions(self) -> Sequence[Any]:
        return self.options

    def check(self, value: Any) -> None:
        if value not in self.options:
            raise InputError(
                f"The choices are {', '.join(map(repr, self.options))}, not {value!r}."
            )

    def widget(self, value: Any) -> Any:
        look = {"description": self.label, "style": LABEL, "layout": {"width": "max-content"}}
        return widgets.Dropdown(options=list(self.options), value=value, **look)


Control = Slider | Choice


def hidden_first(control: Control) -> Control:
    """A menu of "shown" and "hidden" that starts at "hidden". Any other control is unchanged."""
    if isinstance(control, Choice) and list(control.options) == ["shown", "hidden"]:
        return Choice(control.label, ["hidden", "shown"])
    return control


def player(slider: Any) -> list[Any]:
    """Buttons that step a slider back and forth, and play or rewind it."""

    def stepper(icon: str, tooltip: str, by: int) -> Any:
        button = widgets.Button(icon=icon, tooltip=tooltip, layout={"width": "40px"})
        button.on_click(lambda _: setattr(slider, "value", slider.value + by))
        return button

    play = widgets.Play(
        slider.value, min=slider.min, max=slider.max, interval=450, show_repeat=False
    )
    # Linked in the browser, so that a slow frame cannot echo an old value back.
    widgets.jslink((play, "value"), (slider, "value"))
    return [stepper("step-backward", "Step back", -1), stepper("step-forward", "Step", 1), play]
