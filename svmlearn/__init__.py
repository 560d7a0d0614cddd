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

from svmlearn.kernels import RBF, Linear, Mismatch, Polynomial, Precomputed, Sigmoid, Spectrum
from svmlearn.models.budget_svm import budget_svm
from svmlearn.models.c_svm import c_svm
from svmlearn.models.certificate import Certificate
from svmlearn.models.comparison import compare
from svmlearn.models.epsilon_svr import epsilon_svr
from svmlearn.models.hard_margin import hard_margin
from svmlearn.models.multiclass_svm import multiclass_svm
from svmlearn.models.nu_svm import nu_svm
from svmlearn.models.nu_svr import nu_svr
from svmlearn.models.one_class import one_class
from svmlearn.models.potential_svm import potential_svm
from svmlearn.models.ranking_svm import ranking_svm
from svmlearn.models.solution import Solution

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
    "Linear",
    "Mismatch",
    "MultiClassSVC",
    "NuSVC",
    "NuSVR",
    "OneClassSVM",
    "PlattScaling",
    "Polynomial",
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
]


def __getattr__(name: str) -> Any:
    """Estimators and model files load on first use: scikit-learn takes a second to import."""
    if name not in __all__:
        raise AttributeError(f"module 'svmlearn' has no attribute {name!r}")
    estimators = import_module("svmlearn.estimators")
    return getattr(estimators, name, None) or getattr(import_module("svmlearn.storage"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
