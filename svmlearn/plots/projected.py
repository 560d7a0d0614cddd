"""Two classes in the plane, beside histograms of one number for each sample."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np

from svmlearn.errors import InputError
from svmlearn.plots import marks, plane
from svmlearn.plots.picture import Picture
from svmlearn.plots.style import COLOUR, GREEN, PURPLE, WIDTH, new_figure, style

BINS = 24


def projections(
    X: Any,
    y: Any,
    titled: Mapping[str, Any],
    directions: Mapping[str, Any] | None = None,
    alt: str = "",
) -> Picture:
    """Samples with labels ±1, and for each title a histogram of its values in each class.

    Each of the named `directions` is drawn as a line through the mean of the samples.
    """
    X, y = np.asarray(X, float), np.asarray(y)
    shapes = {y.shape, *map(np.shape, titled.values())}
    if X.shape[1:] != (2,) or shapes != {X.shape[:1]} or not np.isin(y, (1, -1)).all():
        raise InputError("Each sample needs two features, a label ±1, and a value for each title.")
    with style():
        figure, (data, *axes) = new_figure([1] * (1 + len(titled)), (WIDTH, 3.5))
        plane.frame(data, X, ratio=1.1)
        plane.draw_samples(data, X, y)
        data.set(xlabel="feature 1", ylabel="feature 2")
        entries, mean = plane.class_legend(), X.mean(axis=0)
        looks = cycle([{"color": GREEN, "linestyle": "-"}, {"color": PURPLE, "linestyle": "-."}])
        for (name, direction), look in zip((directions or {}).items(), looks, strict=False):
            data.axline(mean, mean + direction, linewidth=2, **look)
            entries[name] = look
        for ax, (title, values) in zip(axes, titled.items(), strict=True):
            edges = np.histogram_bin_edges(values, BINS)
            for side, dashes in ((1, "-"), (-1, "--")):
                counts = np.histogram(np.asarray(values)[y == side], edges)[0]
                ax.stairs(counts, edges, color=COLOUR[side], linestyle=dashes, linewidth=2)
            ax.set_xlabel(title, parse_math=False)
            ax.set_ylabel("samples")
            ax.locator_params("y", integer=True)
        marks.legend(data, entries)
    return Picture(figure, alt or f"Two classes, and histograms of {', '.join(titled)}")
