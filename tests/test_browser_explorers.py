"""Explorers in JupyterLab and Chromium, used with a mouse, keys and a finger."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from tests.needs import require_browser
from tools.browser import running_lab

pytestmark = [pytest.mark.slow, pytest.mark.long]
expect = pytest.importorskip("playwright.sync_api").expect

SET_UP = "import numpy as np\nimport svmlearn as svm\nfrom svmlearn import explorers"
# The margin is the strip |x₁| < 1, held by the first two rows with α = ½ each.
FOUR_POINTS = """X = [[1, 0], [-1, 0], [3, 2], [-3, -2]]
explorer = explorers.SoftMargin(X=X, y=["yes", "no", "yes", "no"], C=10)
explorer"""
OWN_DRAWING = """from svmlearn.explorers.editable import Editable
from svmlearn.explorers.controls import Slider

class Pies(Editable):
    "Drawn by Matplotlib."
    controls = {"r": Slider("r", 0.1, 1, 0.5)}
    presets = {"Two": {"data": lambda: (np.array([[1.0, 0], [-1, 0]]), np.array([1, -1]))}}
    panels = (1,)

    def arrange(self, ax):
        ax.set(xlim=(-3, 3), ylim=(-3, 3))

    def draw(self, ax):
        ax.scatter(*self.points.places.T, c=["#0072B2", "red"], s=300 * self["r"])
        return f"r = {self['r']:.2f}"

