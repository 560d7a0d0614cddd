"""Put a run's grades into a batch. Work that the run did not see stays as it was."""

import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from svmlearn.course.grading import cells, markup
from svmlearn.course.grading.batch import Grade
from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.collecting import Submission
from svmlearn.course.marks.record import Answer, Batch, Paper, Question, Verdict, Work, now
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.sheets import Sheet, Task, every_edition, stock_sources

KEPT = "A later upload was not scored, so this earlier one still counts: "


def add_grades(
    batch: Batch,
    grades: Sequence[Grade],
    uploads: Iterable[Upload] = (),
    only: Sequence[Sheet] = (),
    material: Mapping[str, Path] | None = None,
) -> None:
    """`material` has the lecturer's files, among them the pictures of the questions."""
    pictures = {
        PurePosixPath(name): Submission(PurePosixPath(name), opener=partial(io.FileIO, file))
        for name, file in (material or {}).items()
    }
    sheets = {id(sheet): sheet for sheet in (*only, *(g.sheet for g in grades)) if sheet}
    sources = stock_sources() if any(not sheet.is_source for sheet in sheets.values()) else []
    sources += [sheet for sheet in only if sheet.is_source]
    keys = {number: _add_paper(batch, sheet, sources, pictures) for number, sheet in sheets.items()}
    batch.only = [keys[id(sheet)] for sheet in only]
    by_label = {grade.student: Upload(grade.student, grade.student) for grade in grades}
    by_label |= {upload.label: upload for upload in uploads if upload.label in by_label}
    for upload in by_label.values():
        _add_upload(batch, upload, {other.key for other in by_label.values()})
    editions = every_edition(sheets.values())
    checks = {id(sheet): _checks(sheet) for sheet in editions}
    new = [
        _work(g, by_label[g.student].key, keys.get(id(g.sheet), ""), checks.get(id(g.sheet), ""))
        for g in grades
    ]
    batch.works = _merged(batch, new) if batch.works else new
    for work in (work for work in batch.works if work.paper):
        name = batch.papers[work.paper].name
        if current := [checks[id(sheet)] for sheet in editions if sheet.name == name]:
            work.is_behind = work.checks not in current
    batch.only = [_handed_in(batch, sheet, keys[id(sheet)]) for sheet in only]
    used = {*batch.only, *(work.paper for work in batch.works)}
    batch.papers = {key: paper for key, paper in batch.papers.items() if key in used}


def _handed_in(batch: Batch, due: Sheet, paper: str) -> str:
    """If the whole class has an earlier edition, then that is what a missing hand-in lacks."""
    found = [w.paper for w in batch.works if w.paper and batch.papers[w.paper].name == due.name]
    return found[0] if due.editions[1:] and found and paper not in found else paper


def _checks(sheet: Sheet) -> str:
    checks = [(c.source, c.points) for task in sheet.automatic for c in task.checks]
    return _hash([checks, sheet.given_code, [task.points for task in sheet.tasks]])


def _hash(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:8]


def _add_paper(
    batch: Batch,
    sheet: Sheet,
    sources: Sequence[Sheet],
    pictures: Mapping[PurePosixPath, Submission],
) -> str:
    """The installed sheets hold no model answers, but a checkout has their sources."""
    same = (s for s in sources if any(e.identity == sheet.identity for e in s.editions))
    source = sheet if sheet.is_source else next(same, None)
    models = {task.id: task.answer for task in source.worked().tasks} if source else {}
    questions = [Question(task.id, task.title, task.points, not task.check) for task in sheet.tasks]
    for question, task in zip(questions, sheet.tasks, strict=True):
        if question.is_written:
            question.text = question_of(task, sheet)
            question.model_answer = [cells.of(models[task.id])] if task.id in models else []
            for shown in (question.text, question.model_answer):
                shown[:] = [markup.with_its_pictures(c, pictures, PurePosixPath()) for c in shown]
    paper = Paper(sheet.name, questions)
    key = f"{sheet.name} {_hash(paper)}"
    batch.papers[key] = paper
    return key


