"""Test a fitted estimator, ours or scikit-learn's, by the KKT conditions."""

from typing import Any

import numpy as np
from sklearn import svm as theirs
from sklearn.base import is_classifier
from sklearn.utils.validation import check_is_fitted

from svmlearn import libsvm, validation
from svmlearn.arrays import Indices, Samples, Vector, dense
from svmlearn.errors import InputError
from svmlearn.estimators.arguments import kernel_of
from svmlearn.estimators.base import BaseSVM
from svmlearn.estimators.callables import as_arrays, whole_gram
from svmlearn.estimators.classifiers import SVC, NuSVC, class_labels
from svmlearn.estimators.novelty import OneClassSVM
from svmlearn.estimators.regressors import SVR, NuSVR
from svmlearn.kernels import Precomputed
from svmlearn.models.hard_tube import with_cost
from svmlearn.reference import certificate, nu_svr
from svmlearn.reference.problem import TOLERANCE, Answer

ESTIMATORS: tuple[type[BaseSVM], ...] = (SVC, NuSVC, SVR, NuSVR, OneClassSVM)


def certify(
    model: Any, X: Any, y: Any = None, sample_weight: Any = None, *, tol: float = TOLERANCE
) -> certificate.Certificate:
    """The certificate of a fitted binary, regression or one-class estimator, on its training data.

    Only the model's arguments, coefficients and intercept are read. Objectives are in the
    lectures' scaling.
    """
    kind = _kind_of(model)
    check_is_fitted(model)
    kernel = kernel_of(model, model._gamma)
    if (rows := as_arrays(model.kernel if callable(model.kernel) else kernel, X)) is None:
        rows, kernel = whole_gram(model.kernel, X, X), Precomputed()
    X = rows
    s = validation.weights(sample_weight, X.shape[0])
    if is_classifier(model):
        if len(model.classes_) > 2:
            raise InputError(
                f"certify tests one binary problem, and this model has {len(model.classes_)} "
                "classes. svmlearn's own classifiers keep each pair's fit in solutions_."
            )
        y = class_labels(y, len(s))
        s = s * ((y[:, None] == model.classes_) @ model.class_weight_)
    problem = kind._problem(model, X, y, kernel, s)

    coef, b = np.zeros(len(s)), float(model.intercept_[0])
    coef[_support_rows(model, X, s)] = dense(model.dual_coef_).ravel()
    if problem.parameters.get("C") == np.inf:  # Any C above every multiplier forbids slack too.
        problem = with_cost(problem, 2 * abs(coef).max() or 1.0)
    scale, edge = libsvm.read_scale(problem, coef, b)
    alpha, b = problem.multipliers(coef / scale), b / scale
    if problem.origin is not None:
        b += float(dense(problem.origin)[0] @ (certificate.centred(problem).T @ coef)) / scale
    if edge is None and "nu" in problem.parameters:  # A fitted ν-SVR does not keep its ε.
        edge = nu_svr.offsets(problem, certificate.kernel_sums(problem, coef)[0]).edge
    answer = Answer(alpha, b, problem.fixed_edge if edge is None else edge)
    return certificate.certify(problem, answer, validation.positive("tol", tol))


def _kind_of(model: Any) -> type[BaseSVM]:
    for kind in ESTIMATORS:
        if isinstance(model, kind | getattr(theirs, kind.__name__)):
            return kind
    raise InputError(
        f"certify takes an SVC, NuSVC, SVR, NuSVR or OneClassSVM, not {type(model).__name__}. "
        "For a pipeline, pass its last step and the transformed X; a Solution has .certificate()."
    )


def _support_rows(model: Any, X: Samples, s: Vector) -> Indices:
    """scikit-learn can number its support vectors as if the rows of weight zero were not there."""
    vectors = dense(model.support_vectors_)
    if X.shape[0] == model.shape_fit_[0]:
        for numbering in (np.arange(len(s)), np.flatnonzero(s)):
            rows = numbering.take(model.support_, mode="clip")
            same = vectors.size == 0 or vectors.ndim == 1 or np.array_equal(dense(X[rows]), vectors)
            if same and s[rows].all():
                return rows
    raise InputError("X and sample_weight must be those that the model was fitted on, in order.")
