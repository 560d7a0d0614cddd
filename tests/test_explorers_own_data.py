"""Explorers given a user's X, y and kernel, and explorers that a user wrote."""

import io
from base64 import b64decode

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.svm import SVC

import svmlearn as svm
from svmlearn import datasets, explorers
from svmlearn.errors import InputError
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Slider
from svmlearn.explorers.live import Live
from svmlearn.explorers.own_data import CLASSES, GRADES, NOTHING, NUMBERS
from svmlearn.plots import marks, plane
from tests.explored import ALL, SIDE, assert_sound, corners, frame_of, places, set_controls
from tests.layout import assert_nothing_is_clipped_or_covered
from tests.problems import each

TAKING = [kind for kind in ALL if kind.drawable]
NAMES = np.array(["_cheap $5 & $6", "<b>dear</b>", "middling"])
X, SIGNS = datasets.separable(40, seed=1)
Y = NAMES[(SIGNS > 0).astype(int)]


def data_for(kind, scale=1.0):
    """Far from the origin, and with labels that Matplotlib or HTML could take for markup."""
    drawable, rng = kind.drawable, np.random.default_rng(0)
    rows = min(len(X), drawable.most)
    if drawable.columns is None:
        words = ["".join(rng.choice(list("abc" if sign > 0 else "cde"), 12)) for sign in SIGNS]
        return {"X": words, "y": Y}
    table = pd.DataFrame(scale * (X + 20), columns=["height", "width"])
    table = table.iloc[:rows, : drawable.columns[1]]
    thirds = X[:, 0].argsort().argsort() * 3 // len(X)
    numbers = scale * (7 + np.sin(X[:, 0]) + rng.normal(0, 0.2, len(X)))
    targets = {CLASSES: NAMES[thirds], GRADES: 10 * thirds, NUMBERS: numbers}
    return {"X": table} | ({"y": targets.get(drawable.target, Y)} if drawable.target else {})


def test_only_explorers_without_samples_take_no_data():
    assert {*ALL} - {*TAKING} == {explorers.Chord, explorers.OneVariableDual, explorers.Zigzag}
    with pytest.raises(InputError, match="takes no data or kernel of your own"):
        explorers.Zigzag(X=X)


@pytest.mark.slow
@each("kind", TAKING)
@each("scale", [1e-3, 1e4])
@pytest.mark.long
def test_data_of_any_scale_are_drawn_and_given_back(kind, scale):
    given = data_for(kind, scale)
    explorer = kind(**given)
    live = Live(explorer)
    assert_sound(live)
    assert "certify" not in live.canvas.readout and live.presets.value == "Your data"
    assert not any(m["kind"] == "notice" for p in frame_of(live)["panels"] for m in p["marks"])
    assert np.array_equal(explorer.X, given["X"])
    if kind.drawable.target != NOTHING:
        assert np.array_equal(explorer.y, given["y"]) and explorer.fit.certificate().ok
    if kind.drawable.columns == (2, 2) and kind is not explorers.Shattering:
        panel = frame_of(live)["panels"][0]
        samples = np.vstack([places(mark) for mark in panel["marks"] if mark["rows"]])
        assert np.ptp(samples, axis=0).max() > SIDE / 2 and panel["x"]["label"] == "height"
    figure, _ = explorer.figure()
    figure.canvas.draw()
    assert_nothing_is_clipped_or_covered(figure)
    for name, control in explorer.controls.items():
        assert pytest.approx(explorer[name]) in list(control.positions()), name
        for end in corners({name: control}):
            set_controls(live, end)
        live.reset.click()


@pytest.mark.slow
@each("kind", [kind for kind in TAKING if kind.drawable.columns])
@each("own_data", [False, True])
def test_a_kernel_is_used_or_refused_with_a_reason(kind, own_data):
    given = data_for(kind, 10) if own_data else {}
    kernel = svm.RBF(gamma=0.007 if own_data else 0.7)
    if not kind.drawable.kernels:
        with pytest.raises(InputError, match=r"only the linear kernel has.*KernelMachine"):
            kind(**given, kernel=kernel)
        return
    explorer = kind(**given, kernel=kernel)
    assert_sound(live := Live(explorer))
    assert not live.presets.value.endswith("(changed)")
    assert explorer.current_kernel() == kernel
    if kind is not explorers.GramSpectrum:
        assert explorer.fit.kernel == kernel
    assert_sound(Live(kind(**given, kernel=lambda A, B: kernel(A, B))))


@each(
    "kind", [k for k in TAKING if "classes" in k.drawable.target and k.drawable.columns == (2, 2)]
)
def test_the_legend_has_the_users_labels_as_text(kind):
    explorer = kind(**data_for(kind))
    live = " ".join(name for name, _ in frame_of(Live(explorer))["legend"])
    texts = explorer.figure()[0].legends[0].get_texts()
    assert live == " ".join(text.get_text() for text in texts)
    assert all(name in live for name in NAMES[:2]) and not any(t.get_parse_math() for t in texts)


