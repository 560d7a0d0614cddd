"""Still pictures of classifiers with several classes."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.errors import InputError
from svmlearn.plots import marks, plane, regions
from svmlearn.plots.picture import Picture
from svmlearn.plots.style import CLASSES, new_figure, style

FINE = 400  # Votes jump, so their outlines cannot be interpolated from a coarse grid.


def decision_regions(
    titled: Mapping[str, Callable[[Matrix], Matrix]], X: Any, y: Any, alt: str = ""
) -> Picture:
    """The region in which each class has the largest value, under each rule. A tie stays white.

    A rule takes points as rows, and returns a column for each class, in the order of the labels.
    """
    X, (names, index) = np.asarray(X, float), np.unique(y, return_inverse=True)
    if not 2 <= len(names) <= len(CLASSES) or X.shape != (len(index), 2):
        raise InputError("The picture takes two columns and a row a label, with 2 to 4 classes.")
    with style():
        figure, axes = new_figure([1] * len(titled))
        for ax, (title, rule) in zip(axes, titled.items(), strict=True):
            plane.frame(ax, X, ratio=1, pad=0.2)
            points = plane.grid_points(ax, FINE)
            values = np.asarray(rule(points), float)
            if values.shape != (len(points), len(names)):
                raise InputError(f"The rule {title!r} must return a column for each class.")
            regions.draw_winners(ax, regions.leads_of(values.T), FINE)
            regions.draw_classes(ax, X, index)
            ax.set_title(title, parse_math=False)
            ax.set(xlabel="feature 1", ylabel="feature 2")
            ax.label_outer()
        marks.legend(axes[0], regions.legend([f"class {name}" for name in names]) | regions.TIE)
    return Picture(figure, alt or f"The region of each class: {', '.join(titled)}")
