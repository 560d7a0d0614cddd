"""Turn a table's cells into numbers, or name the cell that is in the way."""

import numpy as np
import pandas as pd

from svmlearn.arrays import Labels, Matrix, Vector
from svmlearn.datasets.cells import MOST_CELLS, Cells
from svmlearn.datasets.numerals import MISSING, is_number, value_of
from svmlearn.datasets.schema import Column, listed
from svmlearn.errors import InputError, TooLargeError


def drop_incomplete_rows(cells: Cells, needed: list[int], allowed: bool) -> None:
    missing = cells.frame[needed].isin(MISSING)
    rows = missing.index[missing.any(axis=1)]
    if len(rows) and not allowed:
        places = [f"row {i} ({cells.names[missing.loc[i].idxmax()]})" for i in rows[:1000]]
        raise InputError(
            f"Values are missing in {len(rows)} of {len(missing)} rows: {listed(places[:6])}"
            f"{' and others' * (len(rows) > 6)}. Fill them in, or give --drop-missing."
        )
    if len(rows) == len(missing):
        raise InputError(
            f"Every row lacks a value, most often {cells.names[missing.sum().idxmax()]!r}."
        )
    if len(rows):
        cells.notes.append(f"Dropped for missing values: rows {listed([*map(str, rows)])}.")
        cells.frame = cells.frame.drop(index=rows)


def features(cells: Cells, columns: dict[int, Column], decimal: str) -> Matrix:
    width = sum(len(column.features) for column in columns.values())
    if width * len(cells.frame) > 5 * MOST_CELLS:
        raise TooLargeError(f"One-hot encoding would give {width} features: --ignore a column.")
    parts = []
    for j, column in columns.items():
        if column.role == "feature":
            name, values = cells.names[j], cells.frame[j]
            one_hot = bool(column.levels)
            parts.append(
                _one_hot(name, values, column) if one_hot else _numbers(name, values, decimal)
            )
    return np.column_stack(parts).astype(float)


def targets(cells: Cells, place: int, column: Column, decimal: str) -> Labels | None:
    """None if any is missing, which only the rows given for prediction may be."""
    values = cells.frame[place]
    if values.isin(MISSING).any():
        return None
    return values.to_numpy(str) if column.levels else _numbers(cells.names[place], values, decimal)


def _one_hot(name: str, values: pd.Series, column: Column) -> Matrix:
    if len(unknown := values[~values.isin(column.levels)]):
        raise InputError(
            f"Row {unknown.index[0]}, {name!r}: the model has never seen {unknown.iloc[0]!r}. "
            f"It knows {listed([*map(repr, column.levels)])}."
        )
    return values.to_numpy(str)[:, None] == np.array(column.levels)


def _numbers(name: str, values: pd.Series, decimal: str) -> Vector:
    numbers = np.array([value_of(cell, decimal) for cell in values], dtype=float)
    bad = ~np.isfinite(numbers)
    if not bad.any():
        return numbers
    row, cell = values.index[bad.argmax()], values.iloc[bad.argmax()]
    remedy = f'Correct it, or give --categorical "{name}" or --ignore "{name}".'
    if is_number(cell):
        remedy = f'It must fit float64, with the --decimal mark "{decimal}" and no other separator.'
    elif bad[0] and bad.mean() < 0.5:
        remedy += f" If that row is the header, give --skip-rows {row - 1} --header yes."
    elif bad.mean() >= 0.5 and not bad.all():
        remedy = f"Row {values.index[bad.argmin()]} has {values.iloc[bad.argmin()]!r}. {remedy}"
    raise InputError(f"Row {row}, {name!r}: {cell!r} is not a number. {remedy}")
