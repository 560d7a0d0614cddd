"""Print a saved model's prediction for each row of a file.

What was read goes to standard error, and so does the score if the file has the target.

examples:
  svmlearn predict new-patients.csv heart.model
  svmlearn predict svmguide1.t guide.model --values
"""

import argparse
import sys

import numpy as np

from svmlearn.arrays import Labels
from svmlearn.cli import file_options
from svmlearn.cli.file_options import path
from svmlearn.datasets.numerals import is_number
from svmlearn.datasets.schema import listed, spelled


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=path, help="the samples")
    parser.add_argument("path", metavar="MODEL", type=path, help="from svmlearn or from LIBSVM")
    parser.add_argument(
        "--values",
        action="store_true",
        help="add a decision value for each pair of the model's labels, positive for the earlier",
    )
    file_options.declare(parser, training=False)


def run(options: argparse.Namespace) -> int:
    from svmlearn.storage.files import companion_of, load_model  # It loads scikit-learn.

    model = load_model(options.path)
    data = file_options.read(
        options.file, options, like=model.schema, precomputed=model.precomputed
    )
    values = model.decision_values(data.X)
    predicted = model.predictions(values)
    for label, row in zip(predicted, values, strict=True):
        print(_as_text(spelled(label)), *map(spelled, row if options.values else ()), sep="\t")

    notes = [str(data)]
    if not (model.precomputed or (beside := companion_of(options.path)).exists()):
        notes.append(f"There is no {beside.name}, so the features were used as they are, unscaled.")
    if model.svm_type == "one_class":
        notes.append(f"Outliers: {np.sum(predicted < 0)} of {len(predicted)}")
    elif data.y is not None and model.classes is None:
        notes.append(_regression_score(predicted, data.y))
    elif data.y is not None and model.classes is not None:
        notes += _accuracy(predicted, data.y, model.classes)
    print(*notes, sep="\n", file=sys.stderr)
    return 0


def _accuracy(predicted: Labels, y: Labels, classes: Labels) -> list[str]:
    """A label that the model has never seen counts as an error, as it does in LIBSVM."""
    labels, known = [*map(spelled, y)], [*map(spelled, classes)]
    right = sum(spelled(a) == b for a, b in zip(predicted, labels, strict=True))
    score = f"Accuracy: {right / len(y):.2%} ({right}/{len(y)})"
    if not (unknown := [label for label in labels if label not in known]):
        return [score]
    remark = (
        f"{len(unknown)} of {len(y)} rows have a label that the model has never seen: "
        f"{listed([*map(repr, sorted(set(unknown)))])}. It knows {listed([*map(repr, known)])}."
    )
    if len(unknown) == len(y):
        return [f"{remark} So there is no score."]
    return [f"{remark} Those rows count as errors.", score]


def _regression_score(predicted: Labels, y: Labels) -> str:
    if y.dtype.kind == "U":
        return "The model predicts numbers, but the target is text, so there is no score."
    error = np.mean((predicted - y) ** 2)
    explained = f"; R^2: {1 - error / y.var():.4f}" if y.var() > 0 else ""
    return f"Mean squared error: {error:.6g}{explained}"


def _as_text(label: str) -> str:
    """One line, which a spreadsheet will not run as a formula."""
    label = " ".join(label.splitlines()).replace("\t", " ")
    is_formula = len(label) > 1 and label[0] in "=+-@" and not is_number(label)
    return "'" * is_formula + label