def test_the_state_that_comes_back_includes_the_edits_and_is_a_copy():
    given = X.copy()
    live = Live(explorer := explorers.KernelMachine(X=given, y=Y, kernel=svm.RBF(gamma=0.3)))
    live.label.index = 1
    live.receive("add", at=[0.8, 0.8])
    live.receive("move", row=0, at=[0.5, 0.5])
    live.inputs["C"].value, live.inputs["gamma"].value = 10, 2
    explorer.X[1] = 99
    assert np.array_equal(given, X) and np.array_equal(explorer.X[1:-1], X[1:])
    assert explorer.y.tolist() == [*Y, min(NAMES[:2])]
    peer = SVC(C=10, gamma=2, tol=1e-9).fit(explorer.X, explorer.y)
    assert explorer.fit.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-4)
    assert np.array_equal(explorer.fit.predict(X), peer.predict(X))


@pytest.mark.parametrize(
    ("kernel", "disabled"),
    [
        (svm.Linear(), {"gamma", "degree"}),
        (svm.RBF(gamma=1), {"degree"}),
        (svm.Polynomial(2), set()),
        (svm.RBF(gamma=1) + svm.Linear(), {"gamma", "degree"}),
    ],
)
def test_sliders_that_a_users_kernel_ignores_are_disabled(kernel, disabled):
    live = Live(explorers.KernelMachine(kernel=kernel))
    assert {name for name, widget in live.inputs.items() if widget.disabled} == disabled
    live.inputs["kernel"].value = "polynomial"
    assert not any(widget.disabled for widget in live.inputs.values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": np.ones((40, 5)), "y": Y}, "X has 5 columns"),
        ({"X": X, "y": np.arange(40) % 3}, "y has 3 different values"),
        ({"X": X, "y": np.ones(40)}, "class"),
        ({"X": X, "y": Y[1:]}, "39"),
        ({"X": X}, "without y"),
        ({"y": Y}, "without X"),
        ({"X": X * [1, np.nan], "y": Y}, "NaN|missing"),
        ({"X": X * 1e200, "y": Y}, "too large"),
        ({"X": np.broadcast_to(1.0, (10**9, 2)), "y": Y}, "take a sample"),
    ],
)
def test_data_that_cannot_be_drawn_get_the_cause_and_what_can_be(arguments, cause):
    with pytest.raises(
        InputError, match=f"({cause}).* SoftMargin can draw X with up to 1,000 rows"
    ):
        explorers.SoftMargin(**arguments)


def test_an_uncertified_fit_behind_the_picture_is_mentioned_without_a_warning():
    # On one line, an RBF kernel can only just separate overlapping classes.
    X, y = datasets.overlapping(60)
    _, readout = explorers.NuBounds(X=X * [1, 0], y=y, nu=0.9).figure()
    assert readout.endswith("(Some fits in the background are not certified.)")


class Anything(Explorer):
    """Any call of Matplotlib's, and attributes whose names the stock explorers use too."""

    controls = {"size": Slider("size", 1, 5, 2)}
    presets = {"Only": {}}
    panels = (1, 1)

    def prepare(self):
        self.X, self.y, self.fit = X, SIGNS, svm.c_svm(X, SIGNS)

    def arrange(self, left, right):
        plane.frame(left, self.X)
        right.set_xlim(-5, 5)
        right.set_ylim(0, 50)
        marks.legend(left, plane.class_legend())

    def draw(self, left, right):
        plane.draw_classifier(left, self.fit)
        right.bar([0], [10 * self["size"]], color="#00ff00")
        return f"size {self['size']}"


class Extended(explorers.SoftMargin):
    def draw(self, *axes):
        axes[1].bar([0], [self["C"] / 10], color="#00ff00", zorder=9)
        return super().draw(*axes)


@pytest.mark.parametrize(("kind", "name"), [(Anything, "size"), (Extended, "C")])
def test_an_explorer_that_calls_matplotlib_is_sent_as_a_picture(kind, name):
    live, green = Live(kind(**{name: 2})), []
    for value in (2, 4, 2):
        live.inputs[name].value = value
        picture = np.array(Image.open(io.BytesIO(b64decode(frame_of(live)["picture"]))))
        green.append(np.all(picture == (0, 255, 0), axis=-1).sum())
    assert green[1] == pytest.approx(2 * green[0], rel=0.1) and green[0] == green[2] > 0
    assert live.explorer.figure()[1] == live.canvas.readout


@each("kernel", [svm.Linear(), svm.RBF(gamma=1), svm.Polynomial(2), svm.Spectrum(2) + svm.Linear()])
def test_an_explorer_of_strings_says_why_it_refuses_a_kernel_on_numbers_as_a_fit_does(kernel):
    with pytest.raises(InputError, match=r"are strings.*takes numbers"):
        explorers.SpliceJunctions(kernel=kernel)
    with pytest.raises(InputError, match=r"are strings.*takes numbers"):
        svm.c_svm(["ACGT", "TTGA"], [0, 1], kernel=kernel)
