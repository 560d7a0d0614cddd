"""An explorer is its controls, a model call and a view. This file joins the three."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from svmlearn.errors import InputError, SVMError
from svmlearn.explorers.controls import Control
from svmlearn.explorers.live import Live
from svmlearn.models.fitting import doubts
from svmlearn.plots.picture import mime_bundle, pixels
from svmlearn.plots.style import HEIGHT, ORANGE, WIDTH, new_figure, style

STILL_CAPTION = "A still picture: run this cell for the sliders."


class Explorer(ABC):
    """`Explorer("a preset", C=10)` as a cell's last line shows it; both arguments are optional.

    A subclass lists its `controls` and `presets`, puts what no slider changes into `arrange`, and
    the rest into `draw`. Its docstring's first paragraph is the picture's alt text.
    """

    controls: ClassVar[Mapping[str, Control]]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]]  # may also hold keys that have no control
    panels: ClassVar[tuple[float, ...]] = (1.15, 1)
    message_panel: ClassVar[int] = 0  # where "no solution" is written
    rearranged_by: ClassVar[tuple[str, ...]] = ()  # the controls that `arrange` reads

    def __init__(self, preset: str | None = None, **values: Any) -> None:
        self.choose(next(iter(self.presets)) if preset is None else preset)
        for name, value in values.items():
            if name not in self.controls:
                raise InputError(f"The controls are {', '.join(self.controls)}, not {name}.")
            self.controls[name].check(value)
        self.values |= values

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def choose(self, preset: str) -> None:
        """Go to a preset, dropping every change made since."""
        if preset not in self.presets:
            raise InputError(
                f"The presets are {', '.join(map(repr, self.presets))}, not {preset!r}."
            )
        self.preset = preset
        self.values = {name: control.start for name, control in self.controls.items()}
        self.values |= self.presets[preset]
        self.prepare()

    def prepare(self) -> None:  # noqa: B027
        """Compute what belongs to the preset, such as its data."""

    @abstractmethod
    def arrange(self, *axes: Axes) -> None:
        """Set limits and labels, and draw what stays put while the sliders move."""

    @abstractmethod
    def draw(self, *axes: Axes) -> str:
        """Draw the current state and return its read-out. An SVMError is shown on the picture."""

    def draw_without_fit(self, *axes: Axes) -> None:  # noqa: B027
        """Draw what can still be shown when there is no solution."""

    @property
    def alt(self) -> str:
        return " ".join((self.__doc__ or "").partition("\n\n")[0].split())

    def draw_or_explain(self, axes: list[Axes]) -> str:
        """`draw`, with errors written on the picture and our warnings added to the read-out."""
        uncertified: list[str] = []
        collecting = doubts.set(uncertified)
        try:
            readout = self.draw(*axes)
        except SVMError as error:
            self.draw_without_fit(*axes)
            _explain(axes[self.message_panel], str(error))
            return str(error)
        finally:
            doubts.reset(collecting)
        return readout + (" (Too extreme to certify in float64.)" if uncertified else "")

    def figure(self, projector: bool = False) -> tuple[Figure, str]:
        """The current state as an ordinary Matplotlib figure, and its read-out."""
        with style(projector):
            size = (WIDTH * 1.2, HEIGHT * 1.35) if projector else (WIDTH, HEIGHT)
            figure, axes = new_figure(self.panels, size)
            self.arrange(*axes)
            return figure, self.draw_or_explain(axes)

    def _ipython_display_(self) -> None:
        # Two outputs: in a single one, a notebook reopened without its kernel would show neither.
        live = Live(self)
        display(live.widget)
        caption = f"{live.canvas.readout} {STILL_CAPTION}"
        display(mime_bundle(pixels(live.blitter.figure), self.alt, caption), raw=True)


def _explain(ax: Axes, message: str) -> None:
    """The cause goes on the picture; the read-out has room for the whole message."""
    cause = textwrap.fill(message.partition(":")[0].partition(". ")[0].rstrip("."), 30)
    box = {"facecolor": "white", "edgecolor": ORANGE, "alpha": 0.92, "boxstyle": "round"}
    place: dict[str, Any] = {"ha": "center", "va": "top", "transform": ax.transAxes, "zorder": 9}
    ax.text(0.5, 0.96, cause, size="small", bbox=box, parse_math=False, **place)
