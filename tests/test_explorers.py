"""Every explorer, through its real widgets: no setting and no edit may raise."""

import re

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

import svmlearn as svm
from svmlearn import datasets, explorers
from svmlearn.errors import InputError
from svmlearn.explorers.heart import discriminant
from svmlearn.explorers.live import Live
from svmlearn.plots.roc import area_under
from tests.explored import (
    ALL,
    EDITABLE,
    SIDE,
    assert_sound,
    corners,
    frame_of,
    places,
    set_controls,
)
from tests.layout import assert_nothing_is_clipped_or_covered
from tests.problems import each

every_preset = pytest.mark.parametrize(
    ("kind", "preset"),
    [(kind, preset) for kind in ALL for preset in kind.presets],
    ids=lambda value: getattr(value, "__name__", None),
)
ARROWHEADS = {4: "left", 5: "right", 6: "up", 7: "down"}


def shown(live):
    return frame_of(live)["panels"], live.canvas.readout


def arrowheads(live, panel):
    markers = {mark["look"].get("marker") for mark in frame_of(live)["panels"][panel]["marks"]}
    return {ARROWHEADS[marker] for marker in markers & ARROWHEADS.keys()}


@pytest.mark.slow
@every_preset
def test_every_corner_and_random_settings_give_a_frame(kind, preset):
    live = Live(kind())
    live.presets.value = preset
    figure, _ = live.explorer.figure()
    figure.canvas.draw()
    assert_nothing_is_clipped_or_covered(figure)
    for corner in corners(kind.controls):
        set_controls(live, corner)
    rng = np.random.default_rng(0)
    positions = {name: control.positions() for name, control in kind.controls.items()}
    for _ in range(4):
        set_controls(live, {name: at[rng.integers(len(at))] for name, at in positions.items()})


@every_preset
def test_presets_sit_on_the_sliders_steps(kind, preset):
    """Otherwise the browser snaps the slider, and shows a value that the picture does not use."""
    for name, control in kind.controls.items():
        value = kind.presets[preset].get(name, control.start)
        assert pytest.approx(value) in list(control.positions()), name


@pytest.mark.slow
@every_preset
@pytest.mark.long
def test_a_control_is_enabled_if_it_changes_the_picture_and_reset_restores_it(kind, preset):
    live, bystander = Live(kind(preset)), kind(preset)
    first, untouched = shown(live), dict(bystander.values)
    assert live.presets.value == preset
    for name, control in kind.controls.items():
        widget = live.inputs[name]
        if name == "C" and "epsilon" in live.inputs:  # C matters only if a point leaves the tube.
            live.inputs["epsilon"].value = 0.01
        pictures = [shown(live)]
        for end in corners({name: control}):
            widget.value = end[name]
            pictures.append(shown(live))
            if end[name] != pytest.approx(bystander[name]):
                assert live.presets.value == f"{preset} (changed)"
        live.reset.click()
        assert (shown(live), live.presets.value) == (first, preset)
        assert widget.disabled == all(picture == pictures[0] for picture in pictures), name
    assert bystander.values == untouched
    assert live.presets.options == tuple(kind.presets)


@pytest.mark.slow
@each("kind", EDITABLE)
def test_removing_every_point_is_explained_and_can_be_undone(kind):
    live = Live(kind())
    first, points, readouts = shown(live), live.explorer.points, []
    count = len(points.places)
    for _ in range(count):
        live.receive("remove", row=int(points.labels.argmax()))
        readouts.append(live.canvas.readout)
        assert_sound(live)
    assert len(live.explorer.X) == 0
    assert readouts[-1].startswith("There must be a point")
    assert readouts[-2].startswith("There must be a point of each class") == points.labelled

    for index, share in enumerate((0.3, 0.7)):
        live.label.index = index
        live.receive("add", at=[share, share])
    assert frame_of(live)["handles"] == [3000, 3000, 7000, 7000]
    assert not live.canvas.readout.startswith("There must be")
    for _ in range(count + 2):
        assert live.presets.value.endswith("(changed)")
        live.receive("undo")
    assert shown(live) == first and live.presets.value == live.explorer.preset


