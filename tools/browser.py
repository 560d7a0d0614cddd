"""A real JupyterLab on loopback with a real Chromium, for the browser test and the benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import nbformat

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_SECONDS = 120
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def find_browser() -> str | None:
    """The program named by SVMLEARN_BROWSER, or a Chromium on the PATH."""
    names = filter(None, (os.environ.get("SVMLEARN_BROWSER"), *BROWSERS))
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Lab:
    page: Any
    url: str
    token: str
    folder: Path

    def open(self, notebook: str = "") -> None:
        """Open a notebook, or the server's start page, and wait for the kernel."""
        place = f"lab/tree/{notebook}?reset&" if notebook else "?"
        self.page.goto(f"{self.url}{place}token={self.token}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )

    def write_and_open(self, *sources: str) -> None:
        """A new notebook of these code cells, with a kernel of its own."""
        name, cells = f"{secrets.token_hex(4)}.ipynb", [*map(nbformat.v4.new_code_cell, sources)]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.folder / name)
        self.open(name)

    def shut_down_kernels(self) -> None:
        self.page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")

    def on_screen(self, **screen: Any) -> "Lab":
        """The same server on another device, such as `has_touch=True`."""
        return replace(self, page=_new_page(self.page.context.browser, **screen))

    def command(self, name: str) -> None:
        """Run a JupyterLab command, such as "notebook:run-all-cells", to its end."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def sources(self) -> list[str]:
        return self.page.evaluate(
            "jupyterapp.shell.currentWidget.model.sharedModel.cells.map(c => c.getSource())"
        )

    def go_to_cell(self, index: int) -> None:
        self.page.evaluate(
            """async index => {
              const notebook = jupyterapp.shell.currentWidget.content;
              notebook.activeCellIndex = index;
              await notebook.scrollToItem(index);
            }""",
            index,
        )

    def run_cell(self, index: int) -> None:
        self.go_to_cell(index)
        self.command("notebook:run-cell")


@contextmanager
def running_lab(
    scratch: Path, height: int = 720, command: list[str] | None = None
) -> Iterator[Lab]:
    """Start `svmlearn lab` with its files and all of Jupyter's state inside `scratch`."""
    from playwright.sync_api import sync_playwright

    for name, values in SETTINGS.items():
        file = scratch / "settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    homes = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
    }
    token, folder = secrets.token_hex(16), scratch / "course"
    environment = os.environ | {name: str(scratch / place) for name, place in homes.items()}
    arguments = [str(folder), "--", "--no-browser", "--ip=127.0.0.1", "--expose-app-in-browser"]
    with (scratch / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*(command or [sys.executable, "-m", "svmlearn", "lab"]), *arguments],
            env=environment | {"JUPYTER_TOKEN": token},
            cwd=scratch,
            stdout=log,
            stderr=log,
        )
    try:
        url = _wait_for_url(server, scratch)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
            yield Lab(_new_page(browser, height=height), url, token, folder)
    finally:
        server.terminate()
        server.wait()


def _new_page(browser: Any, width: int = 1280, height: int = 720, **screen: Any) -> Any:
    page = browser.new_page(viewport={"width": width, "height": height}, **screen)
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def _wait_for_url(server: subprocess.Popen[bytes], scratch: Path) -> str:
    deadline, log = time.monotonic() + PATIENCE_SECONDS, scratch / "server.log"
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text(errors="replace"):
            with suppress(ValueError):  # The record may not have been written yet.
                (record,) = (scratch / "runtime").glob("jpserver-*.json")
                return str(json.loads(record.read_bytes())["url"])
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(errors='replace')}")
