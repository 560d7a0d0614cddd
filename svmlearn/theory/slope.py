"""How steep a support vector regression can be, whatever its targets."""

import math

from svmlearn.errors import InputError
from svmlearn.kernels import RBF, Linear
from svmlearn.models.solution import RegressionSolution


def slope_bound(fit: RegressionSolution) -> float:
    """A bound on ‖∇f‖ everywhere: ClD for ε-SVR and C·min(ν, 1)·D for ν-SVR.

    D bounds the gradient of k(x_i, ·): it is 1/(σ√e) for RBF, and max ‖x_i − mean‖ for Linear.
    """
    problem = fit.problem
    if not isinstance(fit, RegressionSolution):
        raise InputError(f"slope_bound needs a regression, not a fit by {problem.name}.")
    if isinstance(fit.kernel, RBF):
        steepest = 1 / (fit.kernel.sigma * math.sqrt(math.e))
    elif isinstance(fit.kernel, Linear):
        Phi, s = fit.gram.features(), problem.s[problem.s > 0]
        mean = Phi.T @ s / problem.n
        steepest = math.sqrt(max((Phi * Phi).sum(axis=1) - 2 * (Phi @ mean) + mean @ mean))
    else:
        raise InputError(f"slope_bound knows the kernels RBF and Linear, not {fit.kernel}.")
    # ∇f = Σβ_i ∇k, and Σ|β_i| is limited by the boxes (one side a row) and by the budget Cν.
    all_at_cap = float(problem.cap().sum()) / 2
    return all_at_cap * min(problem.parameters.get("nu", 1), 1) * steepest
