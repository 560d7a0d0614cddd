"""Platt scaling: probabilities from decision values."""

from typing import Any, Self

import numpy as np
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.model_selection import cross_val_predict
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted

from svmlearn.arrays import Labels, Matrix
from svmlearn.errors import InputError
from svmlearn.estimators.classifiers import class_labels
from svmlearn.theory.logistic import platt


class PlattScaling(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):
    """Gives a classifier probabilities, from a sigmoid fitted to out-of-fold decision values.

    `predict` is the most probable class, so it can differ from the wrapped classifier's. With
    more than two classes each has its own sigmoid, and they are normalised to add up to 1.
    """

    def __init__(self, estimator: Any, *, cv: Any = 5) -> None:
        self.estimator, self.cv = estimator, cv

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Fit `estimator_` to all the rows, and `A_` and `B_` to out-of-fold decision values."""
        if not hasattr(self.estimator, "decision_function"):
            raise InputError(
                "PlattScaling takes a classifier with a decision_function, such as SVC()."
            )
        fitted = clone(self.estimator).fit(X, y)
        y = class_labels(y, len(np.asarray(y)))
        classes, counts = np.unique(y, return_counts=True)
        if isinstance(self.cv, int) and counts.min() < self.cv:
            raise InputError(
                f"The class {classes[counts.argmin()]} has {counts.min()} sample(s), too few for "
                f"cv={self.cv} folds. Lower cv, or leave that class out."
            )
        if getattr(fitted, "decision_function_shape", None) == "ovo" and len(classes) > 2:
            raise InputError(
                "PlattScaling needs one decision value for each class. "
                "Set decision_function_shape='ovr'."
            )
        scores = cross_val_predict(self.estimator, X, y, cv=self.cv, method="decision_function")
        columns = scores.reshape(len(y), -1).T
        lines = [platt(f, y == c) for f, c in zip(columns, classes[-len(columns) :], strict=True)]
        self.estimator_, self.classes_, (self.A_, self.B_) = fitted, classes, np.array(lines).T
        for name in {"n_features_in_", "feature_names_in_"} & vars(fitted).keys():
            setattr(self, name, getattr(fitted, name))
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """A column for each of `classes_`."""
        check_is_fitted(self)
        scores = self.estimator_.decision_function(X)
        z = self.A_ * scores.reshape(len(scores), -1) + self.B_
        return softmax(log_expit(np.hstack([z, -z]) if z.shape[1] == 1 else -z), axis=1)

    def predict(self, X: Any) -> Labels:
        """The most probable class."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]
