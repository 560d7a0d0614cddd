"""Still pictures for a notebook. The modules beside this one hold the views for explorers too."""

from svmlearn.plots.diagrams import anatomy
from svmlearn.plots.picture import Picture
from svmlearn.plots.stills import curves, fits, graphs, matrices, points

__all__ = ["Picture", "anatomy", "curves", "fits", "graphs", "matrices", "points"]
