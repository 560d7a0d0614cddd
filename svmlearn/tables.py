"""Results that read well both ways: HTML in a notebook, plain ASCII in any terminal."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

SYMBOLS = {
    r"\balpha\b": "α",
    r"\bbeta\b": "β",
    r"\bepsilon\b": "ε",
    r"\bgamma\b": "γ",
    r"\bnu\b": "ν",
    r"\brho\b": "ρ",
    r"\bxi\b": "ξ",
    r"\bsum\(": "Σ(",
    ">=": "≥",
    "<=": "≤",
    r"-/\+": "∓",
    " - ": " − ",
}
MARKS = {"ok": "✓ ok", "FAILS": '<b style="color:#d55e00">✗ fails</b>'}


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str] | None
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def text(self) -> str:
        rows = [self.header, *self.rows] if self.header else self.rows
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n  ".join([self.title, *lines, *self.notes])

    def html(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            opening = f'<{tag} style="text-align:left">'
            return "<tr>" + "".join(f"{opening}{_typeset(c)}</{tag}>" for c in cells) + "</tr>"

        head = f"<thead>{line('th', self.header)}</thead>" if self.header else ""
        body = "".join(line("td", row) for row in self.rows)
        return (
            f'<div><b>{escape(self.title)}</b><table style="margin:0.4em 0">{head}'
            f"<tbody>{body}</tbody></table>{'<br>'.join(map(_typeset, self.notes))}</div>"
        )


class Tabular(ABC):
    """Shows itself as its table."""

    @abstractmethod
    def table(self) -> Table: ...

    def __repr__(self) -> str:
        return self.table().text()

    def _repr_html_(self) -> str:
        return self.table().html()


def shown(value: Any, digits: int = 6) -> str:
    """A number, or the ends of an array, on one line."""
    number = f"{{:.{digits}g}}".format
    text = np.array2string(np.asarray(value), formatter={"all": number}, threshold=6)
    return " ".join(text.split())


def _typeset(text: str) -> str:
    for spelling, symbol in SYMBOLS.items():
        text = re.sub(spelling, symbol, text)
    return MARKS.get(text, escape(text))
