"""The options that choose a model, in the lectures' scaling, and the problem that they pose."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

import svmlearn as svm
from svmlearn import libsvm
from svmlearn.cli import file_options
from svmlearn.datasets.schema import DataFile, holds_classes
from svmlearn.errors import InputError
from svmlearn.kernels import Kernel

MOST_CLASSES = 100


class Model(NamedTuple):
    function: Callable[..., Any]
    estimator: str
    defaults: dict[str, float | None]  # None stands for l, which is LIBSVM's C = 1
    learns: str | None


MODELS = {
    "hard-margin": Model(svm.hard_margin, "SVC", {}, "classes"),
    "c-svm": Model(svm.c_svm, "SVC", {"C": 1}, "classes"),
    "nu-svm": Model(svm.nu_svm, "NuSVC", {"nu": 0.5}, "classes"),
    "epsilon-svr": Model(svm.epsilon_svr, "SVR", {"C": 1, "epsilon": 0.1}, "numbers"),
    "nu-svr": Model(svm.nu_svr, "NuSVR", {"C": None, "nu": 0.5}, "numbers"),
    "one-class": Model(svm.one_class, "OneClassSVM", {"nu": 0.5}, None),
}
KERNELS = {alias: name for name, (*_, other) in libsvm.KERNELS.items() for alias in (name, other)}
KERNEL_DEFAULTS = {"degree": 3, "gamma": None, "coef0": 0}  # LIBSVM's. None is 1/features.
PARAMETERS = ("C", "nu", "epsilon", "gamma", "degree", "coef0")
NAMES = ("model", "kernel", *PARAMETERS)


@dataclass(frozen=True)
class Request:
    name: str
    parameters: dict[str, float]
    kernel: Kernel

    @property
    def model(self) -> Model:
        return MODELS[self.name]

    def libsvm_parameters(self, rows: int) -> dict[str, float]:
        return libsvm.their_parameters(self.model.function.__name__, self.parameters, rows)

    def describe(self, rows: int) -> str:
        settings = "".join(f", {key}={value:g}" for key, value in self.parameters.items())
        theirs = self.libsvm_parameters(rows).get("C")
        differs = theirs != self.parameters.get("C")
        remark = f" In LIBSVM's scaling, C={theirs:.6g}." if differs else ""
        return f"Model: {self.name}{settings}, {self.kernel}.{remark}"


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the model, in the lectures' scaling").add_argument
    add("--model", choices=MODELS, help="default: c-svm for classes, epsilon-svr for numbers")
    add("-C", type=float, help="the weight of slack (default: 1; for nu-svr, the number of rows)")
    add("--nu", type=float, help="default: 0.5")
    add("--epsilon", type=float, help="the tube's half-width (default: 0.1)")
    add("--kernel", choices=KERNELS, help="default: rbf")
    add("--gamma", type=float, help="default: 1 / features")
    add("--degree", type=int, help="default: 3")
    add("--coef0", type=float, help="default: 0")
    file_options.declare(parser, training=True)


def read(options: argparse.Namespace) -> DataFile:
    """The training file, in which a one-class model expects no target."""
    from svmlearn.datasets.sparse_rows import holds_gram_matrix  # It loads scikit-learn.

    unlabelled = options.model and MODELS[options.model].learns is None
    data = file_options.read(options.file, options, target=None if unlabelled else -1)
    if holds_gram_matrix(data):
        raise InputError(
            f"{options.file} holds a precomputed kernel, but this command needs features. In "
            'Python, give datasets.read(path, precomputed=True).X to SVC(kernel="precomputed").'
        )
    return data


def request(options: argparse.Namespace, data: DataFile) -> Request:
    y = np.zeros(1) if data.y is None else data.y
    name = options.model or ("c-svm" if holds_classes(y) else "epsilon-svr")
    model, kernel = MODELS[name], KERNELS[options.kernel or "rbf"]
    given = {key: value for key in PARAMETERS if (value := getattr(options, key)) is not None}
    if unused := given.keys() - {*model.defaults, *libsvm.KERNELS[kernel][1]}:
        raise InputError(
            f"{name} with the {options.kernel or 'rbf'} kernel has no {min(unused)}. Leave it "
            "out, or choose another --model or --kernel."
        )
    if model.learns == "numbers" and y.dtype.kind == "U":
        raise InputError(f"{name} predicts numbers, but the target is text. Check --target.")
    count = len(np.unique(y))
    if model.learns == "classes" and count > min(MOST_CLASSES, max(len(y) / 2, 10)):
        raise InputError(
            f"The target has {count} different values in {len(y)} rows, too many for classes. "
            "Check --target, or give --model epsilon-svr."
        )

    def filled(defaults: Mapping[str, float | None], blank: float) -> dict[str, float]:
        return {k: given.get(k, blank if v is None else v) for k, v in defaults.items()}

    rows, width = data.X.shape
    values = filled(KERNEL_DEFAULTS, 1 / width)
    return Request(name, filled(model.defaults, rows), libsvm.kernel_named(kernel, values))
