"""What the check cells of an exercise sheet call. A check raises unless the answer is right."""

from svmlearn.course.check.by_hand import exact, fingerprint
from svmlearn.course.check.feedback import CheckFailed
from svmlearn.course.check.trials import Trial, task

__all__ = ["CheckFailed", "Trial", "exact", "fingerprint", "task"]
