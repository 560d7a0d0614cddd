"""The explorers of the built web edition, worked in a browser and compared with native Python."""

import json
import re

import numpy as np
import pytest

from svmlearn import explorers
from svmlearn.explorers.controls import Slider
from svmlearn.explorers.interaction import Interaction
from tests.published import assert_lesson_is_whole
from tools.build_lessons import LESSONS
from tools.live.recordings import RECORDED
from tools.visiting import live, move

pytestmark = pytest.mark.slow

NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
LESSON_4 = "notebooks/04_soft_margin.html"


def assert_same_words(shown, native):
    """Numbers are printed to a few digits, so only those that are round-off can differ."""
    assert NUMBER.sub("#", shown) == NUMBER.sub("#", native)
    numbers = [[float(n.replace("−", "-")) for n in NUMBER.findall(t)] for t in (shown, native)]
    np.testing.assert_allclose(*numbers, rtol=0, atol=1e-9)


def assert_same_state(page, box, interaction):
    frame, readout = json.loads(json.dumps(interaction.frame()))
    assert_same_words(box.locator(".svm-readout").text_content(), readout)
    shown = json.loads(page.evaluate("answer"))["frame"]
    for note, native in zip(shown["notes"], frame["notes"], strict=True):
        assert_same_words(note, native)
    for panel, native in zip(shown["panels"], frame["panels"], strict=True):
        for mark, same in zip(panel["marks"], native["marks"], strict=True):
            assert (mark["kind"], mark["rows"]) == (same["kind"], same["rows"])
            # In ten-thousandths of the panel, which were rounded.
            np.testing.assert_allclose(mark["at"], same["at"], rtol=0, atol=1)


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_a_lesson_is_whole_and_its_explorers_answer_as_native_python_does(source, visit):
    page = visit(f"notebooks/{source.stem}.html")
    assert_lesson_is_whole(page)
    for call in re.findall(r"(?m)^explorers\..*", source.read_text(encoding="utf-8")):
        explorer = eval(call, {"explorers": explorers})
        box, native = live(page, type(explorer).__name__), Interaction(explorer)
        assert_same_words(box.locator(".svm-readout").text_content(), native.frame()[1])
        assert not box.locator(".svm-still").is_visible()
        pictures = {box.locator("canvas").evaluate("canvas => canvas.toDataURL()")}
        for name, control in explorer.controls.items():
            unused = name in explorer.unused_controls()
            assert box.locator(f"[name={name}]").is_disabled() == unused
            if unused:
                continue
            end = explorer.slider_ends().get(name, np.inf)
            usable = [p for p in control.positions() if not isinstance(control, Slider) or p <= end]
            index = 2 * len(usable) // 3
            if str(index) == box.locator(f"[name={name}]").input_value():
                index //= 2  # A neighbouring position can have the same solution.
            move(box, name, index)
            explorer.values[name] = usable[index]
            assert_same_state(page, box, native)
            pictures.add(box.locator("canvas").evaluate("canvas => canvas.toDataURL()"))
        assert len(pictures) > 1, call
    assert page.evaluate("workers") == 1


@pytest.mark.parametrize(
    ("lesson", "name", "preset", "values"),
    [
        ("01_maximal_margin", "MaximalMargin", "Hulls that meet", {"hulls": "shown"}),
        ("05_nu_svm", "NuBounds", "20% positive, linear", {"curves": "shown", "nu": 0.02}),
        ("07_smo", "Zigzag", "Flat between two pairs", {"steps": 83}),
        ("07_smo", "Zigzag", "Flat along one pair", {"steps": 83}),
    ],
)
def test_ties_and_refusals_are_those_of_native_python(lesson, name, preset, values, visit):
    page, explorer = visit(f"notebooks/{lesson}.html"), getattr(explorers, name)(preset, **values)
    box = live(page, name)
    box.get_by_label("preset").select_option(label=preset)
    box.locator("canvas:not([data-frame='1'])").wait_for()
    for control, value in values.items():
        shown = box.locator(f"[name={control}] option").all_text_contents()
        move(box, control, list(shown or explorer.controls[control].positions()).index(value))
    assert_same_state(page, box, Interaction(explorer))


def test_only_the_explorers_that_need_cvxpy_are_recorded():
    assert set(RECORDED) == {"FeatureSelection", "ManyClasses"}


