"""Print a saved model's prediction for each row of a file.

What was read goes to standard error, and so does the score if the file has the target.

examples:
  svmlearn predict new-patients.csv heart.model
  svmlearn predict svmguide1.t guide.model --values
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from svmlearn.arrays import Labels
from svmlearn.cli import file_options
from svmlearn.datasets.numerals import is_number


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the samples")
    parser.add_argument("path", metavar="MODEL", type=Path, help="from svmlearn or from LIBSVM")
    parser.add_argument(
        "--values",
        action="store_true",
        help="add a decision value for each pair of the file's labels, positive for the earlier",
    )
    file_options.declare(parser, training=False)


def run(options: argparse.Namespace) -> int:
    # Imported here because they load scikit-learn.
    from svmlearn.datasets.files import spelled
    from svmlearn.storage.files import companion_of, load_model

    model = load_model(options.path)
    data = file_options.read(options.file, options, like=model.schema)
    values = model.decision_values(data.X)
    predicted = model.predictions(values)
    for label, row in zip(predicted, values, strict=True):
        print(_as_text(spelled(label)), *map(spelled, row if options.values else ()), sep="\t")

    notes = [str(data)]
    if not (beside := companion_of(options.path)).exists():
        notes.append(f"There is no {beside.name}, so the features were used as they are, unscaled.")
    if model.svm_type == "one_class":
        notes.append(f"Outliers: {np.sum(predicted < 0)} of {len(predicted)}")
    elif data.y is not None and model.classes is None:
        notes.append(_regression_score(predicted, data.y))
    elif data.y is not None:
        right = sum(spelled(a) == spelled(b) for a, b in zip(predicted, data.y, strict=True))
        notes.append(f"Accuracy: {right / len(predicted):.2%} ({right}/{len(predicted)})")
    print(*notes, sep="\n", file=sys.stderr)
    return 0


def _regression_score(predicted: Labels, y: Labels) -> str:
    error = np.mean((predicted - y) ** 2)
    explained = f"; R^2: {1 - error / y.var():.4f}" if y.var() > 0 else ""
    return f"Mean squared error: {error:.6g}{explained}"


def _as_text(label: str) -> str:
    """One line, which a spreadsheet will not run as a formula."""
    label = " ".join(label.splitlines()).replace("\t", " ")
    is_formula = len(label) > 1 and label[0] in "=+-@" and not is_number(label)
    return "'" * is_formula + label
