"""Compile the solver ahead of time, so that nobody waits for it in the middle of a lesson."""

from svmlearn import RBF, c_svm, compiling, datasets


def compile_solver() -> None:
    """Run every compiled function once. Numba keeps the result on disk."""
    compiling.start()
    for rows in (60, 1200):
        c_svm(*datasets.moons(rows, noise=0.3), kernel=RBF(gamma=1))
