"""The cells of a submitted notebook, or of one that was exported as a script."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.util import decode_source
from itertools import groupby
from typing import Any

from svmlearn.course import python_text

CELL_MARKER = re.compile(r"(?m)^# ?(?:In ?\[[ \d]*\]:|%%(?: .*)?)[ \t]*$")  # Jupyter's, or editors'
MAGIC_CALL = re.compile(r"(?m)^get_ipython\(\)\.run_\w+_magic\(.*\)[ \t]*$")
PARAGRAPH_END = re.compile(r"\n\s*\n(?=[^\s)\]}])(?!(?:else|elif|except|finally)\b)")


@dataclass(frozen=True)
class Cell:
    """What grading needs of a student's cell."""

    is_code: bool
    source: str
    grade_id: str = ""
    cell_id: str = ""
    pictures: Mapping[str, str] = field(default_factory=dict, compare=False)  # as data: addresses


def from_notebook(content: bytes) -> tuple[tuple[Cell, ...], str]:
    """The cells, and the identity in the notebook's metadata."""
    notebook = json.loads(content)
    label = (notebook.get("metadata") or {}).get("svmlearn") or {}
    return tuple(map(of, notebook["cells"])), str(label.get("sheet", ""))


def from_script(content: bytes) -> tuple[Cell, ...]:
    """Colab's export has no cell markers, so there each paragraph is taken as a cell."""
    chunks, cells = CELL_MARKER.split(decode_source(content)), list[Cell]()
    for chunk in chunks:
        pieces = [piece for paragraph in _paragraphs(chunk) for piece in _pieces(paragraph)]
        for is_code, group in groupby(pieces, lambda piece: piece.is_code):
            run, is_one_cell = list(group), is_code and len(chunks) > 1
            cells += [Cell(True, "\n\n".join(p.source for p in run))] if is_one_cell else run
    return tuple(cells)


def of(cell: dict[str, Any]) -> Cell:
    """From a cell of a notebook's JSON."""
    marks = (cell.get("metadata") or {}).get("nbgrader") or {}
    # JSON can hold half of a surrogate pair, which no file could be written with.
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    outputs = {str(n): out.get("data") for n, out in enumerate(cell.get("outputs") or ())}
    pictures = {
        name: f"data:{kind};base64,{''.join(data)}"
        for name, bundle in (cell.get("attachments") or outputs).items()
        for kind, data in (bundle or {}).items()
        if kind.startswith("image/")
    }
    is_code, grade_id = cell.get("cell_type") == "code", str(marks.get("grade_id", ""))
    return Cell(is_code, source.replace("\r\n", "\n"), grade_id, str(cell.get("id")), pictures)


def _paragraphs(text: str) -> Iterator[str]:
    """Split at blank lines between top-level statements, but never inside a long string."""
    start, quotes, counted = 0, 0, 0
    for gap in PARAGRAPH_END.finditer(text):
        quotes += len(re.findall("\"\"\"|'''", text[counted : gap.start()]))
        counted = gap.end()
        if quotes % 2 == 0:
            yield text[start : gap.start()].strip("\n")
            start = gap.end()
    yield text[start:].strip("\n")


def _pieces(paragraph: str) -> list[Cell]:
    """Exports write a text cell as comments or as a string, and a magic as a call or a comment."""
    if not paragraph.strip():
        return []
    if all(line.startswith("#") for line in paragraph.rstrip().splitlines()):
        text = re.sub(r"(?m)^# ?", "", paragraph)
        magic = re.search(r"(?m)^%%\w", text)
        return [Cell(True, text[magic.start() :]) if magic else Cell(False, text)]
    if prose := re.fullmatch(r'(?s)r?"""(.*)"""', paragraph.strip()):
        return [Cell(False, part.strip()) for part in re.split(r"(?m)^(?=#+ )", prose[1]) if part]
    return [Cell(True, MAGIC_CALL.sub(_magic, paragraph))]


def _magic(call: re.Match[str]) -> str:
    match python_text.parse(call[0]):
        case ast.Module([ast.Expr(ast.Call(args=[ast.Constant(name), ast.Constant(line), *body]))]):
            if not body:
                return f"%{name!s} {line!s}"
            if isinstance(body[0], ast.Constant):
                return f"%%{name!s} {line!s}\n{body[0].value!s}"
    return call[0]
