"""Explorers whose first panel holds points that the reader can drag, add and remove."""

from typing import Any

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.points import MOST_POINTS, Points
from svmlearn.plots import marks, notes
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import GREY


class Editable(Explorer):
    """Each preset has a "data" entry: a function that returns (X, y)."""

    message_panel = -1  # clear of the points, which the reader needs in order to put things right

    def prepare(self) -> None:
        X, y = self.original = self["data"]()
        most = MOST_POINTS + len(X) * (self.own_data is not None)
        labels = np.ones(len(X)) if y is None else self.coded(y)
        self.points = Points(X, labels, labelled=y is not None, most=most)

    def current_data(self) -> tuple[Matrix, Any]:
        points, own = self.points, self.own_data
        if points.regression:
            return points.places[:, :1].copy(), points.places[:, 1].copy()
        if own is None or own.classes is None:
            return points.places.copy(), points.labels.copy() if points.labelled else None
        return points.places.copy(), own.classes[(points.labels > 0).astype(int)]

    def data_to_fit(self) -> tuple[Matrix, Any]:
        """`current_data`, or an error that tells the reader which point is missing."""
        self.points.data()
        return self.current_data()

    def draw_without_fit(self, *axes: Chart) -> None:
        places = self.points.places
        if self.points.labelled:
            self.draw_plain_samples(axes[0], *self.current_data())
        else:
            marks.dots(axes[0], *places.T, rows=np.arange(len(places)), color=GREY)
            notes.attach(axes[0], [None] * len(places))
