"""Still pictures for a notebook. The modules beside this one hold the views for explorers too."""

from svmlearn.plots.convex import programmes, sets
from svmlearn.plots.diagrams import anatomy
from svmlearn.plots.picture import Picture
from svmlearn.plots.projected import projections
from svmlearn.plots.stills import curves, fits, graphs, matrices, points
from svmlearn.plots.winners import decision_regions

__all__ = [
    "Picture",
    "anatomy",
    "curves",
    "decision_regions",
    "fits",
    "graphs",
    "matrices",
    "points",
    "programmes",
    "projections",
    "sets",
]
