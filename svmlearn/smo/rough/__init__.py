"""The first stage of a large solve, in float32. It needs a K whose diagonal is all ones."""

from svmlearn.smo.rough.descent import Descent

__all__ = ["Descent"]
