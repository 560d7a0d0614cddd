"""The part of an explorer that needs no screen: its state, and the picture of that state."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from svmlearn.errors import InputError, SVMError
from svmlearn.explorers.controls import Control
from svmlearn.models.fitting import collected_doubts
from svmlearn.plots import marks
from svmlearn.plots.scene import Scene

DRAWING = ("arrange", "draw", "draw_without_fit", "draw_or_explain")
_only_marks: set[Any] = set()  # the drawing methods that can do without Matplotlib's axes


class View(ABC):
    """A subclass lists its `controls` and `presets`, puts what no slider changes into `arrange`,
    and the rest into `draw`. Its docstring's first paragraph is the picture's alt text.

    These get Matplotlib's axes, and each frame is sent as a picture. With `scenes=True` among its
    bases, a class promises to use only `plots.marks` and `ax.set`. It then gets the panels of a
    scene, which the browser paints.
    """

    controls: Mapping[str, Control]
    presets: Mapping[str, Mapping[str, Any]]  # may also hold keys that have no control
    panels: ClassVar[tuple[float, ...]] = (1.15, 1)
    message_panel: ClassVar[int] = 0  # where "no solution" is written
    rearranged_by: ClassVar[tuple[str, ...]] = ()  # the controls that `arrange` reads
    renamed: ClassVar[Mapping[str, str]] = {}  # released names of presets and menu entries
    _backdrop_in_doubt = False

    def __init_subclass__(cls, scenes: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        if scenes:
            _only_marks.update(getattr(cls, name) for name in DRAWING)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def current_name(self, name: Any) -> Any:
        """What a preset or a menu entry is called now."""
        is_old = isinstance(name, str) and name not in self.presets  # A subclass may still use it.
        return self.renamed.get(name, name) if is_old else name

    def preset_values(self, preset: str) -> dict[str, Any]:
        preset = self.current_name(preset)
        if preset not in self.presets:
            raise InputError(
                f"The presets are {', '.join(map(repr, self.presets))}, not {preset!r}."
            )
        starts = {name: control.start for name, control in self.controls.items()}
        return starts | {n: self.current_name(value) for n, value in self.presets[preset].items()}

    def choose(self, preset: str) -> None:
        """Go to a preset, dropping every change made since."""
        self.values, self.preset = self.preset_values(preset), self.current_name(preset)
        with collected_doubts() as uncertified:
            self.prepare()
        self._backdrop_in_doubt = bool(uncertified)

    def prepare(self) -> None:  # noqa: B027
        """Compute what belongs to the preset, such as its data."""

    @abstractmethod
    def arrange(self, *axes: Any) -> None:
        """Set limits and labels, and draw what stays put while the sliders move."""

    @abstractmethod
    def draw(self, *axes: Any) -> str:
        """Draw the current state and return its read-out. An SVMError is shown on the picture."""

    def draw_without_fit(self, *axes: Any) -> None:  # noqa: B027
        """Draw what can still be shown when there is no solution."""

    def unused_controls(self) -> set[str]:
        """The controls that would change nothing just now. They are disabled."""
        return set()

    def slider_ends(self) -> dict[str, int]:
        """The sliders that stop early in the state that was last drawn, and where."""
        return {}

    @property
    def alt(self) -> str:
        return " ".join((self.__doc__ or "").partition("\n\n")[0].split())

    @property
    def draws_scenes(self) -> bool:
        """False as soon as a subclass draws in a way of its own, without the promise."""
        methods = (getattr(getattr(self, name), "__func__", None) for name in DRAWING)
        return _only_marks.issuperset(methods)

    def draw_or_explain(self, axes: list[Any]) -> str:
        """`draw`, with errors written on the picture and our warnings added to the read-out."""
        with collected_doubts() as uncertified:
            try:
                readout = self.draw(*axes)
            except SVMError as error:
                self.draw_without_fit(*axes)
                # The cause goes on the picture; the read-out has room for the whole reason.
                cause = error.reason.partition(":")[0].partition(". ")[0].rstrip(".")
                marks.notice(axes[self.message_panel], textwrap.fill(cause, 30))
                return error.reason
        if uncertified:
            return f"{readout} (Too extreme to certify in float64.)"
        return (
            readout + " (Some fits in the background are not certified.)" * self._backdrop_in_doubt
        )

    def arranged_scene(self) -> Scene:
        """The scene without what `draw` adds."""
        scene = Scene.blank(self.panels)
        with collected_doubts() as uncertified:
            self.arrange(*scene.panels)
        self._backdrop_in_doubt |= bool(uncertified)
        return scene
