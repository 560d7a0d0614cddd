"""Every explorer, through its real widgets: no setting and no edit may raise."""

import io
from itertools import product

import numpy as np
import pytest
from PIL import Image

from svmlearn import explorers
from svmlearn.errors import InputError
from svmlearn.explorers.controls import Choice
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.live import Live
from tests.layout import assert_nothing_is_clipped_or_covered
from tests.problems import each

ALL = [getattr(explorers, name) for name in explorers.__all__]
EDITABLE = [kind for kind in ALL if issubclass(kind, Editable)]
every_preset = pytest.mark.parametrize(
    ("kind", "preset"),
    [(kind, preset) for kind in ALL for preset in kind.presets],
    ids=lambda value: getattr(value, "__name__", None),
)


def set_controls(live, values):
    for name, value in values.items():
        live.inputs[name].value = value
    assert live.canvas.readout
    assert not {"nan", "inf"} & set(live.canvas.readout.replace(",", " ").split())
    assert Image.open(io.BytesIO(live.canvas.png)).size == (900, 370)


def point_at(live, kind, place):
    figure = live.blitter.figure
    pixel = live.blitter.axes[0].transData.transform(place)
    live.pointer(kind, *figure.transFigure.inverted().transform(pixel))


@pytest.mark.slow
@every_preset
def test_every_corner_and_random_settings_give_a_frame(kind, preset):
    live = Live(kind())
    live.presets.value = preset
    assert_nothing_is_clipped_or_covered(live.blitter.figure)
    positions = {name: control.positions() for name, control in kind.controls.items()}
    ends = [
        choices if isinstance(kind.controls[name], Choice) else (choices[0], choices[-1])
        for name, choices in positions.items()
    ]
    for corner in product(*ends):
        set_controls(live, dict(zip(positions, corner, strict=True)))
    rng = np.random.default_rng(0)
    for _ in range(4):
        set_controls(live, {name: at[rng.integers(len(at))] for name, at in positions.items()})


@every_preset
def test_presets_sit_on_the_sliders_steps(kind, preset):
    """Otherwise the browser snaps the slider, and shows a value that the picture does not use."""
    for name, control in kind.controls.items():
        value = kind.presets[preset].get(name, control.start)
        assert pytest.approx(value) in list(control.positions()), name


@pytest.mark.slow
@each("kind", ALL)
def test_a_control_changes_the_picture_and_reset_restores_it(kind):
    live, bystander = Live(kind()), kind()
    first, untouched = (live.canvas.png, live.canvas.readout), dict(bystander.values)
    name, control = next(iter(kind.controls.items()))
    live.inputs[name].value = next(
        end for end in (control.positions()[-1], control.positions()[0]) if end != bystander[name]
    )
    assert live.canvas.png != first[0]
    assert bystander.values == untouched
    live.reset.click()
    assert (live.canvas.png, live.canvas.readout) == first


@pytest.mark.slow
@each("kind", EDITABLE)
def test_removing_every_point_is_explained_and_can_be_undone(kind):
    live = Live(kind())
    points, readouts = live.explorer.points, []
    for _ in range(len(points.places)):
        point_at(live, "remove", points.places[points.labels.argmax()])
        readouts.append(live.canvas.readout)
    assert len(points.places) == 0
    assert readouts[-1].startswith("There must be a point")
    assert readouts[-2].startswith("There must be a point of each class") == points.labelled

    corner, opposite = np.transpose(
        [live.blitter.axes[0].get_xlim(), live.blitter.axes[0].get_ylim()]
    )
    for index, share in enumerate((0.3, 0.7)):
        live.label.index = index
        point_at(live, "down", corner + share * (opposite - corner))
    assert len(points.places) == 2
    assert not live.canvas.readout.startswith("There must be")


@pytest.mark.slow
@each("kind", EDITABLE)
def test_a_point_can_be_dragged_anywhere_even_onto_another(kind):
    live = Live(kind())
    points, before = live.explorer.points, live.canvas.png
    point_at(live, "down", points.places[0])
    for target in (points.places[1].copy(), points.places[-1].copy(), [99, 99]):
        point_at(live, "move", target)
    ax = live.blitter.axes[0]
    assert points.places[0] == pytest.approx([ax.get_xlim()[1], ax.get_ylim()[1]])
    assert live.canvas.png != before
    point_at(live, "up", [0, 0])
    point_at(live, "move", [0, 0])
    assert points.places[0, 0] == ax.get_xlim()[1]


def test_where_there_is_no_solution_the_picture_says_why():
    figure, readout = explorers.NuBounds("20% positive, linear", nu=0.9).figure()
    assert "the largest is 0.4" in readout
    assert any("too large" in text.get_text() for text in figure.axes[0].texts)


def test_smo_can_be_stepped_both_ways():
    live = Live(explorers.SMOSteps(step=3))
    _, back, forward, play, _ = live.widget.children[1].children
    for button, step in ((forward, 4), (back, 3), (back, 2)):
        button.click()
        assert live.canvas.readout.startswith(f"Step {step}:")
    assert play.max == live.inputs["step"].max


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"preset": "?"}, "The presets are"),
        ({"c": 1}, "controls are C"),
        ({"C": 0}, "0.001 to 1000"),
    ],
)
def test_a_wrong_argument_lists_the_right_ones(arguments, message):
    with pytest.raises(InputError, match=message):
        explorers.SoftMargin(**arguments)
