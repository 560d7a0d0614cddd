"""pandas parses a table's cells. Here they become features and targets, or name their fault."""

import io
import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd

from svmlearn.arrays import Indices, Labels, Vector
from svmlearn.datasets.layout import MOST_CELLS, SEPARATORS, Table
from svmlearn.datasets.numerals import MISSING, decimal_mark, is_number, value_of
from svmlearn.datasets.schema import Column, DataFile, Schema, listed
from svmlearn.errors import InputError, TooLargeError

FEW_LEVELS, MOST_LEVELS = 10, 1000
NEARLY_A_NUMBER = re.compile(r"(\W|[A-Z]{3} )*[0-9].*")  # an amount, a measure, a date
# Before 3.1, pandas gets the last digit wrong unless it is asked not to.
EXACT = {"float_precision": "round_trip"} if re.match(r"2\.|3\.0\.", pd.__version__) else {}


def encode(
    table: Table,
    columns: dict[int, Column],
    categorical: set[int],
    decimal: str | None,
    drop: bool,
    like: Schema | None,
) -> DataFile:
    used = [j for j, column in columns.items() if column.role != "ignored"]
    coded = categorical | {j for j in used if columns[j].levels}
    cells, decimal = _parse(table, used, coded, decimal)
    needed = {j: cells[j] for j in used if not like or columns[j].role == "feature"}
    complete = _complete_rows(table, needed, drop)
    rows, parts, y = np.fromiter(table.rows, int)[complete], list[Labels](), None
    for j in used:
        name, values = table.names[j], cells[j][complete]
        if not like and values.dtype == object:
            columns[j] = replace(columns[j], levels=_levels(table, name, values, j in categorical))
        levels = columns[j].levels
        if columns[j].role == "feature" and levels:
            parts.append(_codes(name, values, rows, levels))
        elif columns[j].role == "feature":
            parts.append(_numbers(name, values, rows, decimal))
        elif (gaps := pd.isna(values)).any():
            table.notes += [f"Row {rows[gaps][0]} has no {name!r}."] * (not gaps.all())
        elif levels or (values.dtype == object and not any(map(is_number, set(values)))):
            y = _labels(table, values, levels)
        else:
            y = _numbers(name, values, rows, decimal)

    features = [column for column in columns.values() if column.role == "feature"]
    if (width := sum(len(c.levels) or 1 for c in features)) * len(rows) > 5 * MOST_CELLS:
        raise TooLargeError(f"One-hot encoding would give {width} features: --ignore a column.")
    blocks = [
        part == np.arange(len(column.levels))[:, None] if column.levels else part
        for part, column in zip(parts, features, strict=True)
    ]
    X = np.ascontiguousarray(np.vstack(blocks, dtype=float).T)
    if texts := [repr(column.name) for column in features if column.levels]:
        table.notes.append(f"One-hot encoded: {listed(texts)}.")
    if unused := [repr(name) for j, name in table.names.items() if j not in columns]:
        table.notes.append(f"Not used by the model: {listed(unused)}.")
    if not like and len(X) > 2 * FEW_LEVELS and (np.diff(X[:, 0]) == 1).all():
        first = features[0].name
        table.notes.append(f'{first!r} counts the rows. If it is no feature, --ignore "{first}".')
    form = table.form or f"separated by {SEPARATORS.get(table.separator, repr(table.separator))}"
    form += ", with decimal commas" * (decimal == ",") + ", no header" * (not table.named)
    label = next((repr(table.names[j]) for j in used if columns[j].role == "target"), "")
    schema = like or Schema(width, tuple(columns.values()), table.named, usual_width=width)
    return DataFile.of(X, y, rows, schema, form, table.notes, label)


def _parse(
    table: Table, used: list[int], coded: set[int], decimal: str | None
) -> tuple[dict[int, Labels], str]:
    """Each column as numbers, or else as stripped text. A missing value is NaN in either."""
    sep, body = table.separator, "\n".join(table.rows.values())
    if not decimal and re.search({",": r',\d[^,"\n]*"', ";": "[.,]"}.get(sep, ","), body):
        numeric, rows = set(used) - coded, map(table.split, table.rows.values())
        decimal = decimal_mark((c for r in rows for j, c in enumerate(r, 1) if j in numeric), sep)
    # pandas would turn TRUE into a Boolean, and the code 007 into 7.
    text = [j for j in used if j in coded or not any(map(is_number, table.top[j]))]
    places = sep.join(map(str, table.top))
    frame = pd.read_csv(
        io.BytesIO(f"{places}\n{body}".encode()),
        sep=sep,
        decimal=decimal or ".",
        usecols=[j - 1 for j in used],
        index_col=False,
        converters=dict.fromkeys(map(str, text), str),
        na_values=MISSING,
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        **EXACT,
    )
    if len(frame) != len(table.rows):
        raise pd.errors.ParserError(f"{len(frame)} rows were found in {len(table.rows)}")
    cells = {int(j): column.to_numpy() for j, column in frame.items()}
    for j, values in cells.items():
        if values.dtype.kind not in "fiu":
            codes, distinct = pd.factorize(values, use_na_sentinel=False)
            words = (str(cell).strip() for cell in distinct)
            cells[j] = np.array([np.nan if w in MISSING else w for w in words], object)[codes]
    return cells, decimal or "."


