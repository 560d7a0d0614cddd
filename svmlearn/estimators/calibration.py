"""Platt scaling: probabilities from any classifier's decision values."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy.special import log_expit, softmax
from sklearn import get_config
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import Tags, _safe_indexing, get_tags, indexable
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from svmlearn import validation
from svmlearn.arrays import Indices, Labels, Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.estimators.classifiers import class_labels
from svmlearn.estimators.sigmoids import dealt_folds
from svmlearn.theory.logistic import platt


class PlattScaling(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):
    """Gives a classifier probabilities, from a sigmoid fitted to out-of-fold decision values.

    `predict` is the most probable class, so it can differ from the wrapped classifier's. With
    more than two classes each has its own sigmoid, and they are normalised to add up to 1.
    """

    _weighted: Any = slice(None)  # which of `classes_` had any weight; older pickles lack this

    def __init__(self, estimator: Any, *, cv: Any = 5) -> None:
        self.estimator, self.cv = estimator, cv

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit `estimator_` to all the rows, and `A_` and `B_` to out-of-fold decision values."""
        if not hasattr(self.estimator, "decision_function"):
            raise InputError(
                "PlattScaling takes a classifier with a decision_function, such as SVC()."
            )
        X, y = indexable(X, class_labels(y))
        if len(classes := np.unique(y)) < 2:
            raise InputError(f"y has {len(classes)} class, and a classifier needs at least two.")
        s = validation.weights(sample_weight, len(y))
        present = np.unique(y[s > 0])  # A bag's weights may leave one class, which is then certain.
        fitted, lines = self._calibrated(X, y, s) if len(present) > 1 else (None, np.empty((0, 2)))
        self.estimator_, self.classes_, (self.A_, self.B_) = fitted, classes, lines.T
        self._weighted = np.isin(classes, present)
        for name in ("n_features_in_", "feature_names_in_"):
            self.__dict__.pop(name, None)
            if hasattr(fitted, name):
                setattr(self, name, getattr(fitted, name))
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """A column for each of `classes_`. A class that had no weight has the probability 0."""
        check_is_fitted(self)
        if self.estimator_ is None:
            return np.tile(self._weighted * 1.0, (validation.count(X), 1))
        scores = self.estimator_.decision_function(X)
        z = self.A_ * scores.reshape(len(scores), -1) + self.B_
        p = np.zeros((len(z), len(self.classes_)))
        p[:, self._weighted] = softmax(log_expit(np.hstack([z, -z]) if z.shape[1] == 1 else -z), 1)
        return p

    def predict(self, X: Any) -> Labels:
        """The most probable class."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _calibrated(self, X: Any, y: Labels, s: Vector) -> tuple[Any, Matrix]:
        """The fitted classifier, and an A and a B for each of its decision values."""
        rows, classes = np.flatnonzero(s), np.unique(y[s > 0])
        if s.all() or get_tags(self).input_tags.pairwise:  # A Gram matrix keeps every column.
            fitted = self._fitted(X, y, s)
        else:
            fitted = self._fitted(_safe_indexing(X, rows), y[rows], s[rows])
        rows, scores = self._out_of_fold(X, y, s, len(classes))
        by_pair = getattr(fitted, "decision_function_shape", None) == "ovo"
        if len(classes) > 2 and (by_pair or scores.shape[1] != len(classes)):
            raise InputError(
                "PlattScaling needs one decision value for each class. "
                "Set decision_function_shape='ovr', and give no class a class_weight of zero."
            )
        sides = zip(scores.T, classes[-scores.shape[1] :], strict=True)
        return fitted, np.array([platt(f, y[rows] == label, s[rows]) for f, label in sides])

    def _out_of_fold(self, X: Any, y: Labels, s: Vector, classes: int) -> tuple[Indices, Matrix]:
        """The rows that were tested, and their decision values."""
        tested, scores = [], []
        for train, test in self._folds(X, y, s):
            if len(np.unique(y[train])) < classes:
                raise InputError("A training set of cv lacks a class. Give cv a number of folds.")
            known, new = _safe_indexing(X, train), _safe_indexing(X, test)
            if get_tags(self).input_tags.pairwise:
                known, new = (np.asarray(part)[:, train] for part in (known, new))
            values = self._fitted(known, y[train], s[train]).decision_function(new)
            tested.append(test)
            scores.append(values.reshape(len(test), -1))
        return np.concatenate(tested), np.concatenate(scores)

    def _folds(self, X: Any, y: Labels, s: Vector) -> list[tuple[Indices, Indices]]:
        """Training and test rows, without those of weight zero."""
        splitter, rows = check_cv(self.cv, y, classifier=True), np.flatnonzero(s)
        if self.cv is not None and not isinstance(self.cv, Integral):
            folds = ([np.arange(len(y))[part] for part in fold] for fold in splitter.split(X, y))
            return [(a[s[a] > 0], b[s[b] > 0]) for a, b in folds if s[b].any()]
        if (most := np.unique(y, return_counts=True)[1].max()) < splitter.n_splits:
            raise InputError(
                f"The largest class has {most} sample(s), too few for cv={splitter.n_splits} "
                "folds. Lower cv."
            )
        if np.unique(y[rows], return_counts=True)[1].min() < splitter.n_splits:
            return dealt_folds(y, rows, splitter.n_splits)
        return [(rows[train], rows[test]) for train, test in splitter.split(rows, y[rows])]

    def _fitted(self, X: Any, y: Labels, s: Vector) -> Any:
        """A clone, given the weights in whichever way it takes them."""
        model = last = clone(self.estimator)
        if (s == 1).all():
            return model.fit(X, y)
        path = ""
        while isinstance(last, Pipeline) and not get_config()["enable_metadata_routing"]:
            name, last = last.steps[-1]
            path += f"{name}__"
        copies = not (s % 1).any() and not get_tags(self).input_tags.pairwise
        if copies and not has_fit_parameter(last, "sample_weight"):
            rows = np.repeat(np.arange(len(s)), s.astype(int))
            return model.fit(_safe_indexing(X, rows), y[rows])
        return model.fit(X, y, **{f"{path}sample_weight": s})
