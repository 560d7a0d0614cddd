"""How fast every explorer answers: python -m benchmarks.explorers [NAME ...]

Run it on an idle machine. It prints the table of docs/performance.md.
"""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import nbformat
import psutil

from svmlearn import explorers
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Slider
from svmlearn.explorers.live import Live
from tools.browser import Lab, running_lab

MOVES = 12
SET_UP = "import cvxpy as cp\nimport svmlearn as svm\nfrom svmlearn import explorers, plots, theory"

# The same drawing and the same control, but a new figure for each move, shown by `interact`.
PEER = """%matplotlib inline
import matplotlib.pyplot as plt
from ipywidgets import interact
from svmlearn.plots.style import HEIGHT, WIDTH, style

explorer = explorers.{kind}()

@interact(value=explorer.controls["{name}"].widget(explorer["{name}"]))
def redraw(value):
    explorer.values["{name}"] = value
    with style():
        _, axes = plt.subplots(1, len(explorer.panels), width_ratios=explorer.panels,
                               figsize=(WIDTH, HEIGHT), layout="compressed", squeeze=False)
        explorer.arrange(*axes[0])
        print(explorer.draw_or_explain(list(axes[0])))
        plt.show()
"""

# Milliseconds from a move of the first slider (or the first menu) until a new picture is painted.
TIME_A_MOVE = """async ([cell, forwards]) => {
  const node = jupyterapp.shell.currentWidget.content.widgets[cell].node;
  const shown = () => node.querySelector(".svm-explorer canvas")?.dataset.frame
    ?? node.querySelector(".widget-output img")?.src;
  const before = shown(), start = performance.now(), handle = node.querySelector(".noUi-handle");
  if (handle) {
    const key = forwards ? "ArrowRight" : "ArrowLeft";
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  } else {
    const menu = node.querySelector("select");
    menu.selectedIndex = 1 - menu.selectedIndex;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  while (shown() === before || !shown()) {
    if (performance.now() - start > 10000) throw new Error("the picture did not change");
    await new Promise((resume) => setTimeout(resume, 2));
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def sweep(kind: type[Explorer]) -> tuple[float, float]:
    """Median CPU and worst wall time of a frame, over every slider position of every preset."""
    cpu, wall = [], []
    for preset in kind.presets:
        live = Live(kind(preset))
        for name in _sliders(kind):
            start = live.inputs[name].value
            for position in [*kind.controls[name].positions(), start]:
                if position != live.inputs[name].value:
                    began = time.process_time(), time.perf_counter()
                    live.inputs[name].value = position
                    cpu.append(time.process_time() - began[0])
                    wall.append(time.perf_counter() - began[1])
    return 1000 * median(cpu), 1000 * max(wall)


def in_browser(lab: Lab, kind: type[Explorer]) -> dict[str, float]:
    """Start a fresh kernel, show the explorer and then its peer, and move a control of each."""
    name, file = _sliders(kind)[0], f"{kind.__name__}.ipynb"
    peer = PEER.format(kind=kind.__name__, name=name)
    cells = [SET_UP, f"explorers.{kind.__name__}()", peer, "import os; print('pid', os.getpid())"]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) for cell in cells], metadata=metadata
    )
    nbformat.write(notebook, lab.folder / file)
    lab.open(file)
    lab.run_cell(3)
    kernel = psutil.Process(int(lab.page.locator(".jp-OutputArea-output").inner_text().split()[1]))

    began = time.perf_counter()
    lab.run_cell(0)
    set_up = time.perf_counter() - began
    lab.run_cell(1)
    lab.page.wait_for_selector(".svm-explorer canvas[data-frame]")
    first = time.perf_counter() - began - set_up
    at_left_end = kind()[name] == kind.controls[name].positions()[0]
    cpu, delay = _move(lab, 1, kernel, at_left_end)
    lab.run_cell(2)
    lab.page.wait_for_selector(".widget-output img")
    peer_cpu, peer_delay = _move(lab, 2, kernel, at_left_end)
    lab.page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")
    timings = {"kernel CPU": cpu, "with interact": peer_cpu, "ratio": peer_cpu / cpu}
    timings |= {"to picture": delay, "interact to picture": peer_delay}
    return timings | {"set-up cell": 1000 * set_up, "first frame": 1000 * first}


def _move(lab: Lab, cell: int, kernel: Any, at_left_end: bool) -> tuple[float, float]:
    """The kernel's mean CPU and the median delay of a move. Its clock is too coarse for medians."""
    lab.page.wait_for_timeout(300)
    before, delays = sum(kernel.cpu_times()[:2]), []
    for move in range(MOVES):
        # Two steps away and two back.
        forwards = (move % 4 >= 2) != at_left_end
        delays.append(lab.page.evaluate(TIME_A_MOVE, [cell, bool(forwards)]))
        lab.page.wait_for_timeout(40)
    return 1000 * (sum(kernel.cpu_times()[:2]) - before) / MOVES, median(delays)


def _sliders(kind: type[Explorer]) -> list[str]:
    """The explorer's sliders, or its menus if it has none."""
    controls = kind.controls
    return [name for name in controls if isinstance(controls[name], Slider)] or list(controls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=explorers.__all__)
    kinds = [getattr(explorers, name) for name in parser.parse_args().names]
    # A process each, like a lesson's kernel: widgets are never freed, and those of all the other
    # explorers would lengthen the garbage collector's pauses.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        sweeps = list(fresh.map(sweep, kinds))
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch), 1400) as lab:
        for kind, (typical, worst) in zip(kinds, sweeps, strict=True):
            row = {"median frame": typical, "worst frame": worst} | in_browser(lab, kind)
            if kind is kinds[0]:
                print(f"| explorer | {' | '.join(row)} |\n| :-- |{' --: |' * len(row)}")
            values = (f"{v:.1f}×" if key == "ratio" else f"{v:.0f}" for key, v in row.items())
            print(f"| {kind.__name__} | {' | '.join(values)} |", flush=True)


if __name__ == "__main__":
    main()
