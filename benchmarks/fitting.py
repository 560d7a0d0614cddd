"""Fit and predict beside LIBSVM and oneDAL: `python -m benchmarks.fitting [--data FOLDER]`.

Prints Markdown. `--quick` thins the data out, and takes a few minutes. Use an idle machine.
"""

import argparse
import multiprocessing
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from threading import Event, Thread
from typing import Any

import psutil
import sklearn.svm

import svmlearn
from benchmarks.problems import Task, clusters, noisy, tasks
from svmlearn import datasets
from svmlearn.reference.certificate import certify

REPEAT_FOR = 1  # seconds; a quick call is repeated for this long, and its best time counts
PREDICTED_ROWS = 3000
QUICK_ROWS = 3000


def best_times(*calls: Callable[[], Any]) -> list[float]:
    """The calls take turns, so that a machine whose speed drifts treats them alike."""
    times: list[list[float]] = [[] for _ in calls]
    while min(map(sum, times)) < REPEAT_FOR:
        for call, own in zip(calls, times, strict=True):
            if sum(own) < REPEAT_FOR:
                start = time.perf_counter()
                call()
                own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def best_time(call: Callable[[], Any]) -> float:
    return best_times(call)[0]


def certify_again(model: Any) -> None:
    """The part of a fit that is the certificate, with its own pass over K."""
    certify(model.solutions_[0].problem, model.solutions_[0].answer)


def starting() -> None:
    def fresh(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        return best_time(partial(subprocess.run, command, check=True, capture_output=True))

    peer, ours = fresh("-c", "import numpy"), fresh("-c", "import svmlearn")
    usage = fresh("-m", "svmlearn", "--help")
    print(f"A new process imports NumPy in {peer:.3f} s.", end=" ")
    print(f"`import svmlearn` takes {ours / peer:.1f}× that, and `--help` {usage / peer:.1f}×.")


def large_fits(problems: Iterable[Task]) -> None:
    import sklearnex.svm  # Imported here because it has no wheels for macOS.

    print("| Problem | Ours, s (gap) | Certificate | Floor, s | LIBSVM ÷ ours (gap) ", end="")
    print("| oneDAL ÷ ours (gap) | Predict: LIBSVM, oneDAL ÷ ours |\n" + "| --- " * 7 + "|")
    ratios, less_exact = [], []
    for task in problems:
        ours, libsvm, onedal = models = [
            getattr(module, task.model)(cache_size=2000, **task.parameters)
            for module in (svmlearn, sklearn.svm, sklearnex.svm)
        ]
        # LIBSVM goes last because it takes longest, which would set the others far apart in time.
        fit, proof, onedal_fit, libsvm_fit = best_times(
            partial(ours.fit, task.X, task.y),
            partial(certify_again, ours),
            *(partial(peer.fit, task.X, task.y) for peer in (onedal, libsvm)),
        )
        predict, *peers = best_times(*(partial(m.predict, task.X[:PREDICTED_ROWS]) for m in models))
        gap, *gaps = (svmlearn.certify(model, task.X, task.y).gap for model in models)
        fits, predictions = [libsvm_fit / fit, onedal_fit / fit], [peer / predict for peer in peers]
        ratios.append(fits + predictions)
        less_exact += [task.name] * (gap > gaps[0])
        cells = [
            task.name,
            f"{fit:.3g} ({gap:.0e})",
            f"{proof / fit:.0%}",
            f"{best_time(partial(ours.predict, task.X)):.2g}",
            *(f"{ratio:.1f} ({theirs:.0e})" for ratio, theirs in zip(fits, gaps, strict=True)),
            ", ".join(f"{ratio:.1f}" for ratio in predictions),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    for name, summary in (("Geometric mean", geometric_mean), ("Worst row", min)):
        figures = map(summary, zip(*ratios, strict=True))
        print("| {} | | | | {:.1f} | {:.1f} | {:.1f}, {:.1f} |".format(name, *figures))
    print(f"\nOur gap is larger than LIBSVM's in: {', '.join(less_exact) or 'no row'}.")


def small_fits() -> None:
    X, y = datasets.moons(200, noise=0.3)
    print("\n| 200 rows | scikit-learn, ms | ÷ `c_svm` | ÷ `SVC` | Certificate, ms |")
    print("| --- " * 5 + "|")
    for C in (1, 10, 100, 1000):
        ours = svmlearn.SVC(C=C, gamma=1)
        peer, function, estimator, proof = best_times(
            partial(sklearn.svm.SVC(C=C, gamma=1).fit, X, y),
            partial(svmlearn.c_svm, X, y, C=C, kernel=svmlearn.RBF(gamma=1)),
            partial(ours.fit, X, y),
            partial(certify_again, ours),
        )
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


def peak_memory(data: Callable[[int], Any], rows: int, **arguments: Any) -> str:
    """The time of one fit, and the most memory that this process held during it."""
    svmlearn.SVC(C=100).fit(*clusters(3000))  # so that the libraries count as held beforehand
    (X, y), done = data(rows), Event()
    samples = [psutil.Process().memory_info().rss / 2**20]

    def watch() -> None:
        while not done.wait(0.01):
            samples.append(psutil.Process().memory_info().rss / 2**20)

    Thread(target=watch).start()
    start = time.perf_counter()
    model = svmlearn.SVC(**arguments).fit(X, y)
    seconds, peak = time.perf_counter() - start, max(samples)
    done.set()
    problem = f"{rows} × {X.shape[1]}, C={model.C:g} | {model.cache_size}"
    return f"| {problem} | {seconds:.1f} | {peak - samples[0]:.0f} | {peak:.0f} |"


def memory(sizes: Iterable[int]) -> None:
    """The noisy set has thousands of free variables, so it uses all that it is allowed."""
    print("\n| Problem | `cache_size`, MB | Seconds | Added by the fit, MB | Whole process, MB |")
    print("| --- " * 5 + "|")
    fits = [partial(peak_memory, clusters, rows) for rows in sizes]
    fits += [partial(peak_memory, noisy, 8000, C=10, cache_size=size) for size in (50, 200)]
    for fit in fits:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            print(fresh.submit(fit).result())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds the public sets that the docs list")
    parser.add_argument("--quick", action="store_true", help=f"at most {QUICK_ROWS} rows a set")
    options = parser.parse_args()
    svmlearn.SVC(C=1000).fit(*datasets.moons(3000, noise=0.3))  # so that no timing compiles
    starting()
    small_fits()
    hard_cases()
    memory([25_000] if options.quick else [25_000, 50_000, 100_000])
    print()
    large_fits(task.thinned(QUICK_ROWS) if options.quick else task for task in tasks(options.data))


if __name__ == "__main__":
    main()
