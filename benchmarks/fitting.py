"""Fit and predict beside LIBSVM and oneDAL: `python -m benchmarks.fitting [--data FOLDER]`.

Prints Markdown. Run it on an idle machine.
"""

import argparse
import multiprocessing
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from threading import Event, Thread
from typing import Any, NamedTuple

import psutil
import sklearn.svm

import svmlearn
from benchmarks.problems import Task, clusters, tasks
from svmlearn import datasets
from svmlearn.reference.certificate import certify

REPEAT_FOR = 2  # seconds; a quick call is repeated for this long, and its best time counts
PREDICTED_ROWS = 3000


class Outcome(NamedTuple):
    fit: float
    gap: float
    predict: float
    model: Any


def best_time(call: Callable[[], Any]) -> float:
    times: list[float] = []
    while sum(times) < REPEAT_FOR:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(module: Any, task: Task) -> Outcome:
    model = getattr(module, task.model)(cache_size=2000, **task.parameters)
    fit = best_time(partial(model.fit, task.X, task.y))
    predict = best_time(partial(model.predict, task.X[:PREDICTED_ROWS]))
    return Outcome(fit, svmlearn.certify(model, task.X, task.y).gap, predict, model)


def certifying(fit: Any) -> float:
    """The part of a fit's time that the certificate takes, with its own pass over K."""
    return best_time(partial(certify, fit.problem, fit.answer))


def starting() -> None:
    def fresh(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        return best_time(partial(subprocess.run, command, check=True, capture_output=True))

    peer, ours = fresh("-c", "import numpy"), fresh("-c", "import svmlearn")
    usage = fresh("-m", "svmlearn", "--help")
    print(f"A new process imports NumPy in {peer:.3f} s.", end=" ")
    print(f"`import svmlearn` takes {ours / peer:.1f}× that, and `--help` {usage / peer:.1f}×.")


def large_fits(folder: Path | None) -> None:
    import sklearnex.svm  # Imported here because it has no wheels for macOS.

    print("| Problem | Ours, s (gap) | Certificate | Floor, s | LIBSVM ÷ ours (gap) ", end="")
    print("| oneDAL ÷ ours (gap) | Predict: LIBSVM, oneDAL ÷ ours |\n" + "| --- " * 7 + "|")
    ratios = []
    for task in tasks(folder):
        ours, *peers = (measure(m, task) for m in (svmlearn, sklearn.svm, sklearnex.svm))
        floor = best_time(partial(ours.model.predict, task.X))
        fits = [peer.fit / ours.fit for peer in peers]
        predictions = [peer.predict / ours.predict for peer in peers]
        share = certifying(ours.model.solutions_[0]) / ours.fit
        ratios.append(fits + predictions)
        cells = [
            task.name,
            f"{ours.fit:.3g} ({ours.gap:.0e})",
            f"{share:.0%}",
            f"{floor:.2g}",
            *(f"{ratio:.1f} ({peer.gap:.0e})" for ratio, peer in zip(fits, peers, strict=True)),
            ", ".join(f"{ratio:.1f}" for ratio in predictions),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
    print("| Geometric mean | | | | {:.1f} | {:.1f} | {:.1f}, {:.1f} |".format(*means))


def small_fits() -> None:
    X, y = datasets.moons(200, noise=0.3)
    print("\n| 200 rows | scikit-learn, ms | ÷ `c_svm` | ÷ `SVC` | Certificate, ms |")
    print("| --- " * 5 + "|")
    for C in (1, 10, 100, 1000):
        peer = best_time(partial(sklearn.svm.SVC(C=C, gamma=1).fit, X, y))
        function = best_time(partial(svmlearn.c_svm, X, y, C=C, kernel=svmlearn.RBF(gamma=1)))
        estimator = best_time(partial(svmlearn.SVC(C=C, gamma=1).fit, X, y))
        proof = certifying(svmlearn.c_svm(X, y, C=C, kernel=svmlearn.RBF(gamma=1)))
        cells = 1e3 * peer, peer / function, peer / estimator, 1e3 * proof
        print(f"| C = {C} |", *(f"{cell:.1f} |" for cell in cells))


def hard_cases() -> None:
    from tests.hard_cases import CASES, fitted

    times = {}
    for name in CASES:
        start = time.perf_counter()
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):
            fitted(name)
        times[name] = time.perf_counter() - start
    print(f"\nSlowest hard case: {max(times, key=times.__getitem__)}, {max(times.values()):.3f} s")


def peak_memory(rows: int) -> tuple[float, float]:
    """The time of one fit, and the most memory that this process held during it, in MB."""
    samples, done, data = [0], Event(), clusters(rows)

    def watch() -> None:
        while not done.wait(0.02):
            samples.append(psutil.Process().memory_info().rss)

    Thread(target=watch).start()
    start = time.perf_counter()
    svmlearn.SVC().fit(*data)
    done.set()
    return time.perf_counter() - start, max(samples) / 1e6


def memory() -> None:
    for rows in (25_000, 50_000, 100_000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            seconds, peak = fresh.submit(peak_memory, rows).result()
        print(f"{rows} x 20: {seconds:.1f} s, whole process {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds the public sets that the docs list")
    folder = parser.parse_args().data
    svmlearn.SVC().fit(*clusters(3000))  # so that no timing includes compilation
    starting()
    small_fits()
    hard_cases()
    memory()
    print()
    large_fits(folder)


if __name__ == "__main__":
    main()
