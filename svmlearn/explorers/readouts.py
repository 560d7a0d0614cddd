"""Phrases that several read-outs share."""

from svmlearn.models.solution import KernelSolution


def describe_support(fit: KernelSolution) -> str:
    return (
        f"{len(fit.support)} of {len(fit.X)} points are support vectors: {len(fit.free)} free, "
        f"{len(fit.bounded)} at the bound."
    )
