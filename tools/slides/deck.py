"""Turn an outline into slides. Apart from the titles, every word comes from the lesson.

docs/web.md describes the lines of an outline.
"""

import re
from dataclasses import dataclass, field
from html import escape
from itertools import takewhile

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from tools.build_lessons import FOLDED
from tools.live.pages import explorer_box
from tools.site.wording import for_the_web
from tools.slides.passages import Lesson, OutlineError, Span

LINK = re.compile(r"\[([^\]]+)\]\([\w./#:-]+\)")
BLOCK = re.compile(r"\$\$|[|><]|- |\d+\. |```")  # how anything but a sentence starts
QUESTIONS = ("**Predict.**", "**On paper.**")


def _formula(tex: str, options: dict[str, bool]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)


def to_html(text: str) -> str:
    return str(MARKDOWN.render(LINK.sub(r"\1", text)))


@dataclass
class Slide:
    title: str
    kind: str = ""
    steps: list[str] = field(default_factory=list)  # as Markdown; each appears on a key press
    quoted: list[Span] = field(default_factory=list)
    picture: str = ""
    answer: str = ""  # for the notes of a slide that asks a question

    def html(self, lesson: Lesson, all_quoted: list[Span]) -> str:
        steps = []
        for count, step in enumerate(self.steps):
            classes = "step" + " fragment" * (count > 0) + " question" * step.startswith(QUESTIONS)
            steps.append(f'<div class="{classes}">{to_html(step)}</div>')
        prose = [*lesson.prose_around(self.quoted, all_quoted), self.answer]
        notes = to_html(for_the_web("\n\n".join(prose)))
        heading = to_html(f"{'#' if self.kind == 'opening' else '##'} {self.title}")
        return (
            f'<section data-kind="{self.kind}">{heading}{"".join(steps)}{self.picture}'
            f'<aside class="notes">{notes}</aside></section>'
        )


def deck_of(lesson: Lesson, outline: str, name: str) -> list[str]:
    """The HTML of each slide: the lesson's question, the outline's slides, and the recap."""
    slides = [_opening(lesson)]
    for number, line in enumerate(outline.splitlines(), 1):
        mark, _, rest = line.strip().partition(" ")
        try:
            if mark == "#":
                slides.append(Slide(rest))
            elif mark and len(slides) == 1:
                raise OutlineError("An outline starts with a title, such as '# The dual'.")
            elif mark:
                _add(slides[-1], lesson, mark, rest)
        except OutlineError as error:
            raise OutlineError(f"{name}, line {number}: {error}") from None
    slides.append(_recap(lesson))
    quoted = [span for slide in slides for span in slide.quoted]
    return [slide.html(lesson, quoted) for slide in slides]


def _opening(lesson: Lesson) -> Slide:
    span = lesson.paragraphs[1]
    around_question = re.split(r"(\*\*[^*]+\?\*\*)", lesson[span])
    return Slide(lesson.title, "opening", [*filter(str.strip, around_question)], [span])


def _recap(lesson: Lesson) -> Slide:
    heading = [*map(lesson.__getitem__, lesson.paragraphs)].index("## Recap")
    after = lesson.paragraphs[heading + 1 :]
    spans = [*takewhile(lambda span: not lesson[span].startswith(("#", "**On paper")), after)]
    steps = [step for span in spans for step in re.split(r"\n(?=- )", lesson[span])]
    return Slide("Recap", "recap", steps, spans)


def _add(slide: Slide, lesson: Lesson, mark: str, rest: str) -> None:
    if mark == "-" or (mark == "+" and slide.steps):
        _quote(slide, lesson, lesson.passage(rest), joined=mark == "+")
    elif mark == "Figure":
        cell, caption = lesson.figure(f"Figure {rest}")
        slide.quoted.append(caption)
        slide.picture = _picture(cell, lesson[caption])
    elif mark == "code":
        slide.steps.append(f"```python\n{lesson.code_cell(rest).source}\n```")
    elif mark == "output":
        slide.steps.append("\n\n".join(map(_output, lesson.code_cell(rest).outputs)))
    else:
        raise OutlineError("A line starts with #, -, Figure, code or output, or with + after a -.")


def _quote(slide: Slide, lesson: Lesson, span: Span, joined: bool) -> None:
    text = lesson[span]
    if re.search(r"(?m)^(#|</?details|\*\*Figure)", text):
        raise OutlineError("This passage runs into a heading, a caption or a fold-out.")
    text = re.sub(r"^\**[a-z](?=[a-z ])", lambda first: first[0].upper(), text)
    if (fold_out := lesson.fold_out_of(span)) and not any(map(lesson.fold_out_of, slide.quoted)):
        text = f"**{fold_out[1]}.**{_gap('', text)}{text}"
    if text.startswith(QUESTIONS):
        slide.answer = lesson.answer_after(span)
    slide.quoted.append(span)
    if joined:
        slide.steps[-1] += _gap(slide.steps[-1], text) + text
    else:
        slide.steps.append(text)


def _gap(before: str, after: str) -> str:
    """Sentences run on in one paragraph, and anything else starts a new one."""
    last = before.rpartition("\n\n")[2]
    return "\n\n" if BLOCK.match(last) or BLOCK.match(after) else " "


def _picture(cell: NotebookNode, caption: str) -> str:
    (image,) = re.findall("<img [^>]*>", cell.outputs[-1].data["text/html"])
    box = explorer_box(cell.source, image) or image
    return f"<figure>{box}<figcaption>{to_html(caption)}</figcaption></figure>"


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data or output.get("text") == FOLDED:
        return ""
    if "text/html" in data:
        return f'<div class="output">{" ".join(data["text/html"].split())}</div>'
    return f"```\n{(output.get('text') or data['text/plain']).rstrip()}\n```"
