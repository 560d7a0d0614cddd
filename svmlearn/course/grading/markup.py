"""A written answer as HTML. Its formulas and pictures are shown, and all else stays text."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape, unescape
from pathlib import PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.collecting import UNREADABLE, Submission

LONGEST_FORMULA = 4000  # characters; this also bounds the search for a closing delimiter
BODY = f"{{1,{LONGEST_FORMULA}}}?"
SHOWN = re.compile(
    r"(?P<text>```.*?```|`[^`\n]*`|\\\$)"
    r"|!\[(?P<alt>[^\]\n]{0,300})\]\(<?(?P<address>[^()\n]*(?:\([^()\n]*\)[^()\n]*)?)\)"
    r"""|<img\b[^<>]*?\bsrc=["'](?P<source>[^"'<>]*)["'][^<>]*>"""
    rf"|\$\$(?P<block>.{BODY})\$\$|\\\\?\[(?P<bracketed>.{BODY})\\\\?\]"
    rf"|(?P<environment>\\begin\{{(?P<kind>[a-z]+\*?)\}}.{BODY}\\end\{{(?P=kind)\}})"
    rf"|\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\n)){BODY})\$|\\\\?\((?P<round>.{BODY})\\\\?\)",
    re.DOTALL,
)
PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=\s]*")
# No links, styles or colours: a formula may not act, or hide a part of itself.
ATTRIBUTES = re.compile(
    "display(style)?|math(variant|size)|stretchy|fence|form|accent(under)?|movablelimits|notation"
    "|linethickness|(column|row)(align|lines|spacing)|[lr]space|width|m(in|ax)size|scriptlevel"
)


def with_its_pictures(
    cell: Cell, files: Mapping[PurePosixPath, Submission], folder: PurePosixPath
) -> Cell:
    """`files` are those handed in with the notebook, which is in `folder`."""
    names = filter(None, map(_picture_name, SHOWN.finditer(cell.source * (not cell.is_code))))
    linked = {name: _embedded(files.get(folder / name)) for name in names}
    pictures = {name: data for name, data in linked.items() if PICTURE.fullmatch(data)}
    return replace(cell, pictures={**cell.pictures, **pictures})


def show(cell: Cell, has_mathml: bool = True) -> str:
    """Without MathML a formula stays LaTeX, which Jupyter draws by itself."""
    if cell.is_code:
        plots = "".join(
            _picture(address, "The cell's output") for address in cell.pictures.values()
        )
        return f"<pre>{escape(cell.source)}</pre>{plots}"
    parts, end = [], 0
    for found in SHOWN.finditer(cell.source):
        block = found["block"] or found["bracketed"] or found["environment"]
        if name := _picture_name(found):
            shown = _picture(cell.pictures.get(name, name), found["alt"] or "")
        elif has_mathml and (latex := block or found["inline"] or found["round"]):
            shown = _formula(latex, "block" if block else "inline")
        else:
            shown = ""
        parts += [escape(cell.source[end : found.start()]), shown or escape(found[0])]
        end = found.end()
    return f'<div class="answer">{"".join(parts)}{escape(cell.source[end:])}</div>'


def _picture_name(found: re.Match[str]) -> str:
    address = re.sub(r'>?(\s+"[^"]*")?\s*$', "", found["address"] or found["source"] or "")
    return unquote(address).removeprefix("attachment:")


def _picture(address: str, description: str) -> str:
    if not PICTURE.fullmatch(address):
        return ""
    return f'<img src="{"".join(address.split())}" alt="{escape(description)}">'


def _embedded(file: Submission | None) -> str:
    if file is None:
        return ""
    try:
        content = base64.b64encode(file.read()).decode()
    except UNREADABLE:
        return ""
    return f"data:{mimetypes.guess_type(file.path.name)[0]};base64,{content}"


def _formula(latex: str, display: str) -> str:
    """MathML, which browsers draw without scripts or downloads. Bad LaTeX stays as it was typed."""
    if re.search(r"\\(def|newcommand|newenvironment|DeclareMathOperator)\b", latex):
        return ""  # A macro can expand without end.
    plain = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    plain = re.sub(
        r"(\\(?:begin|end))\{(?:aligned|align|gather|gathered)\*?\}", r"\1{align*}", plain
    )
    try:
        return _serialise(convert_to_element(plain, display=display))
    except Exception:  # The converter's errors have no common class.
        return ""


def _serialise(element: Element) -> str:
    """The converter's own writer undoes the escaping of text, so a student's tags would get out."""
    tag = element.tag if re.fullmatch("m[a-z]+", element.tag) else "mrow"
    kept = {name: value for name, value in element.items() if ATTRIBUTES.fullmatch(name)}
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
    inside = escape(unescape(element.text or "")) + "".join(map(_serialise, element))
    return f"<{tag}{attributes}>{inside}</{tag}>"
