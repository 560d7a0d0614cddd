"""Grade a notebook, a folder or a ZIP. This runs the students' code, isolated where it can be.

examples:
  svmlearn grade ~/svm-course/exercises/01_margins.ipynb
  svmlearn grade submissions.zip --only 1 --out week1
  svmlearn grade download.zip --only 9 --sources my-sheets --roster worksheet.csv --out week5
  svmlearn grade late-work.zip --out week5
"""

import argparse

from svmlearn.cli import roster_options
from svmlearn.cli.file_options import path


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=path)
    add("--out", metavar="DIR", type=path, help="a new folder, or one to regrade (default: print)")
    add("--only", metavar="SHEETS", help="the sheet that is due; others are flagged, not scored")
    add("--seed", type=int, help="of the checks' inputs (default: a fresh one, which is recorded)")
    add("--sources", metavar="DIR", type=path, help="your own sheets, with their hidden checks")
    add("--reworded", action="store_true", help="accept sheets whose text you have changed since")
    add(
        "--optional",
        choices=["count", "ignore"],
        help="whether optional tasks count in the points and the maximum (default: count)",
    )
    roster_options.declare(parser)
    add(
        "--isolate",
        choices=["auto", "always", "never"],
        default="auto",
        help="run each submission under bubblewrap (default: auto, which is where that works)",
    )
    add("--jobs", type=int, help="submissions at a time (default: the cores, plus one)")
    add("--seconds", type=float, help="CPU limit of a cell (default: 20)")
    add("--megabytes", type=float, help="memory limit (default: 2000)")


def run(options: argparse.Namespace) -> int:
    # Imported here because it takes over a second, which --help should not wait for.
    from svmlearn.cli.grading import grade

    grade(options)
    return 0
