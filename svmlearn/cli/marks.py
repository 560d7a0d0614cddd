"""Take in marks and comments, and rewrite totals, feedback and uploads. No student's code runs.

examples:
  svmlearn marks week1
  svmlearn marks week1 --from ~/Downloads
  svmlearn marks week1 week2 week3 --out term.csv
"""

import argparse

from svmlearn.cli import roster_options
from svmlearn.cli.file_options import path
from svmlearn.errors import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", metavar="OUT", type=path, nargs="+", help="a folder that svmlearn grade wrote")
    add(
        "--from",
        dest="saved",
        metavar="FILE",
        type=path,
        nargs="+",
        action="extend",
        help="what a marking page saved, or the folder that it is in (OUT is always searched)",
    )
    add("--out", metavar="FILE", type=path, help="also write the term's totals over all the OUTs")
    roster_options.declare(parser)


def run(options: argparse.Namespace) -> int:
    # Imported here because they take over a second, which --help should not wait for.
    from svmlearn.course.grading.reports import printable
    from svmlearn.course.marks import summary, term
    from svmlearn.course.marks.edits import saved_in, take_in
    from svmlearn.course.marks.enrolment import enrol
    from svmlearn.course.marks.folder import read_batch, write_batch
    from svmlearn.course.marks.record import now
    from svmlearn.course.saving import save

    folders = list({folder.resolve(): folder for folder in options.folders}.values())
    if folders[1:] and any(getattr(options, name) for name in ("saved", *roster_options.NAMES)):
        raise InputError("--from and the options on a roster are for one folder at a time.")
    if options.out and options.out.exists() and not term.is_term_table(options.out):
        raise InputError(f"{options.out} exists, and is not just a term's totals. Name a new file.")
    work = {}
    for folder in folders:  # Every folder is read before any is written.
        batch, taken = read_batch(folder), saved_in(folder)
        try:
            changes = take_in(batch, folder, options.saved or ())
        except InputError as error:
            if folders[1:]:
                error.args = (f"In {folder}:", *error.args)
            raise
        before = summary.scores(batch)
        roster_options.apply(options, batch, roster_options.read(options, batch))
        changes += [f"Assigned {pair}" for pair in options.assign or ()]
        enrol(batch)
        work[folder] = batch, [*changes, *summary.changes(before, batch, now())], taken
    for folder, (batch, changes, taken) in work.items():
        write_batch(folder, batch, changes, taken)
        remarks = () if options.out else summary.to_look_at(batch)
        done = f"Changes: {len(changes)}. The totals are in {folder / 'grades.csv'}"
        print(printable("\n".join([*changes, *remarks, done])))
    if options.out:
        table, doubts = term.term_table({str(folder): work[folder][0] for folder in folders})
        save(options.out, table)
        print(printable("\n".join([*doubts, f"The term's totals are in {options.out}"])))
    return 0
