"""An explorer is its controls, a model call and a view. This file joins the three."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.explorers import suiting
from svmlearn.explorers.controls import Choice, hidden_first
from svmlearn.explorers.own_data import Drawable, OwnData
from svmlearn.explorers.view import View
from svmlearn.kernels import LINEAR, Kernel
from svmlearn.lazy import Lazy
from svmlearn.plots import notes, plane, tube
from svmlearn.plots.picture import mime_bundle, pixels
from svmlearn.plots.scene import Chart, Look
from svmlearn.plots.style import HEIGHT, WIDTH, new_figure, style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# An explorer's model call and its scene need neither Jupyter nor Matplotlib.
live, artists = Lazy("svmlearn.explorers.live"), Lazy("svmlearn.plots.artists")

STILL_CAPTION = (
    "This is a still picture. For the sliders, run the notebook's first code cell, then this cell."
)
OWN = ("X", "y", "kernel")
YOUR_KERNEL = "your kernel"
MOST_UNEQUAL = 8  # Columns whose ranges differ more than this do not share a scale.


class _Current:
    """Like a property, but an explorer may also store an attribute of this name."""

    def __init__(self, find: Callable[[Any], Any]) -> None:
        self.find = find

    def __get__(self, explorer: Any, _: Any) -> Any:
        return self if explorer is None else self.find(explorer)


class Explorer(View):
    """`Explorer("a preset", C=10)` as a cell's last line shows it; both arguments are optional.

    `X=`, `y=` and `kernel=` replace the preset's, if the class says what is `drawable`. The
    attributes `X`, `y` and `fit` give the current state back. With `hide_answer`, a menu that
    shows or hides a part of the picture starts at "hidden", so that a class can predict it.
    """

    drawable: ClassVar[Drawable | None] = None
    kernel_sliders: ClassVar[Mapping[str, str]] = {}  # the kernel's parameter that each one sets
    own_data: OwnData | None = None
    own_kernel: Kernel | None = None
    own_units: Mapping[str, float] = {}  # how far the user's data rescale each quantity

    X: Any = _Current(lambda explorer: explorer.current_data()[0])
    y: Any = _Current(lambda explorer: explorer.current_data()[1])
    fit: Any = _Current(lambda explorer: explorer.current_fit())

    def __init__(
        self, preset: str | None = None, *, hide_answer: bool = False, **values: Any
    ) -> None:
        if hide_answer:
            self.controls = {name: hidden_first(each) for name, each in self.controls.items()}
        preset = next(iter(self.presets)) if preset is None else preset
        values = {name: self.current_name(value) for name, value in values.items()}
        own = {name: values.pop(name) for name in OWN if self._is_own(name, values)}
        if any(value is not None for value in own.values()):
            preset = self._adopt(preset, values, **own)
        for name, value in values.items():
            if name not in self.controls:
                refusal = " This explorer takes no data or kernel of your own." * (name in OWN)
                raise InputError(
                    f"The controls are {', '.join(self.controls)}, not {name}.{refusal}"
                )
            self.controls[name].check(value)
        self.choose(preset)
        self.values |= values

    def current_data(self) -> tuple[Any, Any]:
        """(X, y) with the user's own labels, where `prepare` does not store them."""
        raise AttributeError(f"{type(self).__name__} has no data.")

    def current_fit(self) -> Any:
        """The model call."""
        raise AttributeError(f"{type(self).__name__} has no fit.")

    def preset_kernel(self) -> Kernel:
        """The kernel, unless the user has given one."""
        return kernel if isinstance(kernel := self.values.get("kernel"), Kernel) else LINEAR

    def current_kernel(self) -> Kernel:
        chosen = "kernel" not in self.controls or self["kernel"] == YOUR_KERNEL
        if self.own_kernel is None or not chosen:
            return self.preset_kernel()
        sliders = suiting.sliders_of(self.own_kernel, self.kernel_sliders)
        return suiting.tuned(self.own_kernel, {field: self[s] for s, field in sliders.items()})

    def unused_controls(self) -> set[str]:
        if not self.kernel_sliders:
            return set()
        # As it was given, because the sliders may ask for one that cannot be built.
        kernel = self.own_kernel if "kernel" not in self.controls else None
        used = suiting.sliders_of(kernel or self.current_kernel(), self.kernel_sliders)
        return self.kernel_sliders.keys() - used

    def suit(self, own: OwnData) -> dict[str, float]:
        """The factors by which sliders follow the user's data. It may also replace `controls`."""
        return suiting.units(own, self.current_kernel())

    def unit_of(self, name: str) -> float:
        return self.own_units.get(name, 1)

    def coded(self, y: Any) -> Vector:
        """The user's labels as the presets have them: ±1, or 0, 1, 2, … for several classes."""
        return y if self.own_data is None else self.own_data.coded(y)

    def class_legend(self, always: bool = True) -> dict[str, Look]:
        """The user's labels. Without any, "y = ±1", or nothing where the legend is full."""
        looks = plane.class_legend()
        if self.own_data is None or self.own_data.names == ["-1", "1"]:
            return looks if always or self.own_data else {}
        negative, positive = self.own_data.names
        return dict(zip([f"{positive} (+1)", f"{negative} (−1)"], looks.values(), strict=True))

    def frame_plane(self, ax: Chart, X: Matrix, **options: Any) -> None:
        """`plane.frame`, with the names and the proportions of the user's columns."""
        plane.frame(ax, X, **options)
        if self.own_data is None:
            return
        ax.set(**self.own_data.axis_labels)
        spans = np.ptp(X, axis=0)
        if 0 < MOST_UNEQUAL * spans.min() < spans.max():
            across, up = np.transpose([X.min(axis=0) - spans / 10, X.max(axis=0) + spans / 10])
            ax.set(xlim=tuple(across), ylim=tuple(up), aspect="auto")

    def frame_tube(self, ax: Chart, X: Matrix, y: Vector, **options: Any) -> None:
        """`tube.frame`, with the names of the user's columns."""
        tube.frame(ax, X, y, **options)
        if self.own_data is not None:
            ax.set(**self.own_data.axis_labels)

    def draw_plain_samples(self, ax: Chart, X: Matrix, y: Any, solid: bool = True) -> None:
        """Two classes without a fit."""
        plane.draw_samples(ax, X, self.coded(y), solid)
        notes.attach(ax, np.asarray(y).tolist())

    def figure(self, projector: bool = False) -> tuple["Figure", str]:
        """The current state as an ordinary Matplotlib figure, and its read-out."""
        with style(projector):
            size = (WIDTH * 1.2, HEIGHT * 1.35) if projector else (WIDTH, HEIGHT)
            if self.draws_scenes:
                scene = self.arranged_scene()
                readout = self.draw_or_explain(scene.panels)
                return artists.figure_of(scene, size), readout
            figure, axes = new_figure(self.panels, size)
            self.arrange(*axes)
            return figure, self.draw_or_explain(axes)

    def _ipython_display_(self) -> None:
        shown = live.Live(self)
        if (figure := shown.interaction.frames.figure) is None:
            figure = self.figure()[0]
            figure.canvas.draw()
        caption = f"{shown.canvas.readout} {STILL_CAPTION}"
        shown.display(mime_bundle(pixels(figure), self.alt, caption))

    def _is_own(self, name: str, values: Mapping[str, Any]) -> bool:
        """A control of the same name comes first."""
        if name not in values or self.drawable is None:
            return False
        control = self.controls.get(name)
        return control is None or (
            callable(values[name]) and values[name] not in control.positions()
        )

    def _adopt(
        self, preset: str, given: dict[str, Any], X: Any = None, y: Any = None, kernel: Any = None
    ) -> str:
        """Replace the presets by one with the user's data and kernel, and the controls to suit."""
        assert self.drawable is not None
        name, self.values = type(self).__name__, self.preset_values(preset)
        if X is not None or y is not None:
            self.own_data = self.values["data"] = self.drawable.read(name, X, y)
        if kernel is not None:
            self.own_kernel = self.drawable.read_kernel(name, kernel, self.own_data)
            sliders = suiting.sliders_of(self.own_kernel, self.kernel_sliders)
            given |= {s: given.get(s, getattr(self.own_kernel, f)) for s, f in sliders.items()}
            self.values |= {slider: getattr(self.own_kernel, f) for slider, f in sliders.items()}
            if (menu := self.controls.get("kernel")) is not None:
                menu = Choice(menu.label, [YOUR_KERNEL, *menu.positions()])
                self.controls = {**self.controls, "kernel": menu}
                self.values["kernel"] = YOUR_KERNEL
        if self.own_data is not None:
            self.own_units, dropped = self.suit(self.own_data), self.drawable.generators
            self.controls = {n: c for n, c in self.controls.items() if n not in dropped}
        title = "Your kernel" if self.own_data is None else "Your data"
        free = {"C", *self.own_units, *self.kernel_sliders}
        self.controls, start = suiting.suited(
            self.controls, self.values, self.own_units, given, free
        )
        self.presets = {title: start}
        return title