@pytest.mark.slow
@each("kind", EDITABLE)
def test_a_point_can_be_dragged_anywhere_even_onto_another(kind):
    live = Live(kind())
    before, handles = live.explorer.X, np.reshape(frame_of(live)["handles"], (-1, 2)) / SIDE
    for step, target in enumerate((handles[1], handles[-1], [0, 1], [1, 0], [0, 0], [9, 9])):
        live.receive("move", row=0, at=target, fresh=step == 0)
        assert_sound(live)
    assert live.explorer.X[0, 0] == pytest.approx(live.explorer.figure()[0].axes[0].get_xlim()[1])
    live.receive("undo")
    assert np.array_equal(live.explorer.X, before)


def test_undo_brings_back_the_points_that_reset_or_clear_took_away():
    live = Live(explorers.SoftMargin())
    live.receive("add", at=[0.1, 0.9])
    live.inputs["C"].value = 10
    edited = shown(live)
    for loss in (live.reset.click, lambda: live.receive("clear")):
        loss()
        assert shown(live) != edited
        live.receive("undo")
        assert shown(live) == edited and live.inputs["C"].value == 10


def test_a_point_past_the_limit_is_refused_in_words():
    live = Live(explorers.SoftMargin())
    live.explorer.points.most = 40
    live.receive("add", at=[0.5, 0.5])
    assert live.canvas.readout.startswith("There is room for only 40 points.")
    assert len(live.explorer.X) == 40


def test_a_sample_has_its_values_and_its_place_in_both_panels():
    live = Live(explorers.SoftMargin())
    X, y, frame = live.explorer.X, live.explorer.y, frame_of(live)
    peer = SVC(kernel="linear", C=1, tol=1e-10).fit(X, y)
    alpha, margins = np.zeros(len(X)), y * peer.decision_function(X)
    alpha[peer.support_] = abs(peer.dual_coef_[0])
    for row, note in enumerate(frame["notes"]):
        number, a, slack, status = re.fullmatch(
            r"Row (\d+), y = .1: α = (.*), slack ξ = (.*), (.*)", note
        ).groups()
        expected = [row, alpha[row], max(0, 1 - margins[row])]
        assert [int(number), float(a), float(slack)] == pytest.approx(expected, rel=5e-3, abs=1e-5)
        assert status.startswith({0: "not a", 1: "bounded"}.get(alpha[row], "free"))
    for panel, across in zip(frame["panels"], (X[:, 0], margins), strict=True):
        drawn = {
            row: x
            for mark in panel["marks"]
            for row, (x, _) in zip(mark["rows"] or [], places(mark), strict=False)
        }
        assert sorted(drawn) == list(range(len(X)))
        ticks = [float(tick.replace("−", "-")) for tick in panel["x"]["ticks"]]
        expected = np.polyval(np.polyfit(ticks, panel["x"]["at"], 1), across)
        inside = np.flatnonzero(abs(expected - SIDE / 2) < SIDE / 2)
        assert [drawn[row] for row in inside] == pytest.approx(expected[inside], abs=2)


def test_a_far_point_is_pointed_to_from_the_edge_of_the_loss_panel():
    live = Live(explorers.EpsilonTube())
    assert arrowheads(live, 1) == set()
    live.receive("move", row=0, at=[0.02, 1])
    assert len(arrowheads(live, 1)) == 1
    assert any(0 in (mark["rows"] or []) for mark in frame_of(live)["panels"][1]["marks"])


def test_margins_that_have_left_the_chart_are_pointed_to():
    live = Live(explorers.SoftMargin())
    assert arrowheads(live, 0) == set()
    live.inputs["C"].value = 0.001
    assert len(arrowheads(live, 0)) == 2


@pytest.mark.parametrize(
    ("explorer", "reason"),
    [
        (explorers.NuBounds("20% positive, linear", nu=0.9), "too large"),
        (explorers.ReducedHulls(nu=0.1), "hulls"),
        (explorers.MaximalMargin("Hulls that meet"), "hulls"),
    ],
)
def test_where_there_is_no_solution_the_picture_says_why(explorer, reason):
    figure, readout = explorer.figure()
    assert reason in readout
    written = [" ".join(text.get_text().split()) for ax in figure.axes for text in ax.texts]
    assert any(readout.startswith(words) for words in written)
    assert_sound(Live(explorer))


def test_smo_can_be_stepped_both_ways():
    live = Live(explorers.SMOSteps(step=3))
    _, back, forward, *_ = live.widget.children[1].children
    for button, step in ((forward, 4), (back, 3), (back, 2)):
        button.click()
        assert live.canvas.readout.startswith(f"Step {step}:")