explorer = Pies()
explorer"""
BLUE, HALO = (0, 114, 178), (168, 83, 138)
# The middles of the solid patches of one colour, from left to right, in the page's coordinates.
PATCHES = """(canvas, [colour, reach]) => {
  const { width, height } = canvas, box = canvas.getBoundingClientRect();
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const scale = box.width / width, patches = [];
  for (let i = 0; i < width * (height - 32 / scale); i++) {
    if (!colour.every((level, k) => Math.abs(data[4 * i + k] - level) < 3)) continue;
    const at = [box.x + ((i % width) + 0.5) * scale, box.y + (Math.floor(i / width) + 0.5) * scale];
    const near = patches.find(([[x, y]]) => Math.hypot(x - at[0], y - at[1]) < reach);
    near ? near.push(at) : patches.push([at]);
  }
  const mean = (patch, k) => patch.reduce((sum, at) => sum + at[k], 0) / patch.length;
  const solid = patches.filter((patch) => patch.length * scale ** 2 > 35);
  return solid.map((patch) => [mean(patch, 0), mean(patch, 1)]).sort((a, b) => a[0] - b[0]);
}"""
ASK_KERNEL = """async code => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = kernel.requestExecute({ code: "", silent: true, user_expressions: { code } });
  return (await request.done).content.user_expressions.code.data["text/plain"];
}"""


class Shown:
    """One explorer on the page."""

    def __init__(self, lab, source=FOUR_POINTS):
        self.lab, self.page = lab, lab.page
        self.canvas, self.box = lab.page.locator(".svm-stage canvas"), lab.page.locator(".svm-live")
        self.readout, self.note, self.asleep, self.still = (
            lab.page.locator(f".svm-{part}") for part in ("readout", "note", "asleep", "still")
        )
        lab.write_and_open(SET_UP, source, "\n" * 60)
        lab.run_cell(0)
        self.run()

    def run(self):
        self.lab.run_cell(1)
        self.page.wait_for_selector(".svm-stage canvas[data-frame]")
        expect(self.box).to_be_in_viewport(ratio=1)

    def patches(self, colour):
        self.page.evaluate("new Promise(r => requestAnimationFrame(() => setTimeout(r)))")
        return np.array(self.canvas.evaluate(PATCHES, [colour, 32]))

    def ask(self, expression):
        """What the kernel holds, once the edits on their way have arrived."""
        self.page.wait_for_timeout(400)
        return json.loads(self.page.evaluate(ASK_KERNEL, f"np.array({expression}).tolist()"))

    def button(self, name):
        return self.box.get_by_role("button", name=name)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()

    def drag_slider(self, by):
        handle = self.box.locator(".noUi-handle").first.bounding_box()
        start = np.array([handle["x"] + 5, handle["y"] + 5])
        self.drag(start, start + np.array([by, 0]))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    require_browser()
    expect.set_options(timeout=20_000)
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def screen(server):
    """Makes pages, and fails the test if a script on one of them raises."""
    labs, errors = [], []

    def new(**options):
        labs.append(server.on_screen(**options))
        labs[-1].page.on("pageerror", lambda error: errors.append(error.stack))
        return labs[-1]

    yield new
    for lab in labs:
        lab.shut_down_kernels()
        lab.page.close()
    assert not [error for error in errors if "blob:" in error]  # where anywidget loads ours


def test_the_mouse_points_drags_adds_removes_and_undoes(screen):
    shown = Shown(screen())
    mouse, point = shown.page.mouse, shown.patches(BLUE)[0]
    mouse.move(*point)
    expect(shown.note).to_have_text("Row 0, yes: α = 0.5, slack ξ = 0, free support vector")
    here, twin = shown.patches(HALO)
    assert here == pytest.approx(point, abs=2) and twin[0] > point[0] + 200
    mouse.move(twin[0], twin[1] - 100)
    assert len(shown.patches(HALO)) == 0
    mouse.move(*twin)  # Both support vectors are here.
    assert shown.patches(HALO)[:, 1] == pytest.approx([point[1], twin[1]], abs=2)

    expect(shown.button("Undo")).to_be_disabled()
    shown.drag(point, moved := point + np.array([30, 0]))
    expect(shown.readout).not_to_contain_text("Margin width 2,")
    x, height = shown.ask("explorer.X[0]")
    assert x > 1.3 and abs(height) < 0.03
    assert shown.patches(BLUE)[0] == pytest.approx(moved, abs=1.5)
    assert shown.ask("explorer.fit.margin") == pytest.approx(x + 1, abs=1e-3)

    shown.box.get_by_label("add").select_option("▲ no")
    mouse.click(*(point + np.array([-120, -80])))
    expect(shown.readout).to_contain_text("of 5 samples")
    assert shown.ask("np.flatnonzero(explorer.y == 'no')") == [1, 3, 4]
    mouse.dblclick(*moved)
    expect(shown.readout).to_contain_text("of 4 samples")
    shown.button("Clear points").click()
    expect(shown.readout).to_contain_text("There must be a point of each class")
    for words in ("of 4 samples", "of 5 samples", "of 4 samples", "Margin width 2,"):
        shown.button("Undo").click()
        expect(shown.readout).to_contain_text(words)
    expect(shown.button("Undo")).to_be_disabled()
    assert shown.ask("explorer.X") == [[1, 0], [-1, 0], [3, 2], [-3, -2]]


def test_a_dragged_point_follows_the_pointer_while_the_kernel_is_busy(screen, tmp_path):
    shown = Shown(screen())
    point, before = shown.patches(BLUE)[0], shown.readout.inner_text()
    go = tmp_path / "go"
    wait = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.05)"
    shown.page.evaluate(
        "code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({ code }) }",
        wait,
    )
    shown.drag(point, moved := point + np.array([40, 30]))
    assert shown.patches(BLUE)[0] == pytest.approx(moved, abs=1.5)
    go.touch()
    expect(shown.readout).not_to_have_text(before)
    expect(shown.asleep).to_be_empty()


def test_keys_select_move_add_and_remove_a_point_and_leave_the_notebook_alone(screen):
    shown = Shown(screen())
    press = shown.page.keyboard.press
    shown.button("Clear points").focus()
    press("Shift+Tab")
    expect(shown.canvas).to_be_focused()
    for row in (3, 1, 0):
        press("ArrowRight")
        expect(shown.note).to_contain_text(f"Row {row},")
    for _ in range(3):
        press("Shift+ArrowUp")
    x, height = shown.ask("explorer.X[0]")
    assert x == pytest.approx(1, abs=0.01) and 0.1 < height < 0.3
    press("a")
    expect(shown.readout).to_contain_text("of 5 samples")
    expect(shown.note).to_contain_text("Row 4, yes")
    press("Delete")
    expect(shown.readout).to_contain_text("of 4 samples")
    press("Control+z")
    expect(shown.readout).to_contain_text("of 5 samples")
    expect(shown.page.locator(".jp-Cell")).to_have_count(3)
    press("Tab")
    expect(shown.button("Undo")).to_be_focused()


def test_a_finger_drags_and_taps_and_its_swipe_scrolls_the_page(screen):
    shown = Shown(screen(has_touch=True, width=1024, height=768))
    device = shown.page.context.new_cdp_session(shown.page)

    def swipe(start, by):
        path = [("touchMove", start + share * np.array(by)) for share in np.linspace(0, 1, 8)]
        for kind, (x, y) in [("touchStart", start), *path]:
            touches = [{"x": x, "y": y}]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            shown.page.wait_for_timeout(30)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for target in shown.box.locator("button:visible, select, .noUi-touch-area").all():
        size = target.bounding_box()
        assert min(size["width"], size["height"]) >= 44
    top, point = shown.canvas.bounding_box()["y"], shown.patches(BLUE)[0]
    swipe(point + np.array([18, 0]), (0, -60))
    assert shown.ask("explorer.X[0]")[1] > 0.5
    assert shown.canvas.bounding_box()["y"] == top

    shown.page.touchscreen.tap(*(point + np.array([0, 60])))
    expect(shown.readout).to_contain_text("of 5 samples")
    swipe(point + np.array([60, 80]), (0, -150))
    assert shown.ask("len(explorer.X)") == 5
    assert shown.canvas.bounding_box()["y"] < top - 100


def test_the_picture_is_sharp_on_a_dense_screen_and_can_be_saved(screen):
    shown = Shown(screen(device_scale_factor=2))
    width = shown.canvas.bounding_box()["width"]
    assert shown.canvas.evaluate("canvas => canvas.width") == pytest.approx(2 * width, abs=1)
    shown.page.mouse.click(*shown.patches(BLUE)[0])
    with shown.page.expect_download() as saving:
        shown.button("Save picture").click()
    assert saving.value.suggested_filename == "SoftMargin.png"
    picture = Image.open(saving.value.path()).convert("RGB")
    colours = {colour for _, colour in picture.getcolors(10**6)}
    assert picture.size == (1800, 740) and BLUE in colours and HALO not in colours


def test_an_explorer_that_draws_with_matplotlib_is_live_too(screen):
    shown = Shown(screen(), OWN_DRAWING)
    (point,) = shown.patches(BLUE)
    shown.drag(point, moved := point + np.array([80, -50]))
    assert shown.ask("explorer.points.places[0]")[1] > 0.5
    assert shown.patches(BLUE)[0] == pytest.approx(moved, abs=2)
    shown.drag_slider(60)
    expect(shown.readout).not_to_have_text("r = 0.50")


def test_a_preset_shows_as_changed_and_an_ignored_slider_is_disabled(screen):
    shown = Shown(screen(), "explorers.KernelMachine()")
    preset = shown.box.get_by_label("preset").locator("option:checked")
    name, disabled = preset.inner_text(), shown.box.locator(".widget-slider:has([disabled])")
    expect(disabled).to_have_text([re.compile("degree")])
    shown.box.get_by_label("kernel", exact=True).select_option("polynomial")
    expect(disabled).to_have_count(0)
    expect(preset).to_have_text(f"{name} (changed)")
    shown.button("Reset").click()
    expect(preset).to_have_text(name)
    shown.drag_slider(40)
    expect(preset).to_have_text(f"{name} (changed)")


def test_play_stops_at_the_optimum_and_reset_stops_play(screen):
    shown = Shown(screen(), "explorers.SMOSteps()")
    first, (play, rewind) = (
        shown.readout.inner_text(),
        shown.box.locator(".widget-play button").all()[:2],
    )
    play.click()
    expect(shown.readout).to_contain_text(re.compile(r"Step 1\d"))
    shown.button("Reset").click()
    shown.page.wait_for_timeout(1500)
    expect(shown.readout).to_have_text(first, timeout=1)
    play.click()
    expect(shown.readout).to_contain_text("this is the optimum")
    expect(play.locator(".fa-play")).to_be_visible()
    rewind.click()
    expect(shown.readout).to_contain_text("Start: every α is 0")


def test_after_a_restart_the_explorer_says_how_to_wake_it(screen):
    shown = Shown(screen())
    shown.page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
    )
    expect(shown.asleep).to_contain_text(re.compile("is asleep, because.*first code cell"))
    shown.drag_slider(-50)
    expect(shown.box.locator(".widget-readout")).to_have_text("10")
    shown.lab.run_cell(0)
    shown.run()
    shown.drag_slider(-200)
    expect(shown.readout).not_to_contain_text("Margin width 2,")
    expect(shown.asleep).to_be_empty()


def test_without_a_kernel_the_explorer_says_so_when_it_is_touched(screen):
    shown = Shown(screen())
    shown.lab.shut_down_kernels()
    shown.drag_slider(-50)
    expect(shown.asleep).to_contain_text("run the notebook's first code cell")


@pytest.mark.parametrize("kernel", ["stopped", "running"])
def test_a_reopened_notebook_shows_the_picture_and_no_error(screen, kernel):
    shown = Shown(screen())
    expect(shown.still).to_be_hidden()
    name = shown.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    shown.lab.command("docmanager:save")
    if kernel == "stopped":
        shown.lab.shut_down_kernels()
    shown.lab.open(name)
    expect(shown.still if kernel == "stopped" else shown.canvas).to_be_visible()
    shown.page.wait_for_timeout(2000)
    words = shown.page.locator(".jp-OutputArea").nth(1).inner_text().strip()
    assert words.startswith("Margin width 2,") and not re.search("VBox|widget", words)
    assert ("run the notebook's first code cell" in words) == (kernel == "stopped")


def test_shift_enter_leaves_the_explorer_in_view(screen):
    lab = screen()
    lab.open("notebooks/04_soft_margin.ipynb")
    sources = lab.sources()
    lab.run_cell(next(i for i, source in enumerate(sources) if source.startswith("import")))
    cells = [i for i, source in enumerate(sources) if source.startswith("explorers.")]
    for index in [*cells, cells[0]]:
        lab.go_to_cell(index)
        cell = lab.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")
        cell.locator(".cm-content").click()
        lab.page.keyboard.press("Shift+Enter")
        cell.locator("canvas[data-frame]").wait_for()
        lab.page.wait_for_timeout(2000)
        expect(cell.locator(".svm-live")).to_be_in_viewport(ratio=0.98, timeout=1000)
