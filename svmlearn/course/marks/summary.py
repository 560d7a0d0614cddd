"""What the lecturer is told after grading or marking."""

from collections.abc import Iterator, Mapping

from svmlearn.course.marks.record import Batch, Edit
from svmlearn.course.marks.results import all_results, due, totals_of
from svmlearn.course.marks.returning import out_of_reach

Scores = Mapping[tuple[str, str], dict[str, float | None]]  # by student and sheet, then by task


def scores(batch: Batch) -> Scores:
    return {
        (r.student.name, r.paper.name): {item.question.id: item.automatic for item in r.items}
        for r in all_results(batch)
        if r.work
    }


def changes(before: Scores, batch: Batch, since: str) -> Iterator[str]:
    """The scores that have changed, and the edits whose answer or verdict has."""
    for result in all_results(batch):
        student, sheet = result.student, result.paper.name
        known = (before.get((name, sheet)) for name in (student.name, *student.former_names))
        old, where = next(filter(None, known), {}), f"{student.name}, {sheet}"
        was = f"{sum(filter(None, old.values())):g}" if old else "none"
        score = f"{result.work.score:g}" if result.work else "none"
        is_other = old and any(item.answer.since >= since for item in result.items)
        if was != score or is_other:
            answers = " The file is a different one." * bool(is_other)
            yield f"{where}: the score was {was}, and is now {score}.{answers}"
        for item in (item for item in result.items if item.edit != Edit()):
            task = item.question.id
            if item.is_outdated and item.answer.since >= since:
                yield f"{where}, {task}: the answer has changed. Your edit is kept, so check it."
            elif item.edit.points is not None and old.get(task, item.automatic) != item.automatic:
                gives = f"the checks now give {item.automatic or 0:g}"
                yield f"{where}, {task}: {gives}, but your {item.points:g} still counts."
        for task in sorted(set(student.edits.get(sheet, ())) & set(old)):
            if all(item.question.id != task for item in result.items):
                yield f"{where}, {task}: the task has gone. Your edit is kept, but does not count."


def to_look_at(batch: Batch) -> Iterator[str]:
    doubtful = [student for student in batch.students if student.doubt]
    yield from (f"{student.name}: {student.doubt}" for student in doubtful)
    if any(student.uploads for student in doubtful):
        yield 'Unmatched work is not in upload/. Name its owner with --assign "UPLOAD=STUDENT".'
    if behind := "; ".join(work.file for work in batch.works if work.is_behind):
        yield f"These were graded before the checks changed, so grade them again: {behind}."
    scored = [batch.papers[work.paper] for work in batch.works if work.paper]
    for name in sorted({paper.name for paper in scored}):
        if len(maxima := sorted({paper.points for paper in scored if paper.name == name})) > 1:
            points = " and ".join(f"{most:g}" for most in maxima)
            yield (
                f"{name} came in editions of {points} points. "
                "Each is graded out of its own maximum, which grades.csv shows."
            )
    if elsewhere := ", ".join(student.name for student in out_of_reach(batch)):
        yield f"The feedback ZIP cannot reach {elsewhere}. Send their pages from feedback/."
    if roster := batch.roster:
        totals = totals_of(batch)
        if blank := [s.name for s in batch.students if not (s.doubt or s.person.key in totals)]:
            yield f"Nothing was scored, so no grade is filled in, for {'; '.join(blank)}."
        papers = due(batch).values()
        names, most = " and ".join(p.name for p in papers), sum(p.points for p in papers)
        if roster.platform and papers:
            yield f"The {most:g} points of {names} are {roster.maximum} in {roster.platform}."
        if len(papers) > 1 and not batch.only:
            yield "If only one of the sheets was due, grade again with --only."
    if waiting := sum(item.is_waiting for result in all_results(batch) for item in result.items):
        yield f"Written answers that count 0 until they are marked, in written/: {waiting}."
