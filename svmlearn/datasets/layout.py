"""Find the table in a text, from its first rows: the separator, the header and the samples."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice, pairwise, zip_longest

from svmlearn.datasets.numerals import MISSING, is_number, value_of
from svmlearn.datasets.schema import Schema, listed
from svmlearn.errors import InputError, TooLargeError

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
SAMPLED_ROWS, SAMPLED_COLUMNS = 200, 50
MOST_CELLS = 20_000_000
ROW_NAMES = re.compile(r"|Unnamed: 0(\.\d+)?|\.\.\.1")  # as R and pandas head them, saved twice too
TOTALS = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)


@dataclass
class Table:
    """Rows and columns go by their place in the file, from 1."""

    separator: str
    rows: dict[int, str]  # the text of each sample
    top: dict[int, tuple[str, ...]] = field(default_factory=dict)  # each column's first cells
    names: dict[int, str] = field(default_factory=dict)  # without row names and empty columns
    named: bool = False
    form: str = ""  # of the file, if that was not text with separators
    notes: list[str] = field(default_factory=list)

    def split(self, text: str) -> list[str]:
        cells = next(csv.reader([text], delimiter=self.separator, skipinitialspace=True))
        return [cell.strip() for cell in cells]

    def first_rows(self) -> list[list[str]]:
        return [*map(self.split, islice(self.rows.values(), SAMPLED_ROWS))]


def find_table(
    lines: list[str], first_row: int, sep: str | None, header: bool | None, like: Schema | None
) -> Table:
    sep = sep or _separator(lines)
    if sep == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    if any(line.count('"') % 2 for line in lines):  # A quoted cell may span lines.
        reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
        ends = [0, *(reader.line_num for _ in reader)]
        lines = ["\n".join(lines[start:end]) for start, end in pairwise(ends)]
    blank = f'{sep} \t\f\v\xa0\u3000"'
    table = Table(sep, {i: text for i, text in enumerate(lines, first_row) if text.strip(blank)})
    if not table.rows:
        raise InputError("The file holds no data.")
    title = _take_title(table)
    row, top = next(iter(table.rows)), table.first_rows()
    if len(top[0]) * len(table.rows) > MOST_CELLS:
        raise TooLargeError(
            f"{len(table.rows)} rows of {len(top[0])} values are past the limit of {MOST_CELLS:,} "
            "cells. Use LIBSVM's format, or load the data yourself in Python."
        )
    width = _even_width(table, top)
    table.named = _has_header(table, top, like) if header is None else header
    if not table.named and any(map(is_number, title)):
        raise InputError(
            f"Row {first_row} has too few values to be a sample. If it is a title, give "
            f"--skip-rows {row - 1}."
        )
    table.notes += [f"Skipped the title above row {row}."] * bool(title)
    if table.named:
        _take_header(table, top[0])
    _name_columns(table, top[0] if table.named else [], width)
    return table


def _separator(lines: list[str]) -> str:
    """The one that cuts most rows into the same number of pieces. Spaces are the last resort."""
    sample = [line.strip(" ")[:100_000] for line in islice(filter(str.strip, lines), SAMPLED_ROWS)]

    def agreement(sep: str) -> float:
        rows = csv.reader(sample, delimiter=sep, skipinitialspace=True)
        share = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        return min(share, 0.3 * len(sample)) if sep == " " else share

    return max(SEPARATORS, key=agreement)


def _filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))


def _as_names(cells: list[str]) -> list[str]:
    """What two copies of a header have in common."""
    return [name for cell in cells if (name := cell.lstrip("# ").casefold())]


def _take_title(table: Table) -> list[str]:
    """Remove the leading rows that are comments or much emptier. Give each one's first cell."""
    top, title = table.first_rows(), []
    counts = Counter(map(_filled, top))
    usual = max(counts, key=lambda count: (counts[count], count))
    widest = max((len(cells) for cells in top if not cells[0].startswith("#")), default=1e9)
    for row, (cells, below) in zip([*islice(table.rows, len(top))], pairwise(top), strict=False):
        first, count = next(filter(None, cells), ""), _filled(cells)
        more_comments = all(x[0].partition(" ")[0] == "#" for x in (cells, below))
        if not more_comments:
            if first == "#" and count == widest + 1 and not any(map(is_number, cells)):
                table.rows[row] = table.rows[row].lstrip(f"# {table.separator}")  # from np.savetxt
                break
            if count > usual / 2 and (usual <= count <= widest or not first.startswith("#")):
                break
        title.append(first)
        del table.rows[row]
    return title


def _even_width(table: Table, top: list[list[str]]) -> int:
    """A column that neither the first row nor half of the rows reach is from a stray separator."""
    sep, columns = table.separator, [*zip_longest(*top, fillvalue="")]
    while len(columns) > 1 and not columns[-1][0] and 2 * _filled(columns[-1]) < len(top):
        columns.pop()
    width = len(columns)
    for row in [row for row, text in table.rows.items() if text.rstrip(sep).count(sep) >= width]:
        cells = table.split(table.rows[row])
        if any(cells[width:]) and (cells[0] != "#" or cells[1:] != top[0]):
            raise InputError(
                f"Row {row} has more values than most. Look there for a decimal comma or text "
                "without quotes, or give --sep if the values are not separated by "
                f"{SEPARATORS.get(sep, repr(sep))}."
            )
    return width


