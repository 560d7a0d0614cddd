"""pandas parses a table's cells. Here they become features and targets, or name their fault."""

import io
import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from svmlearn.arrays import Matrix, Vector
from svmlearn.datasets.layout import MOST_CELLS, SEPARATORS, Table
from svmlearn.datasets.numerals import MISSING, decimal_mark, is_number, value_of
from svmlearn.datasets.schema import Column, DataFile, Schema, listed, summary
from svmlearn.errors import InputError, TooLargeError

FEW_LEVELS, MOST_LEVELS = 10, 1000
NEARLY_A_NUMBER = re.compile(r"(\W|[A-Z]{3} )*[0-9].*")  # an amount, a measure, a date
# Before 3.1, pandas gets the last digit wrong unless it is asked not to.
EXACT = {"float_precision": "round_trip"} if re.match(r"2\.|3\.0\.", pd.__version__) else {}


def encode(
    table: Table,
    columns: dict[int, Column],
    coded: set[int],
    decimal: str | None,
    drop: bool,
    like: Schema | None,
) -> DataFile:
    """Numbers as they are, and categories one-hot encoded. `coded` are categories in any case."""
    used = {j: column for j, column in columns.items() if column.role != "ignored"}
    cells, decimal = _parse(table, {j for j in used if not used[j].levels} - coded, decimal)
    cells = _complete_rows(table, cells, [j for j in used if used[j].features or not like], drop)
    if not like:
        columns = columns | {j: _with_levels(used[j], cells[j], j in coded) for j in used}
    width, notes = sum(len(column.features) for column in columns.values()), table.notes
    if width * len(cells) > 5 * MOST_CELLS:
        raise TooLargeError(f"One-hot encoding would give {width} features: --ignore a column.")
    parts, y, label = [], None, ""
    for j, column in columns.items():
        name, values = table.names[j], cells[j]
        if column.role == "feature" and column.levels:
            parts.append(_one_hot(name, values, column.levels))
        elif column.role == "feature":
            parts.append(_numbers(name, values, decimal))
        elif column.role == "target" and not values.hasnans:
            is_text = column.levels or not _has_numbers(values)
            y, label = values.to_numpy(str) if is_text else _numbers(name, values, decimal), name
    X = np.column_stack(parts).astype(float)

    if texts := [repr(c.name) for c in columns.values() if c.features and c.levels]:
        notes.append(f"One-hot encoded: {listed(texts)}.")
    if unused := [repr(name) for j, name in table.names.items() if j not in columns]:
        notes.append(f"Not used by the model: {listed(unused)}.")
    if not like and len(X) > 2 * FEW_LEVELS and (np.diff(X[:, 0]) == 1).all():
        first = next(c.name for c in columns.values() if c.features)
        notes.append(f'{first!r} counts the rows. If it is no feature, --ignore "{first}".')
    form = table.form or f"separated by {SEPARATORS.get(table.separator, repr(table.separator))}"
    form += ", with decimal commas" * (decimal == ",") + ", no header" * (not table.named)
    schema = like or Schema(width, tuple(columns.values()), table.named, usual_width=width)
    return DataFile(X, y, cells.index.to_numpy(), schema, summary(X, y, form, notes, repr(label)))


def _parse(table: Table, plain: set[int], decimal: str | None) -> tuple[pd.DataFrame, str]:
    """The cells and their decimal mark. Only the `plain` columns may become numbers."""
    sep, top, body = table.separator, table.top(), "\n".join(table.rows.values())
    numeric = {
        j
        for j, *cells in zip(top, *top.to_numpy(), strict=True)
        if j in plain and any(map(is_number, cells))
    }
    if not decimal and re.search({",": r',\d[^,"\n]*"', ";": "[.,]"}.get(sep, ","), body):
        rows = map(table.split, table.rows.values())
        decimal = decimal_mark((c for r in rows for j, c in enumerate(r, 1) if j in plain), sep)
    places = range(1, max(table.names) + 1)
    cells = pd.read_csv(
        io.BytesIO(f"{sep.join(map(str, places))}\n{body}".encode()),
        sep=sep,
        decimal=decimal or ".",
        usecols=range(len(places)),
        index_col=False,
        # pandas would turn TRUE into a Boolean, and the code 007 into 7.
        converters={j - 1: str for j in places if j not in numeric},
        na_values=MISSING,
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        **EXACT,
    )
    if len(cells) != len(table.rows):
        raise pd.errors.ParserError(f"{len(cells)} rows were found in {len(table.rows)}")
    cells.index, cells.columns = pd.Index(table.rows), pd.Index(places)
    for j in cells.select_dtypes(exclude="number"):
        text = cells[j].fillna("").astype(str).str.strip()
        cells[j] = text.mask(text.isin(MISSING))
    return cells, decimal or "."


