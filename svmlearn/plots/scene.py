"""A picture as data. `artists.py` draws a scene with Matplotlib, and a browser paints it live."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from svmlearn.arrays import Indices, Matrix
from svmlearn.plots.axis import Axis

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Look = Mapping[str, Any]  # Matplotlib's names for colours, widths and markers
Chart: TypeAlias = "Panel | Axes"  # what marks can be drawn on


@dataclass(frozen=True, eq=False)
class Mark:
    """A "line" (with or without markers), "area", "text", "image" or "notice"."""

    kind: str
    points: Matrix  # in the data's coordinates; a row of NaN starts a new stroke or outline
    look: Look
    rows: Indices | None = None  # the sample that each point stands for
    content: Any = None  # a text's words, or an image's values


class Panel:
    """One chart of a scene. Its methods are named like those of Matplotlib's axes."""

    def __init__(self, scene: "Scene", width: float) -> None:
        self.scene, self.width = scene, width
        self.x, self.y, self.title, self.aspect = Axis(), Axis(), "", "auto"
        self.marks: list[Mark] = []

    def set(self, **properties: Any) -> None:
        """`title`, `aspect`, or a field of an axis, as in `xlim` and `ylabel`."""
        for name, value in properties.items():
            owner = {"x": self.x, "y": self.y}.get(name[0], self)
            attribute = name if owner is self else name[1:]
            if not hasattr(owner, attribute):
                raise AttributeError(f"A panel has no {name} to set.")
            setattr(owner, attribute, value)

    def get_xlim(self) -> tuple[float, float]:
        return self.x.lim

    def get_ylim(self) -> tuple[float, float]:
        return self.y.lim


@dataclass
class Scene:
    """Panels side by side, over one legend."""

    panels: list[Panel] = field(default_factory=list)
    legend: Mapping[str, Look] = field(default_factory=dict)
    notes: Callable[[], list[str]] = list  # what to say of each sample when it is pointed at

    @classmethod
    def blank(cls, widths: Sequence[float]) -> "Scene":
        scene = cls()
        scene.panels = [Panel(scene, width) for width in widths]
        return scene

    def copy(self) -> "Scene":
        """A scene to draw more marks on, leaving this one as it is."""
        twin = Scene([*map(copy, self.panels)], self.legend, self.notes)
        for panel in twin.panels:
            panel.scene, panel.marks = twin, list(panel.marks)
        return twin
