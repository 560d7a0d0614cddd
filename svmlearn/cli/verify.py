"""Solve all five models three ways on real data, and certify the answers.

The exit status is 0 only if primal, dual and SMO agree and are all certified.

examples:
  svmlearn verify
  svmlearn verify --json
"""

import argparse
import json
from collections.abc import Iterator
from typing import Any

import svmlearn as svm
from svmlearn import datasets
from svmlearn.models.comparison import Comparison


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object instead")


def run(options: argparse.Namespace) -> int:
    reports = []
    for data, comparison in _bundled_comparisons():
        reports.append({"data": data} | _report(comparison))
        if not options.json:
            proof = comparison.solutions["smo"].certificate()
            print(f"== {data} ==\n{comparison}\n{proof}\n", flush=True)
    failed = [report["model"] for report in reports if not report["ok"]]
    if options.json:
        print(json.dumps({"ok": not failed, "models": reports}, indent=1))
    elif failed:
        print(f"NOT VERIFIED: {', '.join(failed)}.")
    else:
        print(f"Verified: primal = dual = SMO for all {len(reports)} models.")
    return 1 if failed else 0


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
    problem = comparison.solutions["smo"].problem
    return {
        "model": problem.name,
        "parameters": problem.parameters,
        "kernel": str(problem.gram.kernel),
        "ok": comparison.agree and all(method["certified"] for method in methods.values()),
        "agree": comparison.agree,
        "objective_difference": comparison.objective_difference,
        "decision_difference": comparison.decision_difference,
        "methods": methods,
    }
