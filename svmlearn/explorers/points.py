"""A data set that the reader can edit."""

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import NoSolutionError

MOST_POINTS = 300


class Points:
    """Places in the first panel. With one feature they are (x, y); with two they have labels."""

    def __init__(
        self, X: Matrix, y: Vector, *, labelled: bool = True, most: int = MOST_POINTS
    ) -> None:
        self.regression = X.shape[1] == 1
        self.labelled, self.most = labelled and not self.regression, most
        self.places = np.array(np.column_stack([X, y]) if self.regression else X, dtype=float)
        self.labels = np.array(y, dtype=float)
        self._first = self.places.copy(), self.labels.copy()

    @property
    def edited(self) -> bool:
        return not all(map(np.array_equal, (self.places, self.labels), self._first))

    def data(self) -> tuple[Matrix, Vector]:
        """(X, y), or an error that tells the reader which point is missing."""
        if len(self.places) == 0 or (self.labelled and len(set(self.labels)) < 2):
            what = "a point of each class" if self.labelled else "a point"
            choose = " The menu “add” chooses its class." * self.labelled
            raise NoSolutionError(f"There must be {what}: click to add one, or press Undo.{choose}")
        if self.regression:
            return self.places[:, :1], self.places[:, 1]
        return self.places, self.labels

    def add(self, place: Vector, label: int) -> None:
        self.places, self.labels = np.vstack([self.places, place]), np.append(self.labels, label)

    def remove(self, rows: int | slice) -> None:
        self.places, self.labels = np.delete(self.places, rows, 0), np.delete(self.labels, rows)
