"""A model as a file holds it: enough to predict, and nothing of the training problem."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, hstack, issparse
from sklearn.utils.validation import check_is_fitted

from svmlearn import libsvm, validation
from svmlearn.arrays import Labels, Matrix, Samples, Vector, dense
from svmlearn.datasets.schema import Column, Schema
from svmlearn.errors import InputError, TooLargeError
from svmlearn.estimators.base import BaseSVM
from svmlearn.estimators.machine import Machine, tally
from svmlearn.kernels import Linear, Precomputed
from svmlearn.models.solution import KernelSolution


@dataclass(frozen=True, eq=False)
class Scale:
    """Maps each feature's training range to [−1, 1], as svm-scale does. A constant becomes 0."""

    low: Vector
    high: Vector

    @classmethod
    def of(cls, X: Samples) -> Self:
        if issparse(X):
            raise TooLargeError("--scale would fill in the zeros of this large sparse file.")
        return cls(X.min(axis=0), X.max(axis=0))

    def __call__(self, X: Samples) -> Matrix:
        X, span = dense(X[:, : len(self.low)]), self.high - self.low
        return np.divide(2 * (X - self.low), span, out=np.ones(X.shape), where=span > 0) - 1


@dataclass(frozen=True, eq=False)
class StoredModel:
    """Predicts exactly as LIBSVM does from the same file."""

    svm_type: str
    machine: Machine
    classes: Labels | None  # in the machine's order
    schema: Schema
    scale: Scale | None = None

    @classmethod
    def of(cls, model: Any) -> "StoredModel":
        """From a fitted estimator or a Solution."""
        if isinstance(model, cls):
            return model
        if isinstance(model, BaseSVM):
            check_is_fitted(model)
            if model._untouched_X is not None:
                raise InputError("A model file cannot hold a kernel function. Pickle the model.")
            if not model.solutions_:
                raise InputError("The model's solutions_ were removed. Fit it again to save it.")
            fit, machine = model.solutions_[0], model._machine
            classes = getattr(model, "classes_", None)
        elif isinstance(model, KernelSolution) and model.problem.name in libsvm.TYPES:
            fit, machine, classes = model, Machine.of(model), model.problem.classes
        else:
            raise InputError(
                "LIBSVM's format holds svmlearn's five estimators and the fits of their models, "
                f"not {type(model).__name__}."
            )
        if classes is not None and len(classes) == 2:  # so that f > 0 means the larger, as ever
            machine, classes = machine.turned_round(), classes[::-1]
        columns = tuple(map(Column, getattr(model, "feature_names_in_", ())))
        width = fit.X.shape[-1]
        schema = Schema(
            width, columns, named=bool(columns), usual_width=width * (not issparse(fit.X))
        )
        return cls(libsvm.TYPES[fit.problem.name], machine, classes, schema)

    @property
    def precomputed(self) -> bool:
        """Whether column j of X is to hold the kernel's values against training row j, from 0."""
        return isinstance(self.machine.kernel, Precomputed)

    def decision_values(self, X: Any) -> Matrix:
        """LIBSVM's: a column for each pair of the file's labels, positive for the earlier one."""
        X = validation.table("X", self._in_trained_order(X))
        if self.precomputed:
            if X.shape[1] < (needed := self.machine.vectors.max(initial=0) + 1):
                raise InputError(
                    f"The model's kernel is precomputed, and training row {needed} is a support "
                    f"vector, but X has kernel values against only {X.shape[1]} rows."
                )
            return self.machine.decision_values(X)
        # LIBSVM's files leave zeros out, so a model or a row may know of features the other lacks.
        extensible = not self.schema.columns and X.shape[1] > self.schema.width
        if X.shape[1] != self.schema.width and not extensible:
            raise InputError(f"X has {X.shape[1]} features, but the model has {self.schema.width}.")
        X = self.scale(X) if self.scale else X
        if not issparse(X) and X.shape[1] == self.schema.width:
            return self.machine.decision_values(X)
        machine, X = _on_shared_features(self.machine, csr_array(X))
        return machine.decision_values(X)

    def decision_function(self, X: Any) -> Matrix:
        """f, positive for the larger of two classes in any file. Else `decision_values`."""
        values = self.decision_values(X)
        turned = self.classes is not None and self.classes[0] < self.classes[-1]
        return values if values.shape[1] != 1 else (-1 if turned else 1) * values[:, 0]

    def predict(self, X: Any) -> Labels:
        """Classes, targets, or ±1 for inliers and outliers."""
        return self.predictions(self.decision_values(X))

    def predictions(self, values: Matrix) -> Labels:
        """What these decision values predict. A tied vote goes to the file's earlier label."""
        if self.classes is not None:
            return self.classes[tally(values, len(self.classes))[0].argmax(axis=1)]
        return np.where(values[:, 0] > 0, 1, -1) if self.svm_type == "one_class" else values[:, 0]

    def _in_trained_order(self, X: Any) -> Any:
        if not (self.schema.named and hasattr(X, "columns")):
            return X
        names = [name for column in self.schema.columns for name in column.features]
        if absent := [name for name in names if name not in X.columns]:
            raise InputError(f"The model needs the column {absent[0]!r}, which X lacks.")
        return X[names]


def _on_shared_features(machine: Machine, X: csr_array) -> tuple[Machine, Samples]:
    """Features that no support vector has matter only by their length, so they become one."""
    vectors = csr_array(machine.vectors)
    used = np.unique(vectors.indices)
    shared, length2 = X[:, used], Linear().diagonal
    rest = np.sqrt(length2(X[:, np.setdiff1d(X.indices, used)]))
    vectors = vectors[:, used]
    vectors.resize(vectors.shape[0], len(used) + 1)
    X = hstack([shared, csr_array(rest[:, None])], format="csr")
    return replace(
        machine, vectors=validation.table("X", vectors) if vectors.shape[0] else vectors
    ), X
