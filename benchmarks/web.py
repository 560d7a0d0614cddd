"""How fast the web edition comes alive, and answers: python -m benchmarks.web [FOLDER]

Build it first, and run this on an idle machine. docs/performance.md sums up its tables.
"""

import argparse
import gzip
import json
import re
import time
from pathlib import Path
from statistics import median
from typing import Any, ClassVar

import numpy as np

from benchmarks.explorers import print_table
from svmlearn import compiling, explorers
from svmlearn.explorers.interaction import Interaction
from tools.live.playground_session import PlaygroundSession
from tools.live.session import Session
from tools.preview import Files
from tools.visiting import chromium, live, move, serving
from tools.web_assets import SITE

MOVES = 6  # of each slider, spread over its length
OPTIONS = "({ dataset }) => ({ preset: dataset.preset, hide_answer: 'hideAnswer' in dataset })"


class Compressing(Files):
    """Like a real host, it sends each file with gzip. It also counts the bytes."""

    packed: ClassVar[dict[Path, bytes]] = {}
    sent: ClassVar[list[int]] = []

    def do_GET(self) -> None:
        if (body := self.packed.get(Path(self.translate_path(self.path)))) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.translate_path(self.path)))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        self.sent.append(len(body))


def answers(box: Any, name: str) -> dict[str, float]:
    """Move each slider in the browser. The peer is the same move in this process, with Numba."""
    kind = getattr(explorers, name, None)
    peer = Session(Interaction(kind(**box.evaluate(OPTIONS)))) if kind else PlaygroundSession()
    controls = peer.state()["controls"]
    usable = [control for control in controls if not control.get("disabled")]
    ours, native = [], []
    for control in [each for each in usable if "last" in each] or usable:
        last = control["last"] if "last" in control else len(control["options"]) - 1
        for index in [*np.linspace(0, last, MOVES).round().astype(int).tolist(), control["index"]]:
            ours.append(move(box, control["name"], index))
            began = time.perf_counter()
            peer.receive("set", name=control["name"], index=index)
            json.dumps(peer.state())
            native.append(1000 * (time.perf_counter() - began))
    row = {"median move, ms": median(ours), "slowest move, ms": max(ours)}
    return row | {"native, ms": median(native), "times native": median(ours) / median(native)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SITE)
    folder = parser.parse_args().folder.resolve()
    files = (file for file in folder.rglob("*") if file.is_file())
    Compressing.packed.update({file: gzip.compress(file.read_bytes(), 6) for file in files})
    compiling.start()
    rows = {}
    with serving(folder, Compressing) as address, chromium() as browser:
        for file in [*sorted(folder.glob("notebooks/[0-9]*.html")), folder / "playground.html"]:
            for name in re.findall(r'data-explorer="(\w+)"', file.read_text(encoding="utf-8")):
                # Each is a first visit, with nothing in the browser's cache.
                page = browser.new_page(viewport={"width": 1280, "height": 720})
                Compressing.sent.clear()
                began = time.perf_counter()
                page.goto(address + file.relative_to(folder).as_posix(), wait_until="commit")
                box = live(page, name)
                row = {"live after, s": time.perf_counter() - began}
                rows[name] = row | {"MB": sum(Compressing.sent) / 1e6} | answers(box, name)
                page.close()
    print_table(rows)


if __name__ == "__main__":
    main()
