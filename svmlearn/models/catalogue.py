"""The table of models, and the function that fits any formulation, listed here or not."""

import inspect
from collections.abc import Callable
from typing import Any

from svmlearn.errors import InputError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models import functions as core
from svmlearn.models.fitting import Model
from svmlearn.models.further import (
    budget_svm,
    multiclass_svm,
    one_class,
    potential_svm,
    ranking_svm,
)
from svmlearn.models.solution import ClassifierSolution, RegressionSolution
from svmlearn.reference.problem import Formulation, Regression

MODELS: dict[Callable[..., Any], Model] = {
    core.hard_margin: core.HARD_MARGIN,
    core.c_svm: core.C_SVM,
    core.nu_svm: core.NU_SVM,
    core.epsilon_svr: core.EPSILON_SVR,
    core.nu_svr: core.NU_SVR,
    one_class.one_class: one_class.MODEL,
    budget_svm.budget_svm: budget_svm.MODEL,
    multiclass_svm.multiclass_svm: multiclass_svm.MODEL,
    ranking_svm.ranking_svm: ranking_svm.MODEL,
    potential_svm.potential_svm: potential_svm.MODEL,
}


def model_of(formulation: Formulation) -> Model:
    """A formulation's row. One that is not listed is not rescaled, since its units are unknown."""
    listed = (model for model in MODELS.values() if model.formulation is formulation)
    result = RegressionSolution if issubclass(formulation.kind, Regression) else ClassifierSolution
    return next(listed, Model(formulation, result, beyond_cvxpy="Use"))


def solve(
    formulation: Formulation,
    X: Any,
    y: Any,
    *,
    kernel: KernelLike = LINEAR,
    method: str = "dual",
    sample_weight: Any = None,
    **parameters: float,
) -> Any:
    """Fit a formulation of your own. Its parameters go by name: `solve(squared, X, y, C=1)`."""
    if not isinstance(formulation, Formulation):
        raise InputError(f"solve takes a Formulation first, not {formulation!r}.")
    if sample_weight is not None and not formulation.weighted:
        raise InputError(f"{formulation.name} takes no sample_weight, since it is not weighted.")
    try:
        weights = {"s": sample_weight} if formulation.weighted else {}
        inspect.signature(formulation.primal).bind(X, y, **weights, **parameters)
    except TypeError as cause:
        raise InputError(f"The parameters do not fit {formulation.name}: {cause}.") from None
    model = model_of(formulation)
    return model.fit(model.problem(X, y, kernel, sample_weight, **parameters), method)
