"""Phrases that several read-outs share."""

from svmlearn.models.solution import KernelSolution


def describe_support(fit: KernelSolution) -> str:
    """The number of support vectors, and how many of them are free and bounded."""
    return (
        f"{len(fit.support)} of {len(fit.X)} samples are support vectors: {len(fit.free)} free, "
        f"{len(fit.bounded)} bounded."
    )