def test_points_are_dragged_added_undone_and_reset(visit):
    from playwright.sync_api import expect

    page = visit("notebooks/00_start_here.html")
    box, native = live(page, "FirstMachine"), Interaction(explorers.FirstMachine())
    readout, canvas = box.locator(".svm-readout"), box.locator("canvas").bounding_box()
    first, before = readout.text_content(), native.frame()[0]["handles"]
    x, y = canvas["x"] + canvas["width"] * 0.15, canvas["y"] + 40
    box.get_by_label("add").select_option(label="▲ −1")
    page.mouse.click(x, y)
    expect(readout).to_contain_text("of the 61 samples")
    page.mouse.move(x + 1, y)
    expect(box.locator(".svm-note")).to_contain_text("Row 60, y")
    assert "−1" in box.locator(".svm-note").text_content()
    added = json.loads(page.evaluate("answer"))["frame"]["handles"]
    page.wait_for_timeout(600)  # or the press would complete a double click
    page.mouse.down()
    page.mouse.move(x + 60, y + 100, steps=8)
    page.mouse.up()
    page.wait_for_function(f"JSON.parse(answer).frame.handles.at(-1) < {added[-1] - 3000}")
    expect(box.get_by_label("preset").locator(":checked")).to_have_text("Moons (changed)")
    box.get_by_role("button", name="Undo").click()
    page.wait_for_function(f"JSON.parse(answer).frame.handles.at(-1) == {added[-1]}")
    box.get_by_role("button", name="Reset").click()
    expect(readout).to_have_text(first)
    assert json.loads(page.evaluate("answer"))["frame"]["handles"] == before
    box.get_by_label("preset").select_option(label="Rings")
    native.choose("Rings")
    expect(readout).to_have_text(native.frame()[1])


def test_a_fast_drag_ends_on_its_last_value_and_play_runs_to_the_end(visit):
    from playwright.sync_api import expect

    page = visit("notebooks/07_smo.html")
    box = live(page, "SMOSteps")
    slider, readout = box.locator("[name=step]"), box.locator(".svm-readout")
    last = int(slider.get_attribute("max"))
    slider.evaluate(
        "(s, last) => { for (let i = 0; i <= last - 3; i++) { s.value = i; s.oninput() } }", last
    )
    expect(readout).to_contain_text(f"Step {last - 3}:")
    box.get_by_role("button", name="Step back").click()
    expect(readout).to_contain_text(f"Step {last - 4}:")
    box.get_by_role("button", name="Play").click()
    expect(slider).to_have_value(str(last))
    expect(box.get_by_role("button", name="Play")).to_be_visible()


def test_the_still_stays_with_a_sign_of_progress_while_python_loads(visit):
    held = []
    page = visit(LESSON_4, prepare=lambda context: context.route("**/python.zip", held.append))
    box = page.locator(".svm-box").first
    page.wait_for_function("document.querySelector('.svm-status progress')?.value > 0.5")
    assert box.locator("img").is_visible()
    assert "Loading" in box.locator(".svm-status").inner_text()
    held[0].continue_()
    assert live(page, "SoftMargin").locator("progress").count() == 0


@pytest.mark.parametrize(
    ("file", "answer", "cause"),
    [
        ("python.zip", {"status": 404}, "python.zip could not be downloaded"),
        ("python.zip", {"body": "<html>"}, "Python could not start"),
        ("python_stdlib.zip", {"status": 500}, "python_stdlib.zip could not be downloaded"),
        ("pyodide.asm.wasm", {"body": "?"}, "this browser could not start Python"),
        ("pyodide.mjs", {"status": 404}, "Python could not start"),
        ("worker.js", {"status": 404}, "could not start a worker"),
        ("canvas.js", {"status": 404}, "script could not be loaded"),
    ],
)
def test_the_stills_stay_and_say_why_if_a_part_fails(file, answer, cause, visit):
    def spoil(context):
        context.route(f"**/{file}", lambda route: route.fulfill(**answer))

    assert_stills(visit(LESSON_4, prepare=spoil), cause)


def test_the_stills_stay_and_say_why_without_a_server_or_scripts(site, visit):
    assert_stills(visit((site / LESSON_4).as_uri()), "opened as a file")
    assert_stills(visit(LESSON_4, java_script_enabled=False), "JavaScript is off")


def assert_stills(page, cause):
    from playwright.sync_api import expect

    expect(page.locator(".svm-status")).to_contain_text([cause] * 3, timeout=60_000)
    assert page.locator(".svm-box img:visible").count() == 3
