"""The options on a class's roster, which `grade` and `marks` share."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from svmlearn.cli.file_options import path
from svmlearn.errors import InputError

if TYPE_CHECKING:
    from svmlearn.course.marks.record import Batch
    from svmlearn.course.platforms.downloads import Upload
    from svmlearn.course.platforms.rosters import Roster

NAMES = ("roster", "column", "groups", "assign")


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--roster", metavar="FILE", type=path, help="the platform's grade sheet, or a class list")
    add("--column", metavar="TITLE", help="the assignment's column in a Canvas gradebook")
    add("--groups", metavar="FILE", type=path, help="Canvas's list of the groups' members")
    add(
        "--assign",
        metavar="UPLOAD=STUDENT",
        action="append",
        help="say whose an unmatched upload is; may be repeated",
    )


def read(options: argparse.Namespace, batch: "Batch") -> "Roster | None":
    """A fresh copy of a gradebook is for the same assignment as the last one."""
    from svmlearn.course.platforms.rosters import CANVAS, read_roster

    if not options.roster:
        if options.column:
            raise InputError("--column chooses a column of the --roster, so give that too.")
        return None
    last = batch.roster
    column = last.table[0][last.column] if last and last.platform == CANVAS else ""
    return read_roster(options.roster, options.column or column)


def apply(
    options: argparse.Namespace,
    batch: "Batch",
    roster: "Roster | None",
    uploads: "Sequence[Upload]" = (),
) -> None:
    from svmlearn.course.marks import enrolment
    from svmlearn.course.platforms.rosters import read_groups

    if roster:
        enrolment.set_roster(batch, roster, uploads)
    if options.groups:
        enrolment.set_groups(batch, read_groups(options.groups))
    enrolment.assign(batch, options.assign or (), uploads)