def test_the_smo_explorers_show_what_their_lesson_says():
    live = Live(explorers.SMOSteps())
    y, (ninth, tenth) = live.explorer.problem.y, live.explorer.steps["second order"][8:10]
    assert (y[ninth.i] * y[ninth.j], y[tenth.i] * y[tenth.j]) == (1, -1)
    assert "30 SMO steps leave 1.3e-02" in explorers.Zigzag().figure()[1]
    for steps, zigzag in (
        (30, explorers.Zigzag(narrowness=10)),
        (9, explorers.Zigzag("Flat along one pair")),
    ):
        assert float(re.match(rf"{steps} SMO steps leave (\S+)", zigzag.figure()[1])[1]) < 1e-12


@each("preset", explorers.SMOSteps.presets)
def test_smo_ends_at_the_optimum_under_every_rule(preset):
    live = Live(explorers.SMOSteps(preset))
    slider, _, _, play, rules = live.widget.children[1].children
    for rule in rules.options:
        rules.value = rule
        slider.value = slider.max - 1
        assert "optimum" not in live.canvas.readout
        slider.value = play.max
        assert "this is the optimum" in live.canvas.readout
        alpha = [float(re.search("α = (.*?),", note)[1]) for note in frame_of(live)["notes"]]
        assert alpha == pytest.approx(live.explorer.fit.alpha, rel=0.01, abs=1e-3)


def test_the_bumps_slider_ends_at_the_last_bump_and_remembers_its_value():
    live = Live(explorers.BasisFunctions(bumps=7))
    bumps, epsilon = live.inputs["bumps"], live.inputs["epsilon"]
    assert bumps.max == len(live.explorer.fit.support) > 7
    narrow, epsilon.value = epsilon.value, epsilon.max
    assert bumps.value == bumps.max == len(live.explorer.fit.support) < 7
    epsilon.value = narrow
    assert bumps.value == 7
    assert live.canvas.readout.startswith("7 of the")


def test_another_roc_view_keeps_the_other_controls():
    live = Live(explorers.HeartROC(threshold=0.5))
    menu = next(control for name, control in live.inputs.items() if name != "threshold")
    menu.index = 2
    live.presets.index = 2
    assert live.explorer.preset == list(explorers.HeartROC.presets)[1]
    assert (live.inputs["threshold"].value, menu.index) == (0.5, 2)
    assert "The AUC is 0." in live.canvas.readout


def test_the_roc_explorers_own_lda_and_auc_are_those_of_scikit_learn():
    X, y = datasets.heart()[:2]
    w, b = discriminant(X, y)
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).decision_function(X)
    assert X @ w + b == pytest.approx(peer, abs=1e-7)
    assert area_under(peer.round(), y) == pytest.approx(roc_auc_score(y, peer.round()))


@pytest.mark.parametrize(("noise", "C"), [(0, 1), (0.8, 0.1), (1.5, 10)])
def test_the_preferences_that_are_drawn_are_those_of_the_ranking_svm(noise, C):
    live = Live(explorers.Preferences(noise=noise, C=C))
    X, grades = live.explorer.X, live.explorer.y
    scores = [float(note.split()[-1]) for note in frame_of(live)["notes"][: len(X)]]
    assert scores == pytest.approx(X @ svm.ranking_svm(X, grades, C=C).w, rel=6e-3)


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


@pytest.mark.parametrize(
    ("kind", "menu"),
    [
        (explorers.MaximalMargin, "hulls"),
        (explorers.Shattering, "curve"),
        (explorers.MarginBound, "curves"),
        (explorers.OneVariableDual, "curve"),
        (explorers.NuBounds, "curves"),
        (explorers.NuTube, "fractions"),
    ],
)
def test_an_answer_is_hidden_only_on_request_and_stays_hidden_after_reset(kind, menu):
    asking = kind(hide_answer=True)
    asking.choose(asking.preset)
    assert (asking[menu], kind()[menu]) == ("hidden", "shown")


@pytest.mark.parametrize("kind", [kind for kind in ALL if kind.renamed])
def test_a_released_name_still_chooses_its_preset_or_menu_entry(kind):
    for old, new in kind.renamed.items():
        menus = [name for name, each in kind.controls.items() if new in each.positions()]
        assert new in kind.presets or menus
        assert new not in kind.presets or kind(old).preset == new
        assert all(kind(**{menu: old})[menu] == new for menu in menus)
