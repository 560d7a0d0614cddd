"""Limits on time and memory, enforced by watching processes, which works on every system."""

import json
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

POLL_SECONDS = 0.1
WAITING_FACTOR = 4  # the clock gets more than the CPU, so that a busy machine costs nobody points
START_SECONDS = 180  # for the kernel and the sheet's own cells, which no student has touched


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # of CPU, for each cell
    megabytes: float = 2000  # for the submission


class Watch:
    """Follows pytest, its kernel and whatever they start, and the log of cells."""

    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        self.process, self.log = process, log
        self.family = {psutil.Process(process.pid)}
        self.results: list[dict[str, Any]] = []
        self.cell, self.kernel = 0, None

    def until_done(self, trusted: list[bool], limits: Limits) -> tuple[int, str]:
        """Wait for the last cell. Otherwise give the cell to blame, and what it did."""
        growth, timed, last_memory = [0.0] * len(trusted), -1, 0.0
        while True:
            # The log is read last, or a run that ends in between would look like a dead kernel.
            running = self.process.poll() is None
            cpu, memory, kernel_alive = self._measure()
            self._read_log()
            if len(self.results) == len(trusted):
                return 0, ""
            if timed != self.cell:
                timed, cpu_before, began = self.cell, cpu, time.monotonic()
            growth[self.cell] += 0 if trusted[self.cell] else memory - last_memory
            last_memory, allowed = memory, START_SECONDS if trusted[self.cell] else limits.seconds
            if memory > limits.megabytes:
                # The cell that filled the memory need not be the one that added the last drop.
                return growth.index(max(growth)), f"it used more than {limits.megabytes:g} MB."
            if not (running and kernel_alive):
                return self.cell, "it killed the kernel."
            if cpu - cpu_before > allowed or time.monotonic() - began > WAITING_FACTOR * allowed:
                return self.cell, f"it ran for more than {allowed:g} seconds."
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        self._measure()
        for member in self.family:
            with suppress(psutil.Error):
                member.kill()
        self.process.wait()

    def _read_log(self) -> None:
        with suppress(OSError, ValueError):
            lines = self.log.read_text(encoding="utf-8").split("\n")[:-1]
            events = [json.loads(line) for line in lines]
            self.results = [event for event in events if "passed" in event]
            for event in (event for event in events if "kernel" in event):
                self.cell, self.kernel = event["cell"], event["kernel"]

    def _measure(self) -> tuple[float, float, bool]:
        """The family's CPU seconds and megabytes, and whether the kernel (once started) lives."""
        with suppress(psutil.Error):
            self.family.update(psutil.Process(self.process.pid).children(recursive=True))
        cpu, memory, alive = 0.0, 0.0, self.kernel is None
        for member in self.family:
            with suppress(psutil.Error), member.oneshot():
                cpu += sum(member.cpu_times()[:2])
                memory += member.memory_info().rss / 1e6
                alive |= member.pid == self.kernel and member.status() != psutil.STATUS_ZOMBIE
        return cpu, memory, alive
