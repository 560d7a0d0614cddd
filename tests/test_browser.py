"""`svmlearn lab` in a real Chromium: sliders, dragging, a reopened lesson, and a whole sheet."""

import pytest

from tests.needs import require_browser
from tests.sheets import SHEETS
from tools.browser import running_lab

pytestmark = pytest.mark.slow

CANVAS, STILL = ".svm-explorer canvas", ".svm-still img"
# The middle of a patch of solid blue: a positive support vector.
FIND_POINT = """canvas => {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const blue = (i) => data[4 * i] === 0 && data[4 * i + 1] === 114 && data[4 * i + 2] === 178;
  for (let i = 3 * width; i < width * height; i++)
    if ([0, 2, -2, 2 * width, -2 * width].every((step) => blue(i + step)))
      return [(i % width) / width, Math.floor(i / width) / height];
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    require_browser()
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def show_explorer(lab, number):
    """Run only the set-up cell and the lesson's first explorer."""
    sources = lab.page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.sharedModel.getSource())"
    )
    for start in ("import", f"explorers.{number}"):
        lab.run_cell(next(i for i, source in enumerate(sources) if source.startswith(start)))
    lab.page.wait_for_selector(f"{CANVAS}[data-frame]")
    lab.page.locator(".widget-vbox").evaluate("box => box.scrollIntoView({block: 'center'})")


def picture_after(lab, action):
    """Do something, and wait until the pixels differ."""
    before = lab.page.locator(CANVAS).evaluate("canvas => canvas.toDataURL()")
    action()
    changed = f"before => document.querySelector('{CANVAS}').toDataURL() !== before"
    lab.page.wait_for_function(changed, arg=before, timeout=20_000)


def drag(page, start, by):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=6)
    page.mouse.up()


def test_the_first_lesson_answers_the_slider_and_the_pointer_and_survives_reopening(lab):
    from playwright.sync_api import expect

    page = lab.page
    lab.open()
    expect(page.locator("h1", has_text="Start here")).to_be_visible()
    expect(page.locator(STILL)).to_be_visible()

    show_explorer(lab, "FirstMachine")
    expect(page.locator(STILL)).to_be_hidden()
    expect(page.locator(".widget-vbox")).to_be_in_viewport(ratio=1)
    readout, box = page.locator(".svm-explorer div"), page.locator(CANVAS).bounding_box()

    def on_canvas(x, y):
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    point = on_canvas(*page.locator(CANVAS).evaluate(FIND_POINT))
    picture_after(lab, lambda: drag(page, point, (0, 120)))
    expect(readout).to_contain_text("of the 60 points")
    page.mouse.click(*on_canvas(0.85, 0.1))
    expect(readout).to_contain_text("of the 61 points")
    page.mouse.dblclick(point[0], point[1] + 120)
    expect(readout).to_contain_text("of the 60 points")

    handle = page.locator(".noUi-handle").last.bounding_box()
    picture_after(lab, lambda: drag(page, (handle["x"] + 5, handle["y"] + 5), (50, 0)))
    expect(page.locator(".widget-readout").last).not_to_have_text("1")

    lab.command("docmanager:save")
    page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")
    lab.open("notebooks/00_start_here.ipynb")
    expect(page.locator(STILL)).to_be_visible()
    assert page.locator(STILL).evaluate("image => image.naturalWidth") == 900
    expect(page.locator(CANVAS)).to_have_count(0)


def test_smo_plays_and_rewinds(lab):
    from playwright.sync_api import expect

    lab.open("notebooks/07_smo.ipynb")
    show_explorer(lab, "SMOSteps")
    readout = lab.page.locator(".svm-explorer div")
    play, rewind = lab.page.locator(".widget-play button").all()[:2]
    play.click()
    lab.page.wait_for_function(
        r"/^Step [12]\d/.test(document.querySelector('.svm-explorer div').innerText)"
    )
    rewind.click()
    expect(readout).to_contain_text("Start: every α is 0")


def test_a_student_skips_a_task_runs_all_and_grades_the_sheet_in_a_terminal(lab):
    from playwright.sync_api import expect

    page, solved = lab.page, SHEETS[1].worked().automatic[1:]
    lab.open("exercises/02_duality.ipynb")
    page.evaluate(
        """answers => jupyterapp.shell.currentWidget.content.widgets.forEach(({ model }) =>
          model.id in answers && model.sharedModel.setSource(answers[model.id]))""",
        {task.id: task.answer.source for task in solved},
    )
    lab.command("notebook:run-all-cells")
    score = page.locator(".jp-Cell").last.locator(".jp-OutputArea-output")
    expect(score).to_contain_text("A dual, by hand 0 of 2 Not attempted")
    expect(score).to_contain_text("Two optimal \N{GREEK SMALL LETTER ALPHA} 3 of 3 Correct")
    expect(score).to_contain_text("11 of 13 points")

    command = score.inner_text().splitlines()[-1].strip()
    lab.command("docmanager:save")
    lab.command("terminal:create-new")
    page.wait_for_function("jupyterapp.shell.currentWidget.content.session?.connectionStatus")
    page.evaluate(
        """() => {
          window.said = "";
          jupyterapp.shell.currentWidget.content.session.messageReceived.connect(
            (_, { content }) => (window.said += content.join("")));
        }"""
    )
    page.locator(".jp-Terminal .xterm-screen").click()
    page.keyboard.type(f"{command}; echo status=$?\n")
    page.wait_for_function(r"/status=\d/.test(said)")
    assert "11 of 13 points" in page.evaluate("said")
