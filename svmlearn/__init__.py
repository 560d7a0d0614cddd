"""Support vector machines, solved three independent ways and certified by the KKT conditions.

>>> import svmlearn as svm
>>> X, y = [[0, 0], [2, 0], [0, 1], [3, 3]], [-1, 1, 1, 1]
>>> svm.hard_margin(X, y).certificate().ok
True
>>> svm.compare(svm.hard_margin, X, y).agree
True
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from svmlearn import first_release, pickles  # noqa: F401 (they register how results are pickled)
from svmlearn.kernels import RBF, Linear, Mismatch, Polynomial, Precomputed, Sigmoid, Spectrum
from svmlearn.models.catalogue import solve
from svmlearn.models.comparison import compare
from svmlearn.models.functions import c_svm, epsilon_svr, hard_margin, nu_svm, nu_svr
from svmlearn.models.further.budget_svm import budget_svm
from svmlearn.models.further.multiclass_svm import multiclass_svm
from svmlearn.models.further.one_class import one_class
from svmlearn.models.further.potential_svm import potential_svm
from svmlearn.models.further.ranking_svm import ranking_svm
from svmlearn.models.solution import Solution
from svmlearn.reference.certificate import Certificate
from svmlearn.reference.problem import Formulation, Posed

if TYPE_CHECKING:
    from svmlearn.estimators import (
        SVC,
        SVR,
        MultiClassSVC,
        NuSVC,
        NuSVR,
        OneClassSVM,
        PlattScaling,
        certify,
    )
    from svmlearn.storage import load_model, save_model

__all__ = [
    "RBF",
    "SVC",
    "SVR",
    "Certificate",
    "Formulation",
    "Linear",
    "Mismatch",
    "MultiClassSVC",
    "NuSVC",
    "NuSVR",
    "OneClassSVM",
    "PlattScaling",
    "Polynomial",
    "Posed",
    "Precomputed",
    "Sigmoid",
    "Solution",
    "Spectrum",
    "budget_svm",
    "c_svm",
    "certify",
    "compare",
    "epsilon_svr",
    "hard_margin",
    "load_model",
    "multiclass_svm",
    "nu_svm",
    "nu_svr",
    "one_class",
    "potential_svm",
    "ranking_svm",
    "save_model",
    "solve",
]


def __getattr__(name: str) -> Any:
    """Estimators and model files load on first use: scikit-learn takes a second to import."""
    if name not in __all__:
        raise AttributeError(f"module 'svmlearn' has no attribute {name!r}")
    estimators = import_module("svmlearn.estimators")
    return getattr(estimators, name, None) or getattr(import_module("svmlearn.storage"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
