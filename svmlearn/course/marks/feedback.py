"""What a student gets back. Whatever anybody typed stays text."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import nbformat

from svmlearn.course.check.feedback import AFTER_HAND_IN
from svmlearn.course.grading import markup
from svmlearn.course.marks.page import page, paragraph, points
from svmlearn.course.marks.results import ADJUSTMENT, Item, Result
from svmlearn.course.marks.tables import Line
from svmlearn.course.saving import zipped

DIFFERENT = "Marks and comments that differ within your group are left out. See your own grade."


def feedback_page(line: Line) -> bytes:
    return page(_title(line), _parts(line))


def reply(lines: Sequence[Line], suffix: str) -> bytes:
    """For one upload, as a file of this kind. Every member of a group will see it."""
    first = [line for line in lines if line.student is lines[0].student]
    name = ", ".join(dict.fromkeys(line.student.person.name for line in lines))
    parts = []
    for line in first:
        shared = _shared(line, lines)
        parts += [f"<h1>{escape(_subject(line))}</h1>"] * (len(first) > 1)
        parts += [paragraph(DIFFERENT)] * (shared is not line)
        parts += _parts(shared, has_total=shared is line, has_mathml=suffix != ".ipynb")
    title = f"{name}: {_subject(first[0])}" if len(first) == 1 else name
    if suffix == ".ipynb":
        html = "\n".join([f"<h1>{escape(title)}</h1>", *parts])
        output = nbformat.v4.new_output("display_data", {"text/html": html})
        cell = nbformat.v4.new_code_cell("# Your feedback", id="feedback", outputs=[output])
        return nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode(errors="replace")
    return zipped({"feedback.html": page(title, parts)}) if suffix == ".zip" else page(title, parts)


def _shared(line: Line, lines: Sequence[Line]) -> Line:
    """The line itself, or a copy with only those edits that all of the group have."""
    if not line.result:
        return line
    sheet, items = line.result.paper.name, line.result.items
    common = {
        item.question.id: item.edit
        for item in items
        if all(other.student.edit(sheet, item.question.id) == item.edit for other in lines)
    }
    student = replace(line.student, edits={sheet: common})
    everyone = replace(line, result=replace(line.result, student=student))
    return line if len(common) == len(items) else everyone


def _title(line: Line) -> str:
    return f"{line.student.name}: {_subject(line)}"


def _subject(line: Line) -> str:
    return line.result.paper.name if line.result else line.work.file if line.work else "not scored"


def _parts(line: Line, has_total: bool = True, has_mathml: bool = True) -> list[str]:
    if not line.result:
        return list(map(paragraph, line.notes))
    items = line.result.items
    said_below = {f"{i.question.id}: {i.headline}" for i in items if i.answer.verdicts}
    parts = _summary(line.result, has_total)
    parts += [paragraph(note) for note in line.notes if note not in said_below]
    for item in items:
        if item.question is not ADJUSTMENT:
            is_checked = bool(item.answer.verdicts)
            parts += _checked(item) if is_checked else _written(item, has_mathml, has_total)
        elif item.points or item.edit.comment:
            parts += [f"<h2>Adjustment: {'+' * (item.points > 0)}{points(item.points)}</h2>"]
            parts += _comment(item)
    return parts


def _summary(result: Result, has_total: bool) -> list[str]:
    total = f"<p>In all: <b>{result.total:g} of {points(result.paper.points)}</b>."
    if waiting := sum(item.question.points for item in result.items if item.is_waiting):
        total += f" Written answers worth {points(waiting)} are not marked yet."
    parts = [f"{total}</p>"] * has_total
    if work := result.work:
        most = sum(item.question.points for item in result.items if item.answer.verdicts)
        score = f"{work.score:g} of {points(most)}"
        parts.append(paragraph(f"{score} from the automatic checks, for {work.file}."))
    return parts


def _checked(item: Item) -> list[str]:
    sign = "✓" if item.passed else "…" if item.headline == AFTER_HAND_IN else "✗"
    if is_overridden := item.points != item.automatic:
        sign = "✓" if item.points >= item.question.points else "✗"
    earned = f"{item.points:g} of {points(item.question.points)}"
    parts = [f"<h2>{sign} {escape(item.question.title)}: {earned}</h2>", *_comment(item)]
    if is_overridden:
        parts.append(paragraph(f"A person set this mark. The checks gave {item.automatic:g}."))
    for n, verdict in enumerate(verdicts := item.answer.verdicts, 1):
        headline, _, detail = verdict.message.partition("\n")
        label = f"Check {n}, {verdict.points:g} of {points(verdict.max_points)}. "
        parts.append(paragraph(label * (len(verdicts) > 1) + headline))
        parts += [f"<pre>{escape(detail)}</pre>"] * bool(detail)
    return parts + [f"<p>Your code:</p>{markup.show(cell)}" for cell in item.answer.cells]


def _written(item: Item, has_mathml: bool, is_whole: bool) -> list[str]:
    earned = f"{item.points:g} of {points(item.question.points)}"
    if item.is_waiting or not (is_whole or item.edit.points is not None):
        earned = f"{points(item.question.points)}, marked by a person"
    answer = "".join(markup.show(cell, has_mathml) for cell in item.answer.cells)
    heading = f"<h2>{escape(item.question.title)}: {earned}</h2>"
    return [heading, answer or "<p>(no answer)</p>", *_comment(item)]


def _comment(item: Item) -> list[str]:
    comment = f'<p class="comment"><b>Comment:</b> {escape(item.edit.comment)}</p>'
    return [comment] * bool(item.edit.comment)
