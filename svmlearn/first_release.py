"""Keeps the pickles of the first release loading, and the names that have since moved working."""

import sys
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from svmlearn.arrays import issparse
from svmlearn.lazy import sparse
from svmlearn.models.catalogue import MODELS
from svmlearn.models.solution import KernelSolution
from svmlearn.pickles import BY_NAME, restore
from svmlearn.reference import certificate
from svmlearn.reference.problem import TOLERANCE, Problem

# That release pickled each object's attributes under its class's path. These classes are gone.
CLASSES = {
    "hard_margin": "HardMargin",
    "c_svm": "CSVM",
    "nu_svm": "NuSVM",
    "epsilon_svr": "EpsilonSVR",
    "nu_svr": "NuSVR",
    "one_class": "OneClass",
    "budget_svm": "BudgetSVM",
    "multiclass_svm": "MulticlassSVM",
    "ranking_svm": "RankingSVM",
    "potential_svm": "PotentialSVM FeatureSelection Columns",
    "problem": "Candidate",
}


def _migrate(fit: KernelSolution, state: dict[str, Any]) -> None:
    """Fill a fit from the attributes that it had in the first release."""
    old, at, name = dict(vars(state["problem"])), state["at"], state["problem"].model
    gram, origin = old.pop("gram"), None
    if hasattr(gram, "centre"):
        origin = sparse.csr_array(gram.centre[None]) if issparse(gram.X) else gram.centre[None]
    parameters = {key: old.pop(key) for key in ("C", "nu", "epsilon", "budget") if key in old}
    if "columns" in old:
        old |= vars(old.pop("columns"))
    if name == "multiclass_svm":
        old["y"] = np.eye(len(old["classes"]))[old["y"].astype(int)]
        old.pop("own", None)
    problem = old | {"parameters": parameters, "kernel": gram.kernel, "X": gram.X, "origin": origin}
    problem["formulation"] = BY_NAME[name].formulation
    answer = {"alpha": at.alpha, "b": at.b, "edge": at.edge}
    answer["w"] = None if origin is None else state["primal_w"]
    fields = {"problem": problem, "answer": answer, "b_interval": state["centred_b_interval"]}
    fields |= {"objective": state["objective"], "method": state["method"]}
    vars(fit).update(vars(restore("fit", fields)))


def _module(name: str) -> dict[str, Any]:
    path = f"svmlearn.models.{name}"
    return vars(sys.modules.setdefault(path, ModuleType(path)))


KernelSolution.__setstate__ = _migrate  # type: ignore[attr-defined]
for _name, _classes in CLASSES.items():
    _module(_name).update({old: type(old, (), {"model": _name}) for old in _classes.split()})

# What a lecturer's copy of a released explorer may import or read.
for _function, _model in MODELS.items():
    _module(_function.__name__).update({f.__name__: f for f in (_function, _model.solution)})
for _name in ("certificate", "status"):
    _module(_name).update({k: v for k, v in vars(certificate).items() if not k.startswith("_")})
_module("problem")["TOLERANCE"] = TOLERANCE


def _attribute(problem: Problem, name: str) -> Any:
    if name in ("box_qp", "offsets"):
        return partial(getattr(problem.formulation, name), problem)
    if name in vars(problem).get("parameters", ()):
        return problem[name]
    raise AttributeError(f"{type(problem).__name__!r} object has no attribute {name!r}")


Problem.__getattr__ = _attribute  # type: ignore[attr-defined]
