"""The JSON file beside a model: class names, the encoding of the columns, and the scale."""

import hashlib
import json
from dataclasses import asdict, replace

import numpy as np

from svmlearn import validation
from svmlearn.datasets.schema import Column, Schema
from svmlearn.datasets.sparse_rows import LARGEST_INDEX
from svmlearn.errors import InputError, SVMError
from svmlearn.storage import libsvm_text
from svmlearn.storage.model import Scale, StoredModel

FORMAT = 1
OPENING = '{\n "svmlearn_format"'


def write(model: StoredModel, model_text: str) -> str:
    scale = model.scale and {"low": model.scale.low.tolist(), "high": model.scale.high.tolist()}
    content = {
        "svmlearn_format": FORMAT,
        "model_sha256": _digest(model_text),
        "classes": None if model.classes is None else model.classes.tolist(),
        "schema": asdict(model.schema),
        "scale": scale,
    }
    try:
        return json.dumps(content, indent=1) + "\n"
    except TypeError:
        raise InputError("To be saved, the classes must be numbers or text.") from None


def read(text: str, model_text: str, name: str) -> StoredModel:
    """The model that the two texts describe together. `name` is this file's, for messages."""
    try:
        content = json.loads(text)
        if content["svmlearn_format"] != FORMAT:
            raise InputError(f"{name} has format {content['svmlearn_format']!r}: update svmlearn.")
        if content["model_sha256"] != _digest(model_text):
            libsvm_text.read(model_text, None)  # If the model is damaged, that is the thing to say.
            raise InputError(
                f"it has changed since {name} was written. Train again, or delete {name} if the "
                "model came from another program."
            )
        columns = content["schema"].pop("columns")
        columns = tuple(Column(c["name"], c["role"], tuple(c["levels"])) for c in columns)
        schema = Schema(**content["schema"], columns=columns)
        if not 0 < schema.width <= LARGEST_INDEX:
            raise ValueError("the width is impossible")
        model = libsvm_text.read(model_text, schema)
        classes = content["classes"]
        scale = content["scale"]
        if scale:
            scale = Scale(
                *(validation.vector(end, scale[end], schema.width) for end in ("low", "high"))
            )
        if model.classes is not None:
            classes = np.array(classes).reshape(model.classes.shape)
        return replace(model, classes=classes, scale=scale)
    except SVMError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as cause:
        raise InputError(f"{name}, which belongs to it, is damaged ({cause}).") from None


def _digest(model_text: str) -> str:
    return hashlib.sha256(model_text.encode()).hexdigest()
