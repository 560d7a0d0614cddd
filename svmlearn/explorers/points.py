"""A data set that the pointer can edit."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import NoSolutionError

GRAB_PIXELS = 10


class Points:
    """Places in the first panel. With one feature they are (x, y); with two they have labels."""

    def __init__(self, X: Matrix, y: Vector, *, labelled: bool = True, most: int = 300) -> None:
        self.regression = X.shape[1] == 1
        self.labelled, self.most = labelled and not self.regression, most
        self.places = np.column_stack([X, y]) if self.regression else np.array(X, dtype=float)
        self.labels = np.array(y, dtype=float)
        self._held: int | None = None

    def data(self) -> tuple[Matrix, Vector]:
        """(X, y), or an error that tells the reader which point is missing."""
        if len(self.places) == 0 or (self.labelled and len(set(self.labels)) < 2):
            what = "a point of each class" if self.labelled else "a point"
            raise NoSolutionError(f"There must be {what}: click to add one, or press Reset.")
        if self.regression:
            return self.places[:, :1], self.places[:, 1]
        return self.places, self.labels

    def edit(self, kind: str, ax: Axes, pixel: Any, label: int) -> bool:
        """Apply a "down", "move", "up" or "remove" at a pixel. True if the data changed."""
        lower, upper = np.transpose([ax.get_xlim(), ax.get_ylim()])
        place = np.clip(ax.transData.inverted().transform(pixel), lower, upper)
        if kind == "move" and self._held is not None:
            self.places[self._held] = place
            return True

        self._held, nearest = None, self._nearest(ax, pixel)
        if kind == "down" and nearest is not None:
            self._held = nearest
        elif kind == "down" and ax.bbox.contains(*pixel) and len(self.places) < self.most:
            self.places, self.labels = (
                np.vstack([self.places, place]),
                np.append(self.labels, label),
            )
            self._held = len(self.places) - 1
            return True
        elif kind == "remove" and nearest is not None:
            self.places, self.labels = (
                np.delete(self.places, nearest, 0),
                np.delete(self.labels, nearest),
            )
            return True
        return False

    def _nearest(self, ax: Axes, pixel: Any) -> int | None:
        if len(self.places) == 0:
            return None
        distances = np.linalg.norm(ax.transData.transform(self.places) - pixel, axis=1)
        return int(distances.argmin()) if distances.min() <= GRAB_PIXELS else None
