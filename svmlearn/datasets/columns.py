"""Decide what each column of a table is: for a new model, or to match a trained one."""

from collections.abc import Sequence

from svmlearn.datasets.layout import Table
from svmlearn.datasets.schema import Column, Schema, listed
from svmlearn.errors import InputError

Choice = str | int  # a column's name, or its place from 1; −1 is the last


def new_columns(table: Table, target: Choice | None, ignore: Sequence[Choice]) -> dict[int, Column]:
    """Each column by its place in the file. The levels are found later."""
    ignored, label = places_of(table, ignore), places_of(table, [] if target is None else [target])
    if label & ignored:
        raise InputError("The target cannot be ignored. Choose another with --target.")
    if not table.names.keys() - ignored - label:
        raise InputError("The file has no column left for a feature. Does it need --sep?")
    return {
        j: Column(name, "ignored" if j in ignored else "target" if j in label else "feature")
        for j, name in table.names.items()
    }


def match_columns(table: Table, schema: Schema, target: Choice | None) -> dict[int, Column]:
    """The trained columns in their order, by name if both files have names, else by place."""
    trained = list(schema.columns) or [Column(f"feature {j + 1}") for j in range(schema.width)]
    features = [column for column in trained if column.role == "feature"]
    if not any(column.role == "target" for column in trained):
        trained.append(Column("target", "target"))
    (label,) = (column for column in trained if column.role == "target")
    chosen = dict.fromkeys(places_of(table, [] if target is None else [target]), label)
    places = {name: j for j, name in table.names.items() if j not in chosen}
    if schema.named and table.named:
        places = _with_aliases(places)
        if absent := [repr(column.name) for column in features if column.name not in places]:
            raise InputError(f"The model needs columns that the file lacks: {listed(absent)}.")
        wanted = features if chosen else [*features, label]
        return {places[column.name]: column for column in wanted if column.name in places} | chosen
    if len(table.names) < len(trained):
        _refuse_empty_feature(table, trained, numbered=bool(schema.columns) and not schema.named)
    unlabelled = [column for column in trained if column is not label]
    for layout in (unlabelled, features, *([] if chosen else [trained])):
        if len(layout) == len(places):
            return dict(zip(places.values(), layout, strict=True)) | chosen
    raise InputError(
        f"The file has {len(table.names)} columns, but the model needs {len(features)}, or one "
        "more with the target."
    )


def places_of(table: Table, choices: Sequence[Choice]) -> set[int]:
    by_number = {str(j): j for j in table.names}
    by_number |= {str(-k): j for k, j in enumerate(reversed(table.names), start=1)}
    by_name, places = by_number | _with_aliases({n: j for j, n in table.names.items()}), set()
    for choice in choices:
        found, key = by_number if isinstance(choice, int) else by_name, str(choice).strip()
        if not (place := found.get(key)):
            raise InputError(
                f"There is no column {choice!r}. Give a place from {min(table.names)} to "
                f"{max(table.names)}, or a name: {listed([*map(repr, table.names.values())])}."
            )
        places.add(place)
    return places


def _refuse_empty_feature(table: Table, trained: list[Column], numbered: bool) -> None:
    """Skipping it would move the later columns up, and the target would pass for a feature."""
    needed = {c.name if numbered else f"column {j}" for j, c in enumerate(trained, 1) if c.features}
    for j in table.empty:
        if f"column {j}" in needed:
            raise InputError(f"Column {j} has no values, but the model needs them.")


def _with_aliases(places: dict[str, int]) -> dict[str, int]:
    """np.savetxt puts "# " before the first name, which is found with or without that."""
    name, first = next(iter(places.items()), ("", 0))
    return {name.removeprefix("# "): first, f"# {name}": first} | places