def question_of(task: Task, sheet: Sheet) -> list[Cell]:
    """The cell above the answer, without its heading."""
    every = sheet.blank.notebook.cells
    before = cells.of(every[max([cell.id for cell in every].index(task.answer.id) - 1, 0)])
    text = before.source.split("\n", 1)[-1] if before.source.startswith("#") else before.source
    return [replace(before, source=text.strip())]


def _add_upload(batch: Batch, upload: Upload, in_this_run: set[str]) -> None:
    """An earlier run may have known it by its files' names, or under another member's id."""
    group = batch.groups.get(upload.key)
    earlier = [
        old
        for old in batch.uploads
        if old.key == upload.key
        or (not old.platform and old.label in upload.file_names)
        or (
            group
            and old.key not in in_this_run
            and (old.name, batch.groups.get(old.key)) == (upload.name, group)
        )
    ]
    keys = {old.key for old in earlier}
    for work in (work for work in batch.works if work.upload in keys):
        work.upload = upload.key
    for student in batch.students:
        student.uploads = [upload.key if key in keys else key for key in student.uploads]
    if not earlier:
        batch.uploads.append(upload)
        return
    # Canvas gives a new file a new name, but a student's name in marks.csv should stay.
    label = earlier[0].label if earlier[0].key == upload.key else upload.label
    batch.uploads[batch.uploads.index(earlier[0])] = replace(upload, label=label)
    batch.uploads = [old for old in batch.uploads if old not in earlier[1:]]


def _work(grade: Grade, upload: str, paper: str, checks: str) -> Work:
    files, folder = {file.path: file for file in grade.beside}, PurePosixPath(grade.file).parent
    answers = {
        task: Answer([markup.with_its_pictures(cell, files, folder) for cell in written])
        for task, written in grade.work.written_cells.items()
    }
    for mark in grade.marks:
        code = [Cell(True, source) for source in grade.work.answers(mark.task.id)]
        verdicts = [
            Verdict(part.check.points * part.passed, part.check.points, part.passed, part.message)
            for part in mark.parts
        ]
        answers[mark.task.id] = Answer(code, verdicts)
    return Work(upload, grade.file, paper, answers, grade.notes, grade.suspicion, checks)


def _merged(batch: Batch, new: Sequence[Work]) -> list[Work]:
    """A scored sheet is replaced only by a scored one, so a forgotten option costs no marks."""

    def slot(work: Work) -> tuple[str, str]:
        return work.upload, batch.papers[work.paper].name if work.paper else ""

    named, moment = {batch.papers[key].name for key in batch.only}, now()
    seen = {work.upload for work in new}
    merged = {
        slot(work): work
        for work in batch.works
        if work.upload not in seen or (work.paper and (not named or slot(work)[1] in named))
    }
    scored = {work.upload for work in new if work.paper}
    for work in new:
        kept = [old for old in merged.values() if old.paper and old.upload == work.upload]
        if kept and work.upload not in scored:
            for old in kept:
                old.notes = [n for n in old.notes if not n.startswith(KEPT)]
                old.notes.append(KEPT + " ".join(work.notes))
            continue
        earlier = merged.get(slot(work), Work("", ""))
        for task, answer in work.answers.items():
            before = earlier.answers.get(task)
            answer.since = before.since if before and _is_same(before, answer) else moment
        if earlier.file == work.file and len(seen) < len(batch.uploads):
            work.suspicion = work.suspicion or earlier.suspicion  # It was compared with fewer now.
        merged[slot(work)] = work
    return list(merged.values())


def _is_same(before: Answer, answer: Answer) -> bool:
    """The first release kept neither pictures nor the code that had passed."""
    if before.verdicts and not before.cells and all(v.passed for v in before.verdicts):
        return all(verdict.passed for verdict in answer.verdicts)
    texts = [" ".join(cell.source for cell in one.cells).split() for one in (before, answer)]
    pictures = [
        [p for cell in one.cells for p in cell.pictures.values()] for one in (before, answer)
    ]
    return texts[0] == texts[1] and pictures[0] in ([], pictures[1])
