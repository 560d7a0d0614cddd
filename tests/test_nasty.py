"""Small problems that are hard on a solver, judged by an oracle in 300 digits."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from cvxpy.reductions.solvers.solving_chain import SolvingChain

import svmlearn as svm
from svmlearn import compiling
from tests import nasty, oracle
from tests.problems import each

# Each of these once showed a fault: creeping, a closed tube, a near tie, a far row, divergence.
FOUND = [102, 127, 507, 934, 1084, 1686, 2064, 4597, 4854, 9709]


def assert_sound(how, seeds, least_certified):
    found = {seed: nasty.outcomes(how, seed) for seed in seeds}
    assert not {seed: said for seed, said in found.items() if any(map(str.isupper, said))}
    tally = Counter(outcome for said in found.values() for outcome in said)
    assert tally["certified and right"] >= least_certified * tally.total()


@each("patience", [0, np.inf])
def test_smo_compiled_or_not(patience, monkeypatch):
    monkeypatch.setattr(compiling, "PATIENCE", patience)
    assert_sound("smo", [*range(300), *FOUND], 0.8)


def test_compare():
    assert_sound("compare", [*range(150), *FOUND], 0.75)


@each("size", [1e200, np.inf, np.nan])
def test_an_answer_that_has_diverged_is_not_judged(size, monkeypatch):
    """Which problems make Clarabel diverge depends on the processor."""

    def diverging(*arguments, **options):
        found = solve(*arguments, **options)
        x = np.full(len(found.x), size)
        return SimpleNamespace(status="InsufficientProgress", x=x, z=found.z)

    solve = SolvingChain.solve_via_data
    monkeypatch.setattr(SolvingChain, "solve_via_data", diverging)
    result, _ = nasty.watched(svm.c_svm, [[0.0], [1.0]], [-1, 1], method="primal")
    assert "could not solve the primal" in str(result)


def test_textbook(monkeypatch):
    monkeypatch.setattr(svm.reference.routes, "MOST_STEPS", 2000)
    assert_sound("textbook", range(100), 0.6)


def test_the_generator_reaches_what_it_is_meant_to():
    cases = [nasty.generate(seed) for seed in range(300)]
    assert max(case.parameters.get("C", 0) for case in cases) > 1e8
    assert min(abs(case.X).max() for case in cases) < 1e-5
    assert max(abs(case.X).min(axis=0).max() for case in cases) > 1e9
    assert any((case.s == 0).any() for case in cases)
    assert any((c.X[0] == c.X[-1]).all() and c.y[0] != c.y[-1] for c in cases)
    assert max(case.samples.shape[1] for case in cases) > 500_000


@pytest.mark.parametrize(
    ("model", "parameters", "objective"),
    [
        ("hard_margin", {}, 1 / 2),  # w = 1
        ("c_svm", {"C": 0.25}, 3 / 8),  # α = C, so w = ½ and ξ = ½
        ("nu_svm", {"nu": 0.5}, -1 / 8),  # α = ¼, so w = ½
        ("epsilon_svr", {"C": 9, "epsilon": 0.25}, 9 / 32),  # w = 1 − ε
        ("nu_svr", {"C": 1, "nu": 0.5}, 3 / 8),  # w = Cν and ε = 1 − w
    ],
)
def test_the_oracle_on_two_points(model, parameters, objective):
    X, y = np.array([[1e9 - 1], [1e9 + 1]]), np.array([-1.0, 1.0])
    best = oracle.optimum(model, X, y, np.ones(2), ("linear",), **parameters)
    assert best.objective == pytest.approx(objective, rel=1e-15)


@each("seed", range(1, 5))
def test_the_judge_notices_the_answer_to_a_slightly_different_problem(seed):
    case = nasty.generate(seed)
    case.X, case.s = np.arange(8.0)[:, None], np.ones(8)
    case.y, case.kernel, case.layout = np.array([-1.0, -1, 1, -1, 1, -1, 1, 1]), ("rbf", 1), "dense"
    case.parameters = dict.fromkeys(case.parameters, 0.5)
    model, best = getattr(svm, case.model), nasty.truth(case)
    near = case.arguments | {"kernel": svm.RBF(gamma=1.001)}
    assert nasty.is_right(case, best, model(case.X, case.y, **case.arguments))
    assert not nasty.is_right(case, best, model(case.X, case.y, **near))
