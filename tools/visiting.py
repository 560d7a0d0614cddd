"""The built web edition on loopback, in a real Chromium, for the tests and the benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

from tools.browser import PATIENCE_SECONDS, QUIET, find_browser
from tools.preview import Files, server_for

# The milliseconds from a slider's move to the refresh of the screen that shows the answer.
MOVE = """(slider, index) => new Promise((resolve) => {
  const canvas = slider.closest(".svm-live").querySelector("canvas");
  const [before, began] = [canvas.dataset.frame, performance.now()];
  const watch = new MutationObserver(() => {
    if (canvas.dataset.frame === before) return;
    watch.disconnect();
    setTimeout(() => resolve(performance.now() - began));
  });
  watch.observe(canvas, { attributeFilter: ["data-frame"] });
  slider.value = index;
  slider.dispatchEvent(new Event(slider.type === "range" ? "input" : "change"));
})"""


@contextmanager
def serving(folder: Path, handler: type[Files] = Files) -> Iterator[str]:
    """The folder's address."""
    with server_for(folder, handler=handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium() -> Iterator[Any]:
    """It can look up no host's name, so nothing but loopback is in its reach."""
    from playwright.sync_api import sync_playwright

    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=[*QUIET, offline])


def live(page: Any, explorer: str) -> Any:
    """Scroll to an explorer, and wait for its first picture."""
    box = page.locator(f"[data-explorer={explorer}]:visible").first
    box.evaluate("box => box.scrollIntoView({ block: 'center', behavior: 'instant' })")
    settled = box.locator("canvas[data-frame], :scope[data-state=still]")
    settled.wait_for(timeout=1000 * PATIENCE_SECONDS)
    if box.get_attribute("data-state") != "live":
        raise RuntimeError(box.locator(".svm-status").inner_text())
    return box


def move(box: Any, control: str, index: int) -> float:
    """Set a slider or a menu, and wait for the picture. The result is in milliseconds."""
    return float(box.locator(f"[name={control}]").evaluate(MOVE, index))
