"""How results are pickled.

A pickle holds plain data and one call, `restore(kind, fields)`. That name, the kinds and their
fields are permanent, so the classes behind them are free to change.
"""

import copyreg
from dataclasses import fields as fields_of
from importlib import import_module
from types import MappingProxyType
from typing import Any

from svmlearn.arrays import read_only
from svmlearn.kernels import base, functions, strings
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
