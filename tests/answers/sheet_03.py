"""Wrong and right answers to sheet 3."""

from tests.answers.phrases import BOUNDED, FORM, HALF, SIGN, SQUARES

SLIPS = [
    ("slacks", "np.maximum(0, 1 - y * (X @ w + b))", "1 - y * (X @ w + b)", "never negative"),
    ("slacks", "1 - y *", "-y *", "from the margin boundary"),
    ("two_points", "return 1 / 10", "return 2 / 9", "alpha is not right"),
    ("c_svm_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("c_svm_primal", "cp.sum(xi)", "cp.mean(xi)", "not their mean"),
    ("c_svm_primal", "X @ w + b", "X @ w - b", SIGN),
    ("c_svm_primal", "X.shape[1]", "2", "ValueError"),
    ("c_svm_dual", FORM, "cp.psd_wrap(Q))", HALF),
    ("c_svm_dual", ", y @ alpha == 0", "", "break the constraint"),
    ("offset", " & (alpha < C)", "", BOUNDED),
    (
        "offset",
        "np.mean((y - K @ (alpha * y))[free])",
        "(1 - K @ (alpha * y))[free][0]",
        "not right",
    ),
    ("offset", "return np.mean", "return -np.mean", SIGN),
    ("offset_interval", "r[floors].max(), r[ceilings]", "r[ceilings].max(), r[floors]", "above"),
    (
        "offset_interval",
        "r[floors].max(), r[ceilings]",
        "r[floors & (alpha > 0)].max(), r[ceilings & (alpha > 0)]",
        "bound b too",
    ),
    ("both_values", "C * total_slack", "total_slack", "primal is not right"),
    ("squared_slack_dual", "[y @ alpha == 0]", "[y @ alpha == 0, alpha <= C]", "has no box"),
    ("squared_slack_dual", "len(y)) / C", "len(y)) * C", "there is a gap"),
    (
        "read_a_fit",
        '11], "free": [3, 6, 12], "bounded": [2, 10, 4,',
        '11, 4], "free": [3, 6, 12], "bounded": [2, 10,',
        "outside the margin",
    ),
    ("read_a_fit", '12], "bounded": [2, 10, ', '12, 2, 10], "bounded": [', "is not free"),
    ("name_the_fault", "abs(alpha @ y)", "alpha @ y", "lacks the equality"),
    ("name_the_fault", "abs(b - r.mean())", "b - r.mean()", "averages over all"),
    ("name_the_fault", " & (alpha < C)", "", "but you name another"),
    ("name_the_fault", "r.max() - r.min()", "abs(r - b).max()", "averages over all"),
    ("weighted_dual", "alpha <= upper", "alpha <= C", "is not C for every sample"),
    ("weighted_dual", "< upper - 1e-3", "< C - 1e-3", BOUNDED),
    ("weighted_dual", " & (alpha.value < upper - 1e-3)", "", BOUNDED),
    ("weighted_dual", "C * weights", "weights", "alpha is not optimal"),
    ("weighted_dual", "np.mean(", "-np.mean(", SIGN),
    ("sparse_svm", "cp.abs(v) <= 1", "v <= 1", "not dual feasible"),
    ("sparse_svm", "cp.abs(v) <= 1", "cp.norm(v) <= 1", "values differ"),
    ("sparse_svm", "cp.norm1(w)", SQUARES, "values differ"),
    ("sparse_svm", "min(C / guess.max(), ", "min(np.inf, ", "breaks a constraint"),
    ("sparse_svm", "1 / abs((guess * y) @ X).max()", "np.inf", "breaks a constraint"),
    ("sparse_svm", "abs((guess * y) @ X).max()", "np.linalg.norm((guess * y) @ X)", "a larger t"),
]

OTHER_WAYS = {
    "c_svm_primal": """
def hinge(z):
    return cp.pos(1 - z)
def c_svm_primal(X, y, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable(1)
    loss = sum(hinge(label * (x @ w + b[0])) for x, label in zip(X, y))
    problem = cp.Problem(cp.Minimize(0.5 * cp.norm(w) ** 2 + C * loss))
    problem.solve()
    return [list(w.value), b.value, problem.value]""",
    "read_a_fit": """
def read_a_fit():
    return "Zero bounded free bounded zero free zero bounded zero bounded zero free".split()""",
    "name_the_fault": """
def name_the_fault(X, y, C, alpha, b):
    w = X.T @ (alpha * y)
    def gap(b):
        return w @ w + C * np.maximum(0, 1 - y * (X @ w + b)).sum() - alpha.sum()
    if (alpha > C).any() or not np.isclose(alpha @ y, 0, atol=1e-5):
        return 3 if (alpha > C).any() else 2
    if min(map(gap, y - X @ w)) > 1e-6:
        return 1
    return 0 if gap(b) < 1e-6 else 4""",
    "weighted_dual": """
def weighted_dual(K, y, C, weights):
    share = cp.Variable(len(y))
    beta = cp.multiply(C * weights * y, share)
    balance = cp.sum(beta) == 0
    objective = cp.quad_form(beta, cp.psd_wrap(K)) / 2 - y @ beta
    problem = cp.Problem(cp.Minimize(objective), [share >= 0, share <= 1, balance])
    problem.solve(cp.CLARABEL)
    return y * beta.value, balance.dual_value, -problem.value""",
    "sparse_svm": """
from scipy.optimize import linprog
def sparse_svm(X, y, C, guess):
    rows, d = np.vstack([X.T * y, -X.T * y]), X.shape[1]
    found = linprog(-np.ones(len(y)), rows, np.ones(2 * d), [y], [0], bounds=(0, C))
    w = found.ineqlin.marginals[d:] - found.ineqlin.marginals[:d]
    return w, -found.eqlin.marginals, found.x, 1 / max(*rows @ guess, *guess / C)""",
}

NEW_TASKS = ["read_a_fit", "name_the_fault", "weighted_dual", "sparse_svm"]

PASTED = {
    # Lesson 4's cell needs the data and C, which the task does not give. It gets its own data here.
    "read_a_fit": """
def read_a_fit():
    (X, Y), C = svm.datasets.overlapping(12, distance=3, seed=2), 1
    alpha = svm.c_svm(X, Y, C=C).alpha
    return np.select([alpha > C - 1e-5, alpha > 1e-5], ["bounded", "free"], "zero")""",
    "name_the_fault": """
def name_the_fault(X, y, C, alpha, b):
    r = y - X @ ((alpha * y) @ X)
    bounded = alpha > C - 1e-5
    free = (alpha > 1e-5) & ~bounded
    return 0 if np.allclose(r[free], b, atol=1e-5) else 4""",
    # Lesson 4's dual and offset, even with the weights put into the box constraint.
    "weighted_dual": """
def weighted_dual(K, y, C, weights):
    alpha, Q = cp.Variable(len(y), nonneg=True), np.outer(y, y) * K
    value = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(Q)) / 2
    dual = cp.Problem(cp.Maximize(value), [alpha <= C * weights, y @ alpha == 0])
    dual.solve(cp.CLARABEL)
    r = y - K @ (alpha.value * y)
    bounded = alpha.value > C - 1e-5
    free = (alpha.value > 1e-5) & ~bounded
    return alpha.value, r[free].mean(), dual.value""",
    # Lesson 4's primal, even with the new regularisation term, and its dual values.
    "sparse_svm": """
def sparse_svm(X, y, C, guess):
    w, b, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y), nonneg=True)
    margins = cp.multiply(y, X @ w + b) >= 1 - xi
    cp.Problem(cp.Minimize(cp.norm1(w) + C * cp.sum(xi)), [margins]).solve(cp.CLARABEL)
    return w.value, b.value, margins.dual_value, C / guess.max()""",
}
