"""Limits on time and memory, enforced by watching processes, which works on every system."""

import json
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

POLL_SECONDS = 0.1
SEARCH_SECONDS = 0.5  # between searches for new processes, which go through all of the machine's
WAITING_FACTOR = 4  # the clock gets more than the CPU, so that a busy machine costs nobody points
START_SECONDS = 180  # for the kernel and the sheet's set-up, which no student has touched
STOP_SECONDS = 5


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # of CPU, for each cell
    megabytes: float = 2000  # for the submission


class Watch:
    """Follows nbval, its kernel and whatever they start, and the log of cells."""

    def __init__(
        self, process: subprocess.Popen[bytes], log: Path, resident: Sequence[psutil.Process] = ()
    ) -> None:
        """`resident` are the fork server's own processes, the outermost first."""
        self.process, self.log, self.resident = process, log, resident
        self.runner, self.started = psutil.Process(process.pid), set[psutil.Process]()
        self.results: list[dict[str, Any]] = []
        self.cell, self.done, self._searched = 0, False, 0.0
        self._cpu_when_found: dict[psutil.Process, float] = {}

    def until_done(self, trusted: list[bool], limits: Limits) -> tuple[int, str]:
        """Wait for the last cell. Otherwise give the cell to blame, and what it did."""
        growth, timed, last_memory = [0.0] * len(trusted), -1, 0.0
        while True:
            # The log is read last, or a run that ends in between would look like a dead kernel.
            running = self.process.poll() is None
            cpu, memory = self._measure()
            self._read_log()
            if self.done or (len(self.results) == len(trusted) and not running):
                return 0, ""
            if timed != self.cell:
                timed, cpu_before, began = self.cell, cpu, time.monotonic()
            growth[self.cell] += 0 if trusted[self.cell] else memory - last_memory
            last_memory, allowed = memory, START_SECONDS if trusted[self.cell] else limits.seconds
            if memory > limits.megabytes:
                # The cell that filled the memory need not be the one that added the last drop.
                return growth.index(max(growth)), f"it used more than {limits.megabytes:g} MB."
            if not running:
                return self.cell, "it killed the kernel."
            if cpu - cpu_before > allowed or time.monotonic() - began > WAITING_FACTOR * allowed:
                return self.cell, f"it ran for more than {allowed:g} seconds."
            time.sleep(POLL_SECONDS)

    def stop(self) -> bool:
        """End whatever the submission started, and say whether all of it has gone."""
        self._search()
        if not self.done:  # Otherwise nbval is ready for another notebook.
            self.process.kill()
            self.process.wait()
        deadline = time.monotonic() + STOP_SECONDS
        while (alive := [p for p in self.started if _is_alive(p)]) and time.monotonic() < deadline:
            for member in alive:
                with suppress(psutil.Error):
                    member.kill()
            time.sleep(POLL_SECONDS / 5)
            self._search()
        return not alive

    def _read_log(self) -> None:
        with suppress(OSError, ValueError):
            lines = self.log.read_text(encoding="utf-8").split("\n")[:-1]
            events = [json.loads(line) for line in lines]
            self.results = [event for event in events if "reports" in event]
            self.cell = max((event.get("cell", 0) for event in events), default=0)
            self.done = any("done" in event for event in events)

    def _search(self) -> None:
        self._searched = time.monotonic()
        for root in (self.runner, *self.resident[:1]):
            with suppress(psutil.Error):
                self.started |= set(root.children(recursive=True)) - set(self.resident)

    def _measure(self) -> tuple[float, float]:
        """The CPU seconds that they all have used since they were found, and their megabytes."""
        if time.monotonic() > self._searched + SEARCH_SECONDS:
            self._search()
        cpu, memory = 0.0, 0.0
        for member in (self.runner, *self.started):
            with suppress(psutil.Error), member.oneshot():
                used = sum(member.cpu_times()[:2])
                cpu += used - self._cpu_when_found.setdefault(member, used)
                memory += member.memory_info().rss / 1e6
        return cpu, memory


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
