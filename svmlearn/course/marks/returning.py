"""The folder upload/: the roster filled in, and a ZIP of feedback."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from svmlearn.course.marks.feedback import feedback_page, reply
from svmlearn.course.marks.record import Batch, Student
from svmlearn.course.marks.results import totals_of
from svmlearn.course.marks.tables import Line
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.platforms.uploads import filled_in
from svmlearn.course.saving import zipped


def to_upload(batch: Batch, lines: Sequence[Line]) -> dict[str, bytes]:
    lines = [line for line in lines if not line.student.doubt]
    replies = {}
    for upload in _answerable(batch):
        if own := [line for line in lines if upload.key in line.student.uploads]:
            replies[upload.reply] = reply(own, PurePosixPath(upload.reply).suffix)
    if not (roster := batch.roster):
        return {"upload/feedback.zip": zipped(replies)} if replies else {}
    if not (roster.platform or _answerable(batch)):
        replies = {PurePosixPath(line.page).name: feedback_page(line) for line in lines}
    sheet = PurePosixPath(roster.file).with_suffix(".csv").name
    filled = filled_in(roster, totals_of(batch))
    return {f"upload/{sheet}": filled, "upload/feedback.zip": zipped(replies)}


def out_of_reach(batch: Batch) -> list[Student]:
    """Those who handed in some other way, so that the platform has no place for their feedback."""
    keys = {upload.key for upload in _answerable(batch)}
    if not (keys or (batch.roster and batch.roster.platform)):
        return []
    return [s for s in batch.students if s.uploads and not s.doubt and keys.isdisjoint(s.uploads)]


def _answerable(batch: Batch) -> list[Upload]:
    return [upload for upload in batch.uploads if upload.reply]
