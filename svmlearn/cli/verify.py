"""Solve three ways, and certify the answers: on your FILE, or all five models on bundled data.

The exit status is 0 only if primal, dual and SMO agree and are all certified.

examples:
  svmlearn verify
  svmlearn verify patients.csv --target disease --scale --model nu-svm --nu 0.4 --plot kkt.png
  svmlearn verify abalone.data --scale --subsample 300 --json
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import combinations
from typing import Any

import numpy as np

import svmlearn as svm
from svmlearn import datasets, theory, validation
from svmlearn.arrays import Indices, Samples, issparse
from svmlearn.cli import file_options, model_options
from svmlearn.cli.file_options import path
from svmlearn.datasets.schema import DataFile, spelled
from svmlearn.errors import InputError, TooLargeError
from svmlearn.models.comparison import Comparison
from svmlearn.models.convex import MOST_ROWS

PICTURES = (".png", ".svg", ".pdf")
MOST_CLASSES = 10  # every pair is solved three times


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", type=path, help="your own samples")
    add("--json", action="store_true", help="print one JSON object instead")
    add("--plot", metavar="PICTURE", type=path, help=f"save a picture: {', '.join(PICTURES)}")
    add("--subsample", metavar="N", type=int, help=f"use N random rows; cvxpy takes {MOST_ROWS}")
    add("--seed", type=int, help="of the subsample (default: 0)")
    model_options.declare(parser)


def run(options: argparse.Namespace) -> int:
    _require_usable(options)
    reports, comparisons = [], {}
    for data, comparison in _own_comparisons(options) if options.file else _bundled_comparisons():
        reports.append({"data": data} | _report(comparison))
        comparisons[f"{data}: {comparison.reference.problem.name}"] = comparison
        if not options.json:
            fit = comparison.reference
            bounds = [theory.nu_property(fit)] if "nu" in fit.problem.parameters else []
            print(f"== {data} ==", comparison, fit.certificate(), *bounds, "", sep="\n", flush=True)
    if options.plot:
        from svmlearn.plots.agreement import save_agreement  # It loads Matplotlib.

        save_agreement(comparisons, options.plot)
    failed = [report["model"] for report in reports if not report["ok"]]
    if options.json:
        print(json.dumps({"ok": not failed, "models": reports}, indent=1))
    elif failed:
        print(f"NOT VERIFIED: {', '.join(failed)}.")
    else:
        print(
            f"Verified: primal = dual = SMO{f' in all {len(reports)} cases' * (len(reports) > 1)}."
        )
    return 1 if failed else 0


def _require_usable(options: argparse.Namespace) -> None:
    names = (*file_options.NAMES, *model_options.NAMES, "scale", "subsample", "seed")
    given = [name for name in names if getattr(options, name) is not None]
    if given and not options.file:
        raise InputError(f"The option {given[0].replace('_', '-')} needs a FILE of samples.")
    plot = options.plot
    if plot and not (plot.suffix.lower() in PICTURES and plot.parent.is_dir()):
        raise InputError(f"--plot takes a {' or '.join(PICTURES)} file in a folder that exists.")


def _own_comparisons(options: argparse.Namespace) -> Iterator[tuple[str, Comparison]]:
    from svmlearn.storage.model import Scale  # Imported here because it loads scikit-learn.

    data = model_options.read(options)
    X: Samples = Scale.of(data.X)(data.X) if options.scale else data.X
    by_class = model_options.request(options, data).model.learns == "classes"
    rows = _subsample(data, by_class, options.subsample, options.seed or 0)
    request = model_options.request(options, replace(data, X=X[rows]))
    X = X[:, np.unique(X[rows].indices)] if issparse(X) else X
    parts = {options.file.name: rows}
    if data.y is not None and by_class and len(classes := np.unique(data.y[rows])) > 2:
        if len(classes) > MOST_CLASSES:
            raise TooLargeError(f"verify takes {MOST_CLASSES} classes, not {len(classes)}.")
        parts = {
            f"{spelled(a)} against {spelled(b)}": rows[np.isin(data.y[rows], [a, b])]
            for a, b in combinations(classes, 2)
        }
    if (most := max(map(len, parts.values()))) > MOST_ROWS:
        raise TooLargeError(
            f"cvxpy takes at most {MOST_ROWS} rows, and this problem has {most}. Give, say, "
            "--subsample 300. svmlearn train has no such limit."
        )
    stream = sys.stderr if options.json else sys.stdout
    print(f"{data}\n{request.describe(len(rows))}\n", file=stream, flush=True)
    for title, part in parts.items():
        samples = (
            [X[part]] if data.y is None or not request.model.learns else [X[part], data.y[part]]
        )
        settings = {**request.parameters, "kernel": request.kernel}
        yield (
            f"{title}, {len(part)} rows",
            svm.compare(request.model.function, *samples, **settings),
        )


def _subsample(data: DataFile, by_class: bool, size: int | None, seed: int) -> Indices:
    """Rows in the file's order. Each class keeps its share."""
    count = data.X.shape[0]
    size = count if size is None else min(validation.whole("--subsample", size, least=2), count)
    order = np.random.default_rng(validation.whole("--seed", seed, least=0)).permutation(count)
    if data.y is not None and by_class:
        order = order[np.argsort(data.y[order], kind="stable")]
    return np.sort(order[np.linspace(0, count - 1, size).round().astype(int)])


def _bundled_comparisons() -> Iterator[tuple[str, Comparison]]:
    X, y, _ = datasets.heart()
    X, kernel = datasets.standardise(X), svm.RBF(gamma=0.05)
    data = f"Cleveland heart disease, {len(X)} rows, {X.shape[1]} standardised features"
    yield data, svm.compare(svm.hard_margin, X, y, kernel=kernel)
    yield data, svm.compare(svm.c_svm, X, y, C=1, kernel=kernel)
    yield data, svm.compare(svm.nu_svm, X, y, nu=0.4, kernel=kernel)

    X, y, _ = datasets.diabetes()
    X = datasets.standardise(X)
    data = f"Diabetes, {len(X)} rows, {X.shape[1]} standardised features"
    yield data, svm.compare(svm.epsilon_svr, X, y, C=50, epsilon=20, kernel=kernel)
    yield data, svm.compare(svm.nu_svr, X, y, C=20_000, nu=0.5, kernel=kernel)


def _report(comparison: Comparison) -> dict[str, Any]:
    methods = {}
    for method, fit in comparison.solutions.items():
        proof = fit.certificate()
        methods[method] = {
            "objective": fit.objective,
            "b": fit.b,
            "support_vectors": len(fit.support),
            "gap": proof.gap,
            "residuals": dict(proof.residuals),
            "certified": proof.ok,
        }
    problem, bounds = comparison.reference.problem, None
    if "nu" in problem.parameters:
        bounds = asdict(theory.nu_property(comparison.reference))
    return {
        "model": problem.name,
        "parameters": problem.parameters,
        "kernel": str(problem.kernel),
        "ok": comparison.agree and all(method["certified"] for method in methods.values()),
        "agree": comparison.agree,
        "objective_difference": comparison.objective_difference,
        "decision_difference": comparison.decision_difference,
        "methods": methods,
        "failures": dict(comparison.failures),
        "nu_property": bounds,
    }
