"""The interactive pictures. Each is a class: `SoftMargin()` as a cell's last line shows it."""

from svmlearn.explorers.capacity import MarginBound, Shattering
from svmlearn.explorers.duality import LiveKKT, OneVariableDual
from svmlearn.explorers.kernels import CrossValidationMap, FirstMachine, KernelMachine, Lift
from svmlearn.explorers.margins import HandPlacedLine, MaximalMargin
from svmlearn.explorers.nu import NuBounds, ReducedHulls
from svmlearn.explorers.regression import BasisFunctions, EpsilonTube, NuTube
from svmlearn.explorers.smo import SMOSteps, Zigzag
from svmlearn.explorers.soft_margin import BiasVariance, OffsetInterval, SoftMargin

__all__ = [
    "BasisFunctions",
    "BiasVariance",
    "CrossValidationMap",
    "EpsilonTube",
    "FirstMachine",
    "HandPlacedLine",
    "KernelMachine",
    "Lift",
    "LiveKKT",
    "MarginBound",
    "MaximalMargin",
    "NuBounds",
    "NuTube",
    "OffsetInterval",
    "OneVariableDual",
    "ReducedHulls",
    "SMOSteps",
    "Shattering",
    "SoftMargin",
    "Zigzag",
]
