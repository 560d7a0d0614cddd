"""Grade a notebook, a folder or a ZIP. This runs the students' code, isolated where it can be.

examples:
  svmlearn grade ~/svm-course/exercises/01_margins.ipynb
  svmlearn grade submissions.zip --only 1 --out week1
  svmlearn grade submissions --out regraded --seed 12345 --sources my-sheets
"""

import argparse
import secrets
from pathlib import Path

from svmlearn import validation
from svmlearn.course.grading.isolation import Isolation, isolate
from svmlearn.course.grading.watching import Limits
from svmlearn.errors import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=_path)
    add("--out", metavar="DIR", type=_path, help="a new folder for the reports (default: print)")
    add("--only", metavar="SHEETS", help="the sheet that is due; others are flagged, not scored")
    add("--seed", type=int, help="of the checks' inputs (default: a fresh one, which is recorded)")
    add("--sources", metavar="DIR", type=_path, help="your own sheets, with their hidden checks")
    add("--reworded", action="store_true", help="accept sheets whose text you have changed since")
    add(
        "--isolate",
        choices=["auto", "always", "never"],
        default="auto",
        help="run each submission under bubblewrap (default: auto, which is where that works)",
    )
    add("--jobs", type=int, help="submissions at a time (default: the cores, plus one)")
    add("--seconds", type=float, default=Limits.seconds, help="CPU limit of a cell (default: 20)")
    add("--megabytes", type=float, default=Limits.megabytes, help="memory limit (default: 2000)")


def run(options: argparse.Namespace) -> int:
    # Imported here because they take over a second, which --help should not wait for.
    from joblib import cpu_count

    from svmlearn.course.grading.batch import grade_all
    from svmlearn.course.grading.collecting import collect
    from svmlearn.course.grading.reports import standing, write_reports
    from svmlearn.course.sheets import choose, read_sources, stock_sheets

    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    validation.whole("--seed", seed, least=0)
    # One more than the cores, because a kernel waits for a moment as it starts and ends.
    jobs = cpu_count() + 1 if options.jobs is None else validation.whole("--jobs", options.jobs)
    seconds = validation.positive("--seconds", options.seconds)
    limits = Limits(seconds, validation.positive("--megabytes", options.megabytes))
    own, stock = read_sources(options.sources) if options.sources else [], stock_sheets()
    by_name = {sheet.name: sheet for sheet in stock + own}
    only = choose(list(by_name), options.only.split(",")) if options.only else []
    submissions = collect(options.submissions)
    if not submissions:
        raise InputError(f"{options.submissions} holds no files to grade.")
    isolation = _isolation(options)
    if options.out:  # Found out now, not after the batch has run.
        options.out.mkdir(parents=True, exist_ok=True)
        if any(options.out.iterdir()):
            raise InputError(
                f"{options.out} is not empty. Name a new folder, so no marks are lost."
            )

    print(f"Grading {options.submissions.resolve()}\n{isolation}", flush=True)
    due = [by_name[name] for name in only]
    grades = grade_all(
        submissions,
        own + stock,
        seed,
        limits,
        jobs,
        due=due,
        reworded=options.reworded,
        isolation=isolation,
    )
    if options.out:
        write_reports(grades, options.out, seed, limits, isolation)
    if not options.out or len(grades) == 1:
        print("\n\n".join(map(standing, grades)))
    if options.out:
        noted = sum(bool(grade.notes or grade.suspicion) for grade in grades)
        unscored = sum(not grade.sheet for grade in grades)
        print(f"Graded {len(grades)} with the seed {seed}; {noted} have notes.")
        if unscored:
            print(f"{unscored} could not be scored. Their notes say why.")
        print(f"The scores are in {options.out / 'grades.csv'}")
    return 0


def _isolation(options: argparse.Namespace) -> Isolation:
    if options.isolate == "never":
        return Isolation(reason="--isolate is never")
    isolation = isolate([p for p in (options.submissions, options.sources, options.out) if p])
    if options.isolate == "always" and not isolation.command:
        raise InputError(f"Nothing was run. Isolation is not possible: {isolation.reason}.")
    return isolation


def _path(text: str) -> Path:
    """The shells of Windows leave a ~ to the program."""
    return Path(text).expanduser() if text.startswith(("~/", "~\\")) else Path(text)
