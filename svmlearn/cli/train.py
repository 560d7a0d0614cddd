"""Fit a model to a file, and save it in LIBSVM's format.

MODEL.json goes beside MODEL, with the class names, the encoding of the columns and the scale.

examples:
  svmlearn train patients.csv heart.model --target disease --scale --drop-missing
  svmlearn train svmguide1 guide.model --scale -C 2 --gamma 2
  svmlearn train abalone.data age.model --model nu-svr --nu 0.3 --scale
"""

import argparse
import sys
from dataclasses import replace

import numpy as np

import svmlearn as svm
from svmlearn.cli import model_options
from svmlearn.cli.file_options import path
from svmlearn.reference.problem import TOLERANCE

PROGRESS_FROM_ROWS = 5000


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=path, help="the samples")
    parser.add_argument("path", metavar="MODEL", type=path, help="the model file to write")
    model_options.declare(parser)


def run(options: argparse.Namespace) -> int:
    # Imported here because they load scikit-learn.
    from svmlearn.storage.files import companion_of, require_writable, save_model
    from svmlearn.storage.model import Scale, StoredModel

    require_writable(options.path)
    data = model_options.read(options)
    request, rows = model_options.request(options, data), data.X.shape[0]
    scale = Scale.of(data.X) if options.scale else None
    print(f"{data}\n{request.describe(rows)}", flush=True)

    estimator = getattr(svm, request.model.estimator)(
        kernel=request.kernel,
        tol=TOLERANCE,
        verbose=rows >= PROGRESS_FROM_ROWS and sys.stderr.isatty(),
        **request.libsvm_parameters(rows),
    )
    y, classes = data.y, None
    if y is not None and request.model.learns == "classes":
        classes, y = np.unique(y, return_inverse=True)  # scikit-learn refuses labels like 0.5
    model = StoredModel.of(estimator.fit(scale(data.X) if scale else data.X, y))
    if classes is not None:
        model = replace(model, classes=classes[model.classes])
    save_model(replace(model, scale=scale), options.path, schema=data.schema)

    gap = max(abs(fit.certificate().gap) for fit in estimator.solutions_)
    print(f"{len(estimator.support_)} support vectors; duality gap {gap:.0e}.")
    print(f"Wrote {options.path} and {companion_of(options.path)}")
    return 0