def _complete_rows(table: Table, cells: dict[int, Labels], drop: bool) -> Indices:
    missing, names = np.array([*map(pd.isna, cells.values())]), [table.names[j] for j in cells]
    lacking, rows = missing.any(axis=0), np.fromiter(table.rows, int)
    commonest = names[missing.sum(axis=1).argmax()]
    if missing.all(axis=1).any():
        raise InputError(
            f"{commonest!r} has no values: they are missing in every row. Fill them in, or train "
            f'with --ignore "{commonest}".'
        )
    if lacking.any() and not drop:
        gaps = np.flatnonzero(lacking)
        places = [f"row {rows[i]} ({names[missing[:, i].argmax()]})" for i in gaps[:6]]
        raise InputError(
            f"Values are missing in {len(gaps)} of {len(rows)} rows: {listed(places)}"
            f"{' and others' * (len(gaps) > 6)}. Fill them in, or give --drop-missing."
        )
    if lacking.all():
        raise InputError(f"Every row lacks a value, most often {commonest!r}.")
    if lacking.any():
        table.notes.append(
            f"Dropped for missing values: rows {listed([*map(str, rows[lacking])])}."
        )
    return np.flatnonzero(~lacking)


def _levels(table: Table, name: str, values: Labels, forced: bool) -> tuple[str, ...]:
    """The categories of a text column. Any number makes it numeric, so that a typo is caught."""
    if not forced and any(map(is_number, set(values))):
        return ()
    levels = sorted({_code(cell): cell for cell in sorted(set(values), reverse=True)}.values())
    if len(levels) > MOST_LEVELS:
        raise InputError(
            f"{name!r} has {len(levels)} different texts, such as {levels[0]!r}, and "
            f'{MOST_LEVELS} categories are the limit. Make them numbers, or give --ignore "{name}".'
        )
    remedy = f'Give --ignore "{name}", or --categorical "{name}" if they are categories.'
    amounts = [] if forced else [cell for cell in levels if NEARLY_A_NUMBER.fullmatch(cell)]
    if len(amounts) > max(min(FEW_LEVELS, len(values) / 2), len(levels) / 2):
        raise InputError(f"{name!r} has values like {amounts[0]!r}, not plain numbers. {remedy}")
    if not forced and len(levels) > max(FEW_LEVELS, len(values) / 2):
        raise InputError(f"{name!r} has another text in most rows, as names do. {remedy}")
    spelling = {_plainly(cell): cell for cell in levels}
    if twin := next((cell for cell in levels if spelling[_plainly(cell)] != cell), None):
        both = f"{name!r} has both {twin!r} and {spelling[_plainly(twin)]!r}"
        if not forced:
            raise InputError(
                f'{both}. Spell them alike, or give --categorical "{name}" if they differ.'
            )
        table.notes.append(f"{both}, which are taken for different categories.")
    return tuple(levels)


def _codes(name: str, values: Labels, rows: Indices, levels: tuple[str, ...]) -> Indices:
    """The place of each value among the levels."""
    places = {_code(x): k for k, x in enumerate(levels)} | {x: k for k, x in enumerate(levels)}
    codes, distinct = pd.factorize(values)
    found = np.array([places.get(x, places.get(_code(x), -1)) for x in distinct])[codes]
    if found[i := found.argmin()] < 0:
        raise InputError(
            f"Row {rows[i]}, {name!r}: the model has never seen {values[i]!r}. "
            f"It knows {listed([*map(repr, levels)])}."
        )
    return found


def _labels(table: Table, values: Labels, levels: tuple[str, ...]) -> Labels:
    """Spelt as the levels are, where only one is alike. Adult's test file ends each in a point."""
    codes, labels = pd.factorize(values)
    for k, label in enumerate(labels):
        if label not in levels:
            twins = [level for level in levels if _code(level) == _code(label)]
            twins = twins or [level for level in levels if _plainly(level) == _plainly(label)]
            if len(twins) == 1:
                table.notes.append(f"The label {label!r} is taken for {twins[0]!r}.")
                labels[k] = twins[0]
    return labels.astype(str)[codes]


def _numbers(name: str, values: Labels, rows: Indices, decimal: str) -> Vector:
    text = values.dtype == object
    numbers = np.array([value_of(x, decimal) for x in values] if text else values, dtype=float)
    if not (bad := ~np.isfinite(numbers)).any():
        return numbers
    row, cell = rows[bad.argmax()], str(values[bad.argmax()])
    remedy = f'Correct it, or give --categorical "{name}" or --ignore "{name}".'
    if is_number(cell) or not text:
        remedy = f'It must fit float64, with the --decimal mark "{decimal}" and no other separator.'
    elif bad[0] and bad.mean() < 0.5:
        remedy += f" If that row is the header, give --skip-rows {row - 1} --header yes."
    elif bad.mean() >= 0.5 and not bad.all():
        remedy = f"Row {rows[bad.argmin()]} has {values[bad.argmin()]!r}. {remedy}"
    raise InputError(f"Row {row}, {name!r}: {cell!r} is not a number. {remedy}")


def _code(cell: str) -> str:
    """2.0 is the code 2, as pandas writes it in a column with a gap."""
    return re.sub(r"^([-+]?[0-9]+)[.,]0{1,2}$", r"\1", cell)


def _plainly(cell: str) -> str:
    if is_number(cell):
        return str(value_of(cell.replace(",", "."), "."))
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().rstrip(".").split())
