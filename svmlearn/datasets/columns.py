"""Decide what each column of a table is: for a new model, or to match a trained one."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from svmlearn.datasets.cells import Cells
from svmlearn.datasets.numerals import MISSING, NEARLY_A_NUMBER, is_number
from svmlearn.datasets.schema import Column, Schema, listed
from svmlearn.errors import InputError

Choice = str | int  # a column's name, or its place from 1; −1 is the last

MOST_LEVELS = 1000
FEW_LEVELS = 10


def describe_columns(
    cells: Cells, target: Choice | None, categorical: Sequence[Choice], ignore: Sequence[Choice]
) -> dict[int, Column]:
    """Each column by its place in the file."""
    ignored, forced = ({place_of(cells, one) for one in many} for many in (ignore, categorical))
    target_place = None if target is None else place_of(cells, target)
    if target_place in ignored:
        raise InputError("The target cannot be ignored. Choose another with --target.")
    if not cells.names.keys() - {*ignored, target_place}:
        raise InputError("The file has no column left for a feature. Does it need --sep?")
    columns = {}
    for j, name in cells.names.items():
        if j in ignored:
            columns[j] = Column(name, "ignored")
        else:
            levels = _levels(name, cells.frame[j], forced=j in forced)
            columns[j] = Column(name, "target" if j == target_place else "feature", levels)
    return columns


def match_columns(cells: Cells, schema: Schema, target: Choice | None) -> dict[int, Column]:
    """The trained columns in their order, by name if both files have names, else by place."""
    plain = [Column(f"feature {j + 1}") for j in range(0 if schema.columns else schema.width)]
    trained = list(schema.columns) or plain
    features = [column for column in trained if column.role == "feature"]
    if not any(column.role == "target" for column in trained):
        trained.append(Column("target", "target"))
    (label,) = (column for column in trained if column.role == "target")
    chosen = {} if target is None else {place_of(cells, target): label}
    places = {name: j for j, name in cells.names.items() if j not in chosen}
    if schema.named and cells.header:
        if absent := [repr(column.name) for column in features if column.name not in places]:
            raise InputError(f"The model needs columns that the file lacks: {listed(absent)}.")
        wanted = features if chosen else [*features, label]
        return {places[column.name]: column for column in wanted if column.name in places} | chosen
    unlabelled = [column for column in trained if column is not label]
    for layout in (unlabelled, features, *([] if chosen else [trained])):
        if len(layout) == len(places):
            return dict(zip(places.values(), layout, strict=True)) | chosen
    raise InputError(
        f"The file has {len(cells.names)} columns, but the model needs {len(features)}, or one "
        "more with the target."
    )


def place_of(cells: Cells, choice: Choice) -> int:
    places = {name: j for j, name in cells.names.items()}
    by_number = {str(j): j for j in places.values()}
    by_number |= {str(-k): j for k, j in enumerate(reversed(places.values()), start=1)}
    found = by_number if isinstance(choice, int) else by_number | places
    if str(choice).strip() not in found:
        raise InputError(
            f"There is no column {choice!r}. Give a place from {min(places.values())} to "
            f"{max(places.values())}, or a name: {listed([*map(repr, places)])}."
        )
    return found[str(choice).strip()]


def _levels(name: str, cells: pd.Series, *, forced: bool) -> tuple[str, ...]:
    """The categories of a text column. Any number makes it numeric, so that a typo is caught."""
    counts = Counter(cell for cell in cells if cell not in MISSING)
    if not counts:
        raise InputError(f'{name!r} has no values. Leave it out with --ignore "{name}".')
    if not forced and any(map(is_number, counts)):
        return ()
    remedy = f'Give --ignore "{name}", or --categorical "{name}" if they are categories.'
    if len(counts) > MOST_LEVELS:
        raise InputError(
            f"{name!r} has {len(counts)} different texts, such as {min(counts)!r}, and "
            f'{MOST_LEVELS} categories are the limit. Make them numbers, or give --ignore "{name}".'
        )
    if not forced:
        amounts = [cell for cell in counts if NEARLY_A_NUMBER.fullmatch(cell)]
        if len(amounts) > max(min(FEW_LEVELS, len(cells) / 2), len(counts) / 2):
            raise InputError(
                f"{name!r} has values like {amounts[0]!r}, not plain numbers. {remedy}"
            )
        if len(counts) > max(FEW_LEVELS, len(cells) / 2):
            raise InputError(f"{name!r} has another text in most rows, as names do. {remedy}")
        spelling = {_plainly(cell): cell for cell in counts}
        if twin := next((cell for cell in counts if spelling[_plainly(cell)] != cell), None):
            raise InputError(
                f"{name!r} has both {twin!r} and {spelling[_plainly(twin)]!r}. Spell them "
                f'alike, or give --categorical "{name}" if they differ.'
            )
    return tuple(sorted(counts))


def _plainly(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
