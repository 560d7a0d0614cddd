"""A lesson as a text to quote from: find a passage by its first words, and the prose around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

# A formula, a table or a theorem is quoted whole. A full stop in inline maths or code ends nothing.
WHOLE = re.compile(r"(?s:\$\$.*?\$\$)|(?m:^[|>].*(\n[|>].*)*)")
INLINE = re.compile(r"\$[^$]+\$|`[^`]+`")
SENTENCE_END = re.compile(r"(?<!et al)[.?][*)\"]*(?=\s|\Z)|\Z")
FOLD_OUT = re.compile(r"<details><summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
ELLIPSIS = " … "


class OutlineError(ValueError):
    """An outline quotes something that its lesson does not say, or says more than once."""


@dataclass(frozen=True)
class Span:
    """Positions in a lesson's text."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Lesson:
    def __init__(self, notebook: NotebookNode) -> None:
        self.cells = notebook.cells
        self.text = "\n\n".join(c.source for c in self.cells if c.cell_type == "markdown")
        self.title = self.text.partition("\n")[0].removeprefix("# ")
        masked = WHOLE.sub(lambda found: "x" * (len(found[0]) - 1) + ".", self.text)
        self._masked = INLINE.sub(lambda found: "x" * len(found[0]), masked)
        self.paragraphs = [Span(*p.span()) for p in re.finditer(r".+(\n.+)*", self._masked)]

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def passage(self, quote: str) -> Span:
        """From these words to the end of their sentence. "A … B" runs on to B's sentence."""
        opening, _, closing = quote.partition(ELLIPSIS)
        found = [*_words(opening).finditer(self.text)]
        if len(found) != 1:
            raise OutlineError(f"The lesson has {opening!r} {len(found)} times, and not once.")
        if not (last := _words(closing or opening).search(self.text, found[0].start())):
            raise OutlineError(f"The lesson has no {closing!r} after {opening!r}.")
        start, end = found[0].start(), SENTENCE_END.search(self._masked, last.end() - 1)
        assert end is not None
        around = (b.start() for b in WHOLE.finditer(self.text) if b.start() <= start < b.end())
        return Span(next(around, start), end.end())

    def fold_out_of(self, span: Span) -> re.Match[str] | None:
        """The answer or solution that a passage belongs to."""
        return next(
            (f for f in FOLD_OUT.finditer(self.text) if span.overlaps(Span(*f.span()))), None
        )

    def answer_after(self, span: Span) -> str:
        answer = FOLD_OUT.search(self.text, span.end)
        return f"**{answer[1]}.** {answer[2].strip()}" if answer else ""

    def figure(self, name: str) -> tuple[NotebookNode, Span]:
        """The code cell that draws "Figure 3.1", and its caption."""
        label = f"**{name}.**"
        for cell, after in zip(self.cells, self.cells[1:], strict=False):
            if after.source.startswith(label):
                return cell, next(p for p in self.paragraphs if self[p].startswith(label))
        raise OutlineError(f"The lesson has no {name}.")

    def code_cell(self, words: str) -> NotebookNode:
        found = [c for c in self.cells if c.cell_type == "code" and words in c.source]
        if len(found) != 1:
            raise OutlineError(f"{len(found)} code cells have {words!r}, and not one.")
        return found[0]

    def prose_around(self, own: Sequence[Span], quoted: Sequence[Span]) -> list[str]:
        """The paragraphs that hold `own`, and those after each up to a heading or a quote."""
        prose, following = [], False
        for paragraph in self.paragraphs:
            if self[paragraph].startswith("#"):
                following = False
            elif any(map(paragraph.overlaps, quoted)):
                following = any(map(paragraph.overlaps, own))
            if following and not self[paragraph].startswith(("<", "**Figure")):
                prose.append(self[paragraph])
        return prose


def _words(quote: str) -> re.Pattern[str]:
    """Line breaks do not count, so a lesson may be wrapped anew."""
    return re.compile(r"\s+".join(map(re.escape, quote.split())))