def _has_header(table: Table, top: list[list[str]], like: Schema | None) -> bool:
    """Each column votes on whether its first cell is like the rest."""
    first, numbers = top[0], [*filter(is_number, top[0])]
    words = {*first} - {*numbers} - MISSING
    if like and like.named and words & {column.name for column in like.columns}:
        return True
    if like and words and words <= {level for column in like.columns for level in column.levels}:
        return False
    if len(numbers) >= 3 - (first[0] == "") and numbers == [*map(str, range(len(numbers)))]:
        return True  # pandas heads unnamed columns 0, 1, 2, …
    # A few copies of the first row may be the headers of joined files, so they have no vote.
    names = _as_names(first)
    others = [cells for cells in top if _as_names(cells) != names]
    copies = len(top) - len(others) - 1
    columns = [*zip_longest(first, *others, fillvalue="")]
    headings, values, rare, common = (list[str]() for _ in range(4))
    for cell, *cells in columns[:SAMPLED_COLUMNS] + columns[SAMPLED_COLUMNS:][-SAMPLED_COLUMNS:]:
        below = Counter(other for other in cells if other not in MISSING)
        if cell in MISSING:
            continue
        if 2 * sum(map(is_number, below.elements())) > below.total():
            (values if is_number(cell) else headings).append(cell)
        elif cell in below or (copies and numbers):
            common.append(cell)
        elif below.total() >= 10 and min(below.values()) > 1 and not (copies and common):
            rare.append(cell)
    if not values and len(headings) > len(common):
        return True
    usual = values + common
    if not (usual or numbers or 4 * copies > len(top)):
        return True
    later = [*table.rows.values()][1:]
    odd = headings + [c for c in rare if not any(c in x and c in table.split(x) for x in later)]
    if (usual and odd) or not (usual or numbers):
        raise InputError(
            f"Row {next(iter(table.rows))} may be a header ({(odd or first)[0]!r}) or a sample "
            f"({(usual or first)[-1]!r}). Give --header yes or --header no, or --skip-rows if it "
            "is a title."
        )
    return bool(odd)


def _take_header(table: Table, header: list[str]) -> None:
    """Remove it from the rows, with the copies that joined files have."""
    del table.rows[next(iter(table.rows))]
    names, copies = _as_names(header), []
    clue = max((name for name in names if not is_number(name)), key=len, default="\0")
    for row in [row for row, text in table.rows.items() if clue in text.casefold()]:
        cells = _as_names(table.split(table.rows[row]))
        if cells == names:
            copies.append(str(row))
            del table.rows[row]
        elif sorted(cells) == sorted(names):
            raise InputError(
                f"Row {row} repeats the header in another order. Make the parts alike."
            )
    table.notes += [f"Skipped the repeated header: rows {listed(copies)}."] * bool(copies)
    if not table.rows:
        raise InputError("The file has a header, but no rows of data.")


def _name_columns(table: Table, header: list[str], width: int) -> None:
    top = table.first_rows()
    columns = dict(enumerate(zip_longest(header, *top, fillvalue=""), start=1))
    table.top = {j: cells[1:] for j, cells in columns.items()}
    used = {j for j, cells in columns.items() if any(cells)}
    if unsure := {*range(1, width)} - used:
        rows = map(table.split, table.rows.values())
        used |= {j for cells in rows for j in unsure if any(cells[j - 1 : j])}
    places = sorted(used)
    names, first = [columns[j][0] for j in places], table.top[places[0]]
    last = "".join(table.split(table.rows[row := max(table.rows)])[places[0] - 1 : places[0]])
    if TOTALS.fullmatch(last) and len(table.rows) > 2:
        others = (table.split(text) for i, text in table.rows.items() if i != row and last in text)
        if not any(last in cells[: places[0]] for cells in others):
            raise InputError(f"Row {row} ({last!r}) is no sample. Delete it.")

    # Fractions in no order are measurements, unless they are in quotes, as R's row names are.
    numbers = [value_of(cell.replace(",", "."), ".") or 0 for cell in first]
    quoted = table.rows[row].startswith(f'"{last}"') and "," not in last
    measured = any(x % 1 for x in numbers) and numbers != sorted(numbers) and not quoted
    if header and not names[-1] and all(names[:-1]) and len({*first}) == len(first):
        if len(header) < len(top[0]) and not measured:
            names = ["", *names[:-1]]  # as R's write.table leaves them
        elif len(header) < len(top[0]) or not measured:
            raise InputError(
                "The header has a name too few. Name the last column, or move the names one to the "
                "right if the first column holds row names."
            )
    while header and len(names) > 1 and ROW_NAMES.fullmatch(names[0]) and not measured:
        table.notes.append(f"Column {places[0]} holds row names, and is not a feature.")
        places, names = places[1:], names[1:]
    table.names = {j: name or f"column {j}" for j, name in zip(places, names, strict=True)}
    if empty := sorted((unsure if header else {*columns}) - used):
        table.notes.append(f"Skipped as empty: column {listed([*map(str, empty)])}.")
    name, count = Counter(table.names.values()).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are called {name!r}. Give each a name of its own.")
