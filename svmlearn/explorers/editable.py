"""Explorers whose first panel holds points that the reader can drag, add and remove."""

from matplotlib.axes import Axes

from svmlearn.explorers.base import Explorer
from svmlearn.explorers.points import Points
from svmlearn.plots import marks, plane
from svmlearn.plots.style import GREY


class Editable(Explorer):
    """Each preset has a "data" entry: a function that returns (X, y)."""

    message_panel = -1  # clear of the points, which the reader needs in order to put things right

    def prepare(self) -> None:
        self.original = self["data"]()
        self.points = Points(*self.original)

    def draw_without_fit(self, *axes: Axes) -> None:
        if self.points.labelled:
            plane.draw_samples(axes[0], self.points.places, self.points.labels)
        else:
            marks.dots(axes[0], *self.points.places.T, color=GREY)
