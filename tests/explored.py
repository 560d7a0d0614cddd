"""What the tests of the explorers share."""

import json
from itertools import product

import numpy as np

from svmlearn import explorers
from svmlearn.explorers.controls import Choice
from svmlearn.explorers.editable import Editable

ALL = [getattr(explorers, name) for name in explorers.__all__]
EDITABLE = [kind for kind in ALL if issubclass(kind, Editable)]
SIDE = 10_000  # of a panel, in a frame's units


def frame_of(live):
    """What the browser gets. Its parser refuses NaN, so this one does too."""

    def refuse(constant):
        raise AssertionError(f"The frame holds {constant}.")

    return json.loads(live.canvas.frame, parse_constant=refuse)


def places(mark):
    return np.reshape(mark["at"], (-1, 2))


def corners(controls):
    """Every combination of the sliders' ends and the menus' entries."""
    ends = [
        control.positions()
        if isinstance(control, Choice)
        else np.take(control.positions(), [0, -1]).tolist()
        for control in controls.values()
    ]
    return [dict(zip(controls, corner, strict=True)) for corner in product(*ends)]


def set_controls(live, values):
    for name, value in values.items():
        live.inputs[name].value = value
    assert_sound(live)


def assert_sound(live):
    """There are words for the reader, and no marker has left its chart."""
    frame, words = frame_of(live), live.canvas.readout
    assert words
    for text in (words, *frame["notes"]):
        assert not {"nan", "inf", "nan%"} & set(text.replace(",", " ").replace(".", " ").split())
    assert not any(code in words for code in ("()", "`", "method=", "tol=", "_svm"))
    for panel in frame["panels"]:
        for mark in panel["marks"]:
            if mark["look"].get("linestyle") == "none":
                assert np.all(abs(places(mark) - SIDE / 2) <= SIDE / 2), (words, mark["look"])
