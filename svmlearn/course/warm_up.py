"""Compile the solver ahead of time, so that nobody waits for it in the middle of a lesson."""

from svmlearn import RBF, c_svm, compiling, datasets


def compile_solver() -> None:
    """Run every compiled function once. Numba keeps the result on disk."""
    compiling.start()
    for rows, C in ((60, 1), (1200, 1e4)):  # A large C brings in the rough stage's Newton step.
        c_svm(*datasets.moons(rows, noise=0.3), C=C, kernel=RBF(gamma=1))
