"""The textbook SMO, under the name by which the lessons import it."""

from svmlearn.reference.smo import BoxQP, Rule, Step, at_random, most_gain, steepest, steps

__all__ = ["BoxQP", "Rule", "Step", "at_random", "most_gain", "steepest", "steps"]
