"""Grade a notebook, a folder or a ZIP. This runs the students' code, and is not a sandbox.

examples:
  svmlearn grade exercises/01_margins.ipynb
  svmlearn grade submissions.zip --out week1
  svmlearn grade submissions --out regraded --seed 12345 --sources my-sheets
"""

import argparse
import secrets
from pathlib import Path

from svmlearn import validation
from svmlearn.course.grading.batch import grade_all
from svmlearn.course.grading.collecting import collect
from svmlearn.course.grading.reports import standing, write_reports
from svmlearn.course.grading.watching import Limits
from svmlearn.course.sheets import read_sources, stock_sheets
from svmlearn.errors import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=Path)
    add("--out", metavar="DIR", type=Path, help="a new folder for the reports (default: print)")
    add("--seed", type=int, help="of the checks' inputs (default: a fresh one, which is recorded)")
    add("--sources", metavar="DIR", type=Path, help="your own sheets, with their hidden checks")
    add("--jobs", type=int, help="submissions at a time (default: one for each core)")
    add("--seconds", type=float, default=Limits.seconds, help="CPU limit of a cell (default: 20)")
    add("--megabytes", type=float, default=Limits.megabytes, help="memory limit (default: 2000)")


def run(options: argparse.Namespace) -> int:
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    validation.whole("--seed", seed, least=0)
    jobs = -1 if options.jobs is None else validation.whole("--jobs", options.jobs)
    seconds = validation.positive("--seconds", options.seconds)
    limits = Limits(seconds, validation.positive("--megabytes", options.megabytes))
    own = read_sources(options.sources) if options.sources else []
    sheets = own + [sheet for sheet in stock_sheets() if sheet.name not in {s.name for s in own}]
    submissions = collect(options.submissions)
    if not submissions:
        raise InputError(f"{options.submissions} holds no files to grade.")
    if options.out:  # Found out now, not after the batch has run.
        options.out.mkdir(parents=True, exist_ok=True)
        if any(options.out.iterdir()):
            raise InputError(
                f"{options.out} is not empty. Name a new folder, so no marks are lost."
            )

    grades = grade_all(submissions, sheets, seed, limits, jobs)
    if not options.out or len(grades) == 1:
        print("\n\n".join(map(standing, grades)))
    if options.out:
        write_reports(grades, options.out, seed, limits)
        noted = sum(bool(grade.notes) for grade in grades)
        print(f"Graded {len(grades)} with the seed {seed}; {noted} have notes.")
        print(f"The scores are in {options.out / 'grades.csv'}")
    return 0
