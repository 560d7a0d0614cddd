"""What the check cells of an exercise sheet call. A check raises unless the answer is right."""

from typing import Any

from svmlearn.course.check.by_hand import exact, exact_list, fingerprint, list_fingerprint
from svmlearn.course.check.feedback import CheckFailed
from svmlearn.course.check.trials import Trial, task

__all__ = ["CheckFailed", "Trial", "exact", "exact_list", "fingerprint", "list_fingerprint", "task"]


def load_ipython_extension(shell: Any) -> None:
    """Called by the first line of each cell that a built sheet gives to the student."""
    from svmlearn.course.check import live  # Imports IPython, which a plain check does not need.

    live.load(shell)
