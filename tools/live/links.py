"""The playground's state as the part of a link after "#", which a browser sends to no server."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import numpy as np

from svmlearn.errors import InputError
from svmlearn.explorers.own_data import LARGEST
from tools.live.playground import Playground, kind_for
from tools.live.session import position_of

VERSION = 1
MOST_BYTES = 1_000_000


def link_to(explorer: Playground) -> str:
    values = {name: explorer[name] for name in explorer.controls}
    state = {"version": VERSION, "model": explorer.model, "values": values}
    if (own := explorer.own_data) is None:
        state["preset"] = explorer.preset
    else:
        columns = [*own.X.T.tolist(), own.y.tolist()]
        state["table"] = {"names": [*own.axis_labels.values()], "columns": columns}
    if (points := explorer.points).edited:
        state["points"] = np.column_stack([points.places, points.labels]).tolist()
    packed = zlib.compress(json.dumps(state, separators=(",", ":")).encode())
    return urlsafe_b64encode(packed).decode().rstrip("=")


def restore(link: str) -> Playground:
    try:
        text = zlib.decompressobj().decompress(urlsafe_b64decode(link + "=="), MOST_BYTES)
        return _explorer(json.loads(text))
    except (zlib.error, ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        raise InputError("This link is damaged or cut short, so it could not be opened.") from None


def _explorer(state: dict) -> Playground:
    """Anyone can write a link, so each part is checked as a user's own input is."""
    if state["version"] != VERSION:
        raise ValueError
    kind = kind_for(state["model"])
    explorer = kind.of_table(**state["table"]) if "table" in state else kind(state["preset"])
    explorer.model = state["model"]
    for name, control in explorer.controls.items():
        explorer.values[name] = control.positions()[position_of(control, state["values"][name])]
    if "points" in state:
        points, rows = explorer.points, np.array(state["points"], dtype=float).reshape(-1, 3)
        if len(rows) > points.most or not (abs(rows) < 10 * LARGEST).all():
            raise ValueError
        points.places, points.labels = rows[:, :2], np.where(rows[:, 2] > 0, 1.0, -1.0)
    return explorer
