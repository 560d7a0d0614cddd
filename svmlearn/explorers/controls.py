"""Descriptions of controls. They make widgets only on request, so figures can do without."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import ipywidgets as widgets
import numpy as np

from svmlearn.errors import InputError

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
        return np.linspace(self.low, self.high, count).round(10).tolist()

    def check(self, value: Any) -> None:
        if not isinstance(value, Real) or not self.low <= float(value) <= self.high:
            raise InputError(f"This slider runs from {self.low:g} to {self.high:g}, not {value!r}.")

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
