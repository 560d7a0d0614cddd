"""Explorers that solve with cvxpy, which a browser lacks. All their frames are made in advance."""

import json
from itertools import product
from pathlib import Path
from typing import Any

from svmlearn.explorers.base import Explorer
from svmlearn.explorers.interaction import Interaction
from svmlearn.explorers.view import View
from tools.live.session import position_of

RECORDED = ("FeatureSelection", "ManyClasses")


def file_of(name: str) -> Path:
    """Where the worker finds a recording. The build adds it to the worker's files."""
    return Path(__file__).with_name(f"{name}.json")


def record(kind: type[Explorer]) -> str:
    """The frame and the read-out of every state, as JSON."""
    frames = {}
    for preset in kind.presets:
        interaction = Interaction(view := kind(preset))
        for values in product(*(control.positions() for control in kind.controls.values())):
            view.values.update(zip(kind.controls, values, strict=True))
            frames[_key(view)] = interaction.frame()
    return json.dumps(frames, separators=(",", ":"))


class Replay(Interaction):
    """The explorer's controls and presets work as ever, but it computes nothing."""

    def __init__(self, kind: type[Explorer], **options: Any) -> None:
        idle = type(kind.__name__, (kind,), {"prepare": View.prepare, "__doc__": kind.__doc__})
        super().__init__(idle(**options))
        self.recording = json.loads(file_of(kind.__name__).read_text(encoding="utf-8"))

    def frame(self) -> tuple[dict[str, Any], str]:
        frame, readout = self.recording[_key(self.view)]
        return frame, readout


def _key(view: View) -> str:
    positions = [position_of(control, view[name]) for name, control in view.controls.items()]
    return f"{view.preset} {positions}"
