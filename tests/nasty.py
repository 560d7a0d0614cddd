"""Seeded small problems that are hard on a solver, and what is wrong with svmlearn's answer to one.

`python -m tests.nasty smo 10000` or `python -m tests.nasty compare 1000` runs many.
"""

import sys
import warnings
from collections import Counter
from dataclasses import dataclass
from multiprocessing import Pool

import numpy as np
from scipy.sparse import csr_array, hstack

import svmlearn as svm
from svmlearn.errors import NotCertifiedWarning, SVMError
from tests import oracle

MODELS = ["hard_margin", "c_svm", "nu_svm", "epsilon_svr", "nu_svr"]
KERNELS = {"linear": svm.Linear, "poly": svm.Polynomial, "rbf": lambda g: svm.RBF(gamma=g)}
EASY = 1e6  # "well within float64": round-off is magnified to no more than about 1e-10
OBJECTIVE, DECISION = 2e-6, 1e-3  # a relative gap of 1e-6 fixes f only to its square root
BLAMES_THE_DATA = ("hulls meet", "optimum is w = 0", "No nu gives", "too large")


@dataclass
class Case:
    model: str
    X: np.ndarray
    y: np.ndarray
    s: np.ndarray
    kernel: tuple
    parameters: dict
    layout: str

    @property
    def samples(self):
        empty = csr_array((len(self.X), 2**22 // len(self.X) if self.layout == "wide" else 1))
        return self.X if self.layout == "dense" else hstack([csr_array(self.X), empty], "csr")

    @property
    def arguments(self):
        weights = {} if self.model == "hard_margin" else {"sample_weight": self.s}
        return {"kernel": KERNELS[self.kernel[0]](*self.kernel[1:]), **weights, **self.parameters}


def generate(seed):
    rng = np.random.default_rng(seed)

    def sometimes(chance):
        return rng.random() < chance

    def size(low, high):
        return float(10 ** rng.uniform(low, high))

    model, n, d = MODELS[seed % 5], int(rng.integers(4, 12)), int(rng.integers(1, 4))
    X, s = rng.normal(size=(n, d)), np.ones(n)
    X = X.round() if sometimes(0.15) else X
    y = X @ rng.normal(size=d) + rng.normal(size=n) * sometimes(0.5)
    if model.endswith("svr"):
        y = y * (size(-6, 6) if sometimes(0.3) else 1) + size(0, 7) * sometimes(0.15)
    else:
        y = np.where(np.argsort(np.argsort(y)) < rng.integers(1, n), -1.0, 1.0)
    if sometimes(0.3):  # A duplicate, with the same label or whatever label that row had.
        X[-1], y[-1] = X[0], y[0] if sometimes(0.5) and y[-1] in y[:-1] else y[-1]
    if sometimes(0.1):
        X[rng.integers(n), 0] = size(2, 10)
    scale = size(-6, 6) if sometimes(0.4) else 1.0
    X = X * scale * (10 ** rng.uniform(-4, 4, d) if sometimes(0.15) else 1)
    X[:, 0] += scale * size(2, 9.3) * sometimes(0.2)
    if model != "hard_margin" and sometimes(0.3):
        s = rng.integers(0, 4, n) * 1.0 if sometimes(0.5) else 10 ** rng.uniform(-3, 3, n)
        s[[y.argmin(), y.argmax()]] += 1

    gamma = size(-2, 1.5) / scale**2
    polynomial = "poly", int(rng.integers(2, 4)), gamma, float(sometimes(0.7))
    kernel = [("linear",), polynomial, ("rbf", gamma)][rng.choice(3, p=[0.4, 0.2, 0.4])]
    C = size(-3, 9) if sometimes(0.6) else size(-1, 2)
    top = 2 * min(s[y > 0].sum(), s[y < 0].sum()) / s.sum() if model == "nu_svm" else 1.0
    nu = top * rng.choice([1, 1 - 1e-9, size(-6, -1), rng.uniform(0.1, 1), rng.uniform(0.5, 1.1)])
    epsilon = np.ptp(y) / 2 * rng.choice([0, 1 - size(-8, -2), 1.5, rng.random(), rng.random() / 5])
    given = {"C": C, "nu": float(nu), "epsilon": float(epsilon)}
    names = ["", "C", "nu", "C epsilon", "C nu"][seed % 5].split()
    layout = rng.choice(["dense", "sparse", "wide"], p=[0.75, 0.05, 0.2])
    return Case(model, X, y, s, kernel, {name: given[name] for name in names}, layout)


def truth(case):
    rows = case.s > 0
    data = case.X[rows], case.y[rows], case.s[rows]
    return oracle.optimum(case.model, *data, case.kernel, **case.parameters)


def is_right(case, best, fit):
    """Whether the objective and f are the optimum's, and b and the edge go with its multipliers."""
    if best is None:
        return False
    f, y = fit.decision_function(case.samples)[case.s > 0], case.y[case.s > 0]
    allowed = DECISION * np.maximum(best.unit, abs(best.scores))
    if case.model.endswith("svr"):
        surplus = fit.epsilon + best.sign * (f - y)[best.row]
    else:
        surplus = y * f - fit.rho
    # A tube may hold the targets to their last digit. The optimum is then as good as zero.
    last_digit = case.parameters.get("C", 0) * case.s.sum() * 8 * np.spacing(abs(y).max())
    floor = last_digit * (fit.objective == 0)
    return bool(
        abs(fit.objective - best.objective) <= OBJECTIVE * abs(best.objective) + floor
        and (abs(f - best.scores - np.median(f - best.scores)) <= allowed).all()
        and (surplus <= allowed[best.row])[best.pushing].all()
        and (surplus >= -allowed[best.row])[best.below_cap].all()
    )


def watched(call, *data, **arguments):
    """The result or the error, and the messages of the warnings that it is not certified."""
    with warnings.catch_warnings(record=True, action="error") as caught:
        warnings.simplefilter("always", NotCertifiedWarning)
        try:
            return call(*data, **arguments), [str(warning.message) for warning in caught]
        except SVMError as error:
            return error, []


def judge(case, best, result, warned):
    """What became of one fit. Faults are in capitals."""
    easy = best is not None and best.difficulty <= EASY
    if isinstance(result, str | Exception):
        if best is None:
            return "refused, with no solution"
        if any(words in str(result) for words in BLAMES_THE_DATA):
            return "FALSE REASON"
        return "REFUSED THOUGH EASY" if easy else "refused, near float64's limit"
    if result.certificate().ok:
        return "certified and right" if is_right(case, best, result) else "CERTIFIED AND WRONG"
    if not warned:
        return "UNCERTIFIED WITHOUT A WARNING"
    return "warned, though easy" if easy else "warned, near float64's limit"


def outcomes(how, seed):
    """By one method, or by each of `compare`'s and then on their agreement."""
    case = generate(seed)
    best, model, data = truth(case), getattr(svm, case.model), (case.samples, case.y)
    if how != "compare":
        return [judge(case, best, *watched(model, *data, method=how, **case.arguments))]
    result, messages = watched(svm.compare, model, *data, **case.arguments)
    if isinstance(result, Exception):
        return [judge(case, best, result, False)] * 3
    found = [
        judge(case, best, fit, any(f"method={method!r}:" in text for text in messages))
        for method, fit in {**result.solutions, **result.failures}.items()
    ]
    if not result.agree and set(found) == {"certified and right"}:
        found.append("all certified, but apart" if messages else "DISAGREE WITHOUT A WARNING")
    return found


if __name__ == "__main__":
    how, seeds = sys.argv[1], range(*map(int, sys.argv[2:]))
    with Pool() as pool:
        results = pool.starmap(outcomes, [(how, seed) for seed in seeds], chunksize=10)
    for outcome, count in Counter(one for found in results for one in found).most_common():
        examples = [seed for seed, found in zip(seeds, results, strict=True) if outcome in found]
        print(f"{count:6} {outcome}: seeds {examples[:12]}")
