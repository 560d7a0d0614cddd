"""Problems solved by hand, against all three methods."""

import json
from pathlib import Path

import numpy as np
import pytest

import svmlearn as svm
from svmlearn.errors import NoSolutionError
from tests.problems import every_method

CASES = json.loads((Path(__file__).parent / "cases/closed_forms.json").read_text(encoding="utf-8"))


def has_no_answer(case):
    return case["expected"]["status"] != "optimal" or case["expected"].get("rho") == 0


def cases(keep):
    chosen = [case for case in CASES if keep(case)]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


def solve(case, method):
    parameters = dict(case["params"])
    if kernel := parameters.get("kernel"):
        parameters["kernel"] = svm.Polynomial(kernel["degree"], kernel["gamma"], kernel["coef0"])
    return getattr(svm, case["model"])(case["X"], case["y"], method=method, **parameters)


@every_method
@cases(lambda case: not has_no_answer(case))
def test_matches_the_hand_solution(case, method):
    fit, expected = solve(case, method), case["expected"]
    # On degenerate problems an interior-point method gets the variables only to 1e-5.
    tol = 1e-12 if method == "smo" else 1e-5
    assert fit.objective == pytest.approx(expected["objective"], abs=1e-9)
    assert fit.certificate().ok
    for name in expected.keys() & {"w", "b", "rho", "epsilon", "alpha", "dual_coef"}:
        np.testing.assert_allclose(getattr(fit, name), expected[name], rtol=0, atol=tol)
    for name in ("b", "rho", "epsilon"):
        if f"{name}_interval" in expected:
            low, high = (np.inf if end is None else end for end in expected[f"{name}_interval"])
            assert low - tol <= getattr(fit, name) <= high + tol
    low, high = expected.get("b_interval") or [expected["b"]] * 2
    assert fit.b_interval == pytest.approx((low, np.inf if high is None else high), abs=tol)
    multipliers = expected.get("alpha", expected.get("dual_coef"))
    assert list(fit.support) == list(np.flatnonzero(multipliers))


@every_method
@cases(has_no_answer)
def test_raises_where_there_is_no_answer(case, method):
    with pytest.raises(NoSolutionError, match=r"not separable|nu=.* is too"):
        solve(case, method)


@every_method
@pytest.mark.parametrize(
    ("name", "offsets"),
    [
        ("c_no_free_sv", {"b": -1 / 2}),
        ("eps_wide_tube", {"b": 1}),
        ("nu_at_max", {"b": -1 / 8, "rho": 5 / 8}),
        ("nusvr_nu_one_eps_interval", {"b": 3 / 4, "epsilon": 0}),
    ],
)
def test_each_offset_equation_takes_its_midpoint_or_finite_end(name, offsets, method):
    fit = solve(next(case for case in CASES if case["name"] == name), method)
    assert {name: getattr(fit, name) for name in offsets} == pytest.approx(offsets, abs=1e-6)
