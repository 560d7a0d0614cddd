"""`svmlearn lab` in a real Chromium: the first lesson, and a whole sheet."""

import pytest

from tests.needs import require_browser
from tests.sheets import SHEETS
from tools.browser import running_lab

pytestmark = [pytest.mark.slow, pytest.mark.long]

FIRST_CODE_CELL = "jupyterapp.shell.currentWidget.content.widgets.findIndex(c => c.outputArea)"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    require_browser()
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def test_the_start_page_shows_a_still_whose_caption_leads_to_the_sliders(lab):
    from playwright.sync_api import expect

    page, still = lab.page, lab.page.locator(".svm-still")
    lab.open()
    expect(page.locator("h1", has_text="Start here")).to_be_visible()
    sources = lab.sources()
    cell = next(i for i, source in enumerate(sources) if source.startswith("explorers."))
    lab.go_to_cell(cell)
    expect(still).to_be_visible()
    expect(still).to_contain_text("run the notebook's first code cell, then this cell")
    assert still.locator("img").evaluate("image => image.naturalWidth") == 900

    lab.run_cell(page.evaluate(FIRST_CODE_CELL))
    lab.run_cell(cell)
    expect(page.locator(".svm-readout")).to_contain_text("of the 60 samples")
    expect(still).to_be_hidden()
    expect(page.locator(".svm-live")).to_be_in_viewport(ratio=1)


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
    expect(score).to_contain_text("24 of 26 points")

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
    assert "24 of 26 points" in page.evaluate("said")
