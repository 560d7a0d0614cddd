"""The fast solver for a quadratic programme with a box and fixed sums. No SVMs appear here."""

from svmlearn.smo.engine import solve
from svmlearn.smo.problem import BoxQP
from svmlearn.smo.run import Run

__all__ = ["BoxQP", "Run", "solve"]
