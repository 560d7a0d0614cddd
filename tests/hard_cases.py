"""The stored hard cases, which use scikit-learn's names and scaling."""

import json
from pathlib import Path

import numpy as np

import svmlearn as svm

FOLDER = Path(__file__).parent / "cases/hard"
CASES = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in FOLDER.glob("*.json")}


def fitted(name, form=np.array, **more):
    case = CASES[name]
    given = {key: np.inf if value == "inf" else value for key, value in case["params"].items()}
    given.pop("probability", None)
    model = getattr(svm, case["model"])(**given, **more)
    return model.fit(form(case["X"]), case.get("y"), sample_weight=case.get("sample_weight"))


def values(model, name):
    X = CASES[name].get("X_test", CASES[name]["X"])
    return getattr(model, "decision_function", model.predict)(X)
