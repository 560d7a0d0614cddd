"""How results are pickled, and how the pickles of the first release are read.

A pickle holds plain data and one call, `restore(kind, fields)`. That name, the kinds and their
fields are permanent, so the classes behind them are free to change.
"""

import copyreg
import sys
from dataclasses import fields as fields_of
from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import Any

import numpy as np

from svmlearn.arrays import issparse, read_only
from svmlearn.kernels import base, functions, strings
from svmlearn.lazy import sparse
from svmlearn.models.catalogue import MODELS, model_of
from svmlearn.models.comparison import Comparison
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.certificate import Certificate
from svmlearn.reference.problem import Answer, Formulation

BY_NAME = {model.formulation.name: model for model in MODELS.values()}
RECORDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (
        *(Certificate, Comparison, Formulation),
        *(functions.Linear, functions.Polynomial, functions.RBF, functions.Sigmoid),
        *(base.Precomputed, base.Custom, base.Constant, base.Sum, base.Product, base.Composition),
        *(strings.Spectrum, strings.Mismatch),
    )
}
ON_DEMAND = {"Machine": "svmlearn.estimators.machine"}  # It loads scikit-learn.


def restore(kind: str, fields: dict[str, Any]) -> Any:
    """The object that was pickled as these fields."""
    if kind == "fit":
        return _fit(**fields)
    if kind == "built in":
        return BY_NAME[fields["name"]].formulation
    record = RECORDS.get(kind) or getattr(import_module(ON_DEMAND[kind]), kind)
    return record(**{k: MappingProxyType(v) if type(v) is dict else v for k, v in fields.items()})


def reduce_record(record: Any) -> tuple[Any, ...]:
    """Defaults are left out, since a Formulation's are functions that have no name."""
    fields = {
        field.name: dict(value) if isinstance(value, MappingProxyType) else value
        for field in fields_of(record)
        if (value := getattr(record, field.name)) is not field.default or not callable(value)
    }
    return restore, (type(record).__name__, fields)


def _reduce_formulation(formulation: Formulation) -> tuple[Any, ...]:
    if model_of(formulation) in MODELS.values():
        return restore, ("built in", {"name": formulation.name})
    return reduce_record(formulation)


def _reduce_fit(fit: KernelSolution) -> tuple[Any, ...]:
    problem = {field.name: getattr(fit.problem, field.name) for field in fields_of(fit.problem)}
    fields = {"problem": problem, "answer": vars(fit.answer), "b_interval": fit.centred_b_interval}
    return restore, ("fit", fields | {"objective": fit.objective, "method": fit.method})


def _fit(
    problem: Any, answer: Any, b_interval: Any, objective: float, method: str
) -> KernelSolution:
    row = model_of(problem["formulation"])
    read_only(answer["alpha"])
    posed = row.formulation.kind(**problem)
    return row.solution(objective, method, posed, Answer(**answer), b_interval)


for _kind in RECORDS.values():
    copyreg.pickle(_kind, reduce_record)
copyreg.pickle(Formulation, _reduce_formulation)
for _model in MODELS.values():
    copyreg.pickle(_model.solution, _reduce_fit)


# The first release pickled each object's attributes under its class's path. These classes are gone.
FIRST_RELEASE = {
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
    interval = state["centred_b_interval"]
    vars(fit).update(vars(_fit(problem, answer, interval, state["objective"], state["method"])))


KernelSolution.__setstate__ = _migrate  # type: ignore[attr-defined]
for _name, _classes in FIRST_RELEASE.items():
    _module = sys.modules[f"svmlearn.models.{_name}"] = ModuleType(f"svmlearn.models.{_name}")
    vars(_module).update({old: type(old, (), {"model": _name}) for old in _classes.split()})
for _function, _model in MODELS.items():
    _moved = {_function.__name__: _function, _model.solution.__name__: _model.solution}
    vars(sys.modules[f"svmlearn.models.{_function.__name__}"]).update(_moved)
