"""A page for each written task, on which the lecturer marks everyone's answers."""

import json
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path

from svmlearn.course.grading import markup
from svmlearn.course.grading.cells import Cell
from svmlearn.course.marks.page import page, points
from svmlearn.course.marks.record import Batch, Student
from svmlearn.course.marks.results import Item, all_results
from svmlearn.course.marks.tables import file_name

STYLE = """\
body { max-width: 72em }
html { scroll-padding: calc(30vh + 6em) 0 9em }
header { position: sticky; top: 0; background: white; border-bottom: 1px solid #888;
  padding: 0.5em 0; display: flex; flex-wrap: wrap; gap: 0.3em 1.5em; align-items: center }
button, input, textarea { font: inherit }
section { display: grid; grid-template-columns: minmax(0, 1fr) 20em; gap: 0 1em }
section h2 { grid-column: 1 / -1; margin-top: 1em }
section input { width: 4em; margin: 0.4em 0 }
textarea { display: block; width: 100%; box-sizing: border-box }
.fault, .changed { color: #b03000; font-weight: bold }
.anonymous .name, body:not(.anonymous) .number { display: none }
#model { max-height: 30vh; overflow: auto }
#model, #message { flex-basis: 100%; margin: 0 }
@media (max-width: 45em) { section { grid-template-columns: minmax(0, 1fr) } }
"""
HEADER = """\
<header id="task" data-task="{task}">
<button id="save" type="button">Save marks</button>
<label><input id="hide" type="checkbox"> Hide names</label>
<span id="progress"></span>
<p id="message" role="status"></p>
<details id="model" open><summary>Model answer</summary>{model}</details>
</header>
<noscript>To type marks here, allow JavaScript. Or else type them in marks.csv.</noscript>
<main>"""
CARD = """\
<section data-mark="{mark}">
<h2><span class="name">{names}</span><span class="number"></span></h2>
<div>{answer}</div>
<div><label>Points <input inputmode="decimal" autocomplete="off"> of {most:g}</label>
<p class="fault" role="alert"></p>
<p class="changed" hidden>The answer has changed since it was marked.</p>
<label>Comment <textarea rows="3" autocomplete="off"></textarea></label></div>
</section>"""
NO_MODEL = "<p>To see it here, grade with the folder of this sheet's source as --sources.</p>"

Card = tuple[Item, list[Student]]


def marking_pages(batch: Batch) -> dict[str, bytes]:
    """A group's answer is shown once. Two editions of a question do not share a page."""
    tasks: dict[tuple[str, str, str], dict[object, Card]] = defaultdict(dict)
    for result in all_results(batch):
        for item in (item for item in result.items if item.question.is_written and result.work):
            cards = tasks[result.paper.name, item.question.id, repr(item.question.text)]
            whose = result.student.team or (result.work and result.work.upload)
            same = (whose, repr(item.answer.cells), item.edit.points, item.edit.comment)
            cards.setdefault(same, (item, []))[1].append(result.student)
    pages: dict[str, bytes] = {}
    for (sheet, task, _), cards in tasks.items():
        stem = file_name(f"{sheet}_{task}")
        while f"written/{stem}.html".casefold() in map(str.casefold, pages):
            stem += "_2"
        saved = f"marks-{stem}-{batch.id}.csv"
        about = {"batch": batch.id, "sheet": sheet, "task": task, "file": saved}
        pages[f"written/{stem}.html"] = _page(sheet, about, list(cards.values()))
    return pages


def _page(sheet: str, about: dict[str, str], cards: Sequence[Card]) -> bytes:
    question = max((item.question for item, _ in cards), key=lambda q: bool(q.model_answer))
    model = _shown(question.model_answer) or NO_MODEL
    parts = [_shown(question.text), HEADER.format(task=escape(json.dumps(about)), model=model)]
    parts += [_card(item, students) for item, students in cards]
    script = Path(__file__).with_name("marking_page.js").read_text(encoding="utf-8")
    title = f"{sheet}: {question.title} ({points(question.points)})"
    return page(title, [*parts, "</main>"], STYLE, script)


def _card(item: Item, students: Sequence[Student]) -> str:
    mark = {
        "students": [student.name for student in students],
        "former": [name for student in students for name in student.former_names],
        "most": item.question.points,
        "since": item.answer.since,
        "points": "" if item.edit.points is None else f"{item.edit.points:.10g}",
        "comment": item.edit.comment,
        "typed": item.edit.when,
        "blank": not item.answer.cells,
    }
    return CARD.format(
        mark=escape(json.dumps(mark)),
        names=escape("; ".join(student.name for student in students)),
        answer=_shown(item.answer.cells) or "<p>(no answer)</p>",
        most=item.question.points,
    )


def _shown(cells: Sequence[Cell]) -> str:
    return "".join(map(markup.show, cells))