def _complete_rows(
    table: Table, cells: pd.DataFrame, needed: list[int], drop: bool
) -> pd.DataFrame:
    missing = cells[needed].isna().rename(columns=table.names)
    rows = missing.index[missing.any(axis=1)]
    if rows.empty:
        return cells
    if missing[name := missing.sum().idxmax()].all():
        raise InputError(f'{name!r} has no values. Fill them in, or train with --ignore "{name}".')
    if not drop:
        places = [f"row {i} ({column})" for i, column in missing.loc[rows].idxmax(axis=1).items()]
        raise InputError(
            f"Values are missing in {len(rows)} of {len(missing)} rows: {listed(places)}. "
            "Fill them in, or give --drop-missing."
        )
    if len(rows) == len(missing):
        raise InputError(f"Every row lacks a value, most often {name!r}.")
    table.notes.append(f"Dropped for missing values: rows {listed(rows)}.")
    return cells.drop(index=rows)


def _with_levels(column: Column, cells: pd.Series, forced: bool) -> Column:
    """With its categories, if it is text. Any number makes it numeric, so that a typo is caught."""
    if not forced and _has_numbers(cells):
        return column
    name, levels = column.name, sorted(cells.unique())
    if len(levels) > MOST_LEVELS:
        raise InputError(
            f"{name!r} has {len(levels)} different texts, such as {levels[0]!r}, and "
            f'{MOST_LEVELS} categories are the limit. Make them numbers, or give --ignore "{name}".'
        )
    remedy = f'Give --ignore "{name}", or --categorical "{name}" if they are categories.'
    amounts = [cell for cell in levels if NEARLY_A_NUMBER.fullmatch(cell)]
    if not forced and len(amounts) > max(min(FEW_LEVELS, len(cells) / 2), len(levels) / 2):
        raise InputError(f"{name!r} has values like {amounts[0]!r}, not plain numbers. {remedy}")
    if not forced and len(levels) > max(FEW_LEVELS, len(cells) / 2):
        raise InputError(f"{name!r} has another text in most rows, as names do. {remedy}")
    spellings: dict[str, str] = {}
    for level in levels:
        if (twin := spellings.setdefault(_plainly(level, forced), level)) != level:
            otherwise = "" if forced else f', or give --categorical "{name}" if they differ'
            raise InputError(
                f"{name!r} has both {twin!r} and {level!r}. Spell them alike{otherwise}."
            )
    return replace(column, levels=tuple(levels))


def _has_numbers(cells: pd.Series) -> bool:
    return is_numeric_dtype(cells) or any(map(is_number, cells.unique()))


def _one_hot(name: str, cells: pd.Series, levels: tuple[str, ...]) -> Matrix:
    codes = pd.Index(levels).get_indexer(cells)
    if len(unknown := cells[codes < 0]):
        raise InputError(
            f"Row {unknown.index[0]}, {name!r}: the model has never seen {unknown.iloc[0]!r}. "
            f"It knows {listed([*map(repr, levels)])}."
        )
    return codes[:, None] == np.arange(len(levels))


def _numbers(name: str, cells: pd.Series, decimal: str) -> Vector:
    parsed = is_numeric_dtype(cells)
    numbers = np.array(cells if parsed else [value_of(cell, decimal) for cell in cells], float)
    if not (bad := ~np.isfinite(numbers)).any():
        return numbers
    row, cell = cells.index[bad.argmax()], str(cells.iloc[bad.argmax()])
    remedy = f'Correct it, or give --categorical "{name}" or --ignore "{name}".'
    if parsed or is_number(cell):
        remedy = f'It must fit float64, with the --decimal mark "{decimal}" and no other separator.'
    elif bad[0] and bad.mean() < 0.5:
        remedy += f" If that row is the header, give --skip-rows {row - 1} --header yes."
    elif bad.mean() >= 0.5 and not bad.all():
        remedy = f"Row {cells.index[bad.argmin()]} has {cells.iloc[bad.argmin()]!r}. {remedy}"
    raise InputError(f"Row {row}, {name!r}: {cell!r} is not a number. {remedy}")


def _plainly(cell: str, is_code: bool) -> str:
    """What two spellings of a category share. pandas writes the code 2 as 2.0 beside a gap."""
    if is_code:
        return re.sub(r"^([-+]?[0-9]+)[.,]0{1,2}$", r"\1", cell)
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().rstrip(".").split())
