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
    names = {column.name for column in trained}
    if schema.named and table.named:
        places = _by_name({j: name for j, name in table.names.items() if j not in chosen})
        spare = {n.casefold(): j for n, j in places.items() if table.names[j] not in names}
        found = {
            c: places.get(c.name) or spare.pop(c.name.casefold(), None) for c in (*features, label)
        }
        if absent := [repr(column.name) for column in features if not found[column]]:
            raise InputError(f"The model needs columns that the file lacks: {listed(absent)}.")
        return {j: c for c, j in found.items() if j and not (chosen and c is label)} | chosen
    # An empty column keeps its place if it can, unless the training file had it too. Otherwise the
    # columns after it would move up, and the target would pass for a feature.
    filled = [j for j in table.names if j not in chosen]
    numbered = schema.columns and not schema.named
    empty = [j for j, cells in table.top.items() if j not in table.names and not any(cells)]
    empty = [j for j in empty if not table.named and (f"column {j}" in names or not numbered)]
    unlabelled = [column for column in trained if column is not label]
    for kept in range(min(len(empty), len(trained)), -1, -1):
        for layout in (unlabelled, features, *([] if chosen else [trained])):
            if len(layout) == len(filled) + kept:
                table.names |= {j: f"column {j}" for j in empty[:kept]}
                return dict(zip(sorted(filled + empty[:kept]), layout, strict=True)) | chosen
    raise InputError(
        f"The file has {len(table.names)} columns, but the model needs {len(features)}, or one "
        "more with the target."
    )


def places_of(table: Table, choices: Sequence[Choice]) -> set[int]:
    by_number = {str(j): j for j in table.names}
    by_number |= {str(-k): j for k, j in enumerate(reversed(table.names), start=1)}
    by_name, places = by_number | _by_name(table.names), set()
    for choice in choices:
        found, key = by_number if isinstance(choice, int) else by_name, str(choice).strip()
        if not (place := found.get(key)):
            raise InputError(
                f"There is no column {choice!r}. Give a place from {min(table.names)} to "
                f"{max(table.names)}, or a name: {listed([*map(repr, table.names.values())])}."
            )
        places.add(place)
    return places


def _by_name(names: dict[int, str]) -> dict[str, int]:
    """np.savetxt puts "# " before the first name, which is found with or without that."""
    first, name = next(iter(names.items()), (0, ""))
    aliases = dict.fromkeys([name.lstrip("# "), f"# {name}"], first)
    return aliases | {name: j for j, name in names.items()}
