"""Wrong and right answers to sheet 2."""

from tests.answers.phrases import FORM, HALF, SIGN

SLIPS = [
    ("small_dual", "4, 10", "4, 20", "value is twice"),
    ("lower_bound", "w @ w / 2", "w @ w", "dropped the 1/2"),
    ("hard_margin_dual", "@ X) / 2", "@ X)", HALF),
    ("hard_margin_dual", "== 0]", "== 0, alpha <= 1 / 100]", "feasible but not optimal"),
    ("recover_classifier", "(alpha * y) @ X", "alpha @ X", "labels are missing"),
    ("recover_classifier", "y[surest] - X[surest] @ w", "np.mean(y - X @ w)", "you averaged"),
    ("recover_classifier", "y[surest] - X[surest] @ w", "X[surest] @ w - y[surest]", SIGN),
    ("kkt_holds", " and abs(alpha @ y) <= tol", "", "stationarity fails here"),
    ("kkt_holds", "abs(alpha * excess)", "(alpha * excess)", "slackness fails here"),
    ("kkt_holds", "abs(alpha * excess).max()", "abs(alpha @ excess)", "slackness fails here"),
    ("kkt_holds", "alpha.min() >= -tol", "alpha.min() >= 0", "dual feasibility holds here"),
    ("kkt_holds", "alpha.min() >= -tol", "alpha.max() >= -tol", "dual feasibility fails here"),
    (
        "kkt_holds",
        "    stationary =",
        "    tol = 1e-6\n    stationary =",
        "stationarity holds here",
    ),
    ("two_optima", "[2, -1], [2, 0], [2, 1]", "[2, 0], [2, 0], [2, 0]", "are the same"),
    ("two_optima", "1 / 4, 0, 1 / 4", "1 / 2, 0, 0", "not optimal"),
    ("two_optima", "[2, -1], [2, 0], [2, 1]", "[2, -0.002], [2, 0], [2, 0.002]", "too close"),
    ("kkt_holds", "abs(w - (alpha * y) @ X)", "(w - (alpha * y) @ X)", "stationarity fails here"),
    ("recover_classifier", "y[surest] - X", "1 - X", "b is not right"),
    ("lower_bound", "alpha.sum()", "2", "bound is not right"),
    ("kkt_holds", "excess.min() >= -tol", "excess.min() >= 0", "primal feasibility holds here"),
    ("hulls_as_qp", "H = 2 * signed", "H = signed", "H is half"),
    ("hulls_as_qp", "y[:, None] * X", "X", "not the squared distance"),
    ("hulls_as_qp", "-np.eye(n)", "np.eye(n)", "inequalities exclude"),
    ("hulls_as_qp", "-np.eye(n), np.zeros(n)", "np.eye(n), np.ones(n)", "a negative weight"),
    ("hulls_as_qp", "A_eq, np.ones(2)", "[np.ones(n)], [1]", "equations exclude"),
    ("hulls_as_qp", "A_eq, np.ones(2)", "[y], [0]", "sum to one"),
    ("read_the_multipliers", "3, 0, 0, 7]", "5, 0, 0, 5]", "equal multipliers"),
    ("read_the_multipliers", "3, 0, 0, 7]", "7, 0, 0, 3]", "swapped"),
    (
        "read_the_multipliers",
        "10, 0, 3, 0, 0, 7]",
        "20, 0, 6, 0, 0, 14]",
        "twice what it should be",
    ),
    ("updated_dual", "(1 - y * old)", "(1 + y * old)", "in the linear term"),
    ("updated_dual", "(1 - y * old)", "(1 - old)", "in the linear term"),
    ("updated_dual", FORM, "cp.psd_wrap(Q))", HALF),
    ("updated_dual", "return alpha.value, value", "return alpha.value, -value", "wrong sign"),
    ("best_place", "cp.norm(u - x)", "cp.sum_squares(u - x)", "not optimal"),
    ("best_place", "cp.norm(u - x)", "cp.sqrt(cp.sum_squares(u - x))", "DCPError"),
    ("best_place", "np.log(level)", "level", "not optimal"),
    ("best_place", "[above]", "[]", "not feasible"),
]

OTHER_WAYS = {
    "two_optima": """
def two_optima():
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    return X, np.array([-1, -1, 1, 1]), np.array([2, 0, 2, 0]), np.ones(4)""",
    "hulls_as_qp": """
def hulls_as_qp(X, y):
    n, centred = len(y), X - X.mean(axis=0)
    H = 2 * np.outer(y, y) * (centred @ centred.T)
    A_in, a_in = np.vstack([np.eye(n), -3 * np.eye(n)]), [1] * n + [0] * n
    return H, [0] * n, A_in, a_in, [y, y * y], [0, 2]""",
    "read_the_multipliers": """
def read_the_multipliers():
    return np.array([0.0, 10.0, 0.0, 3.0, 0.0, 0.0, 7.0])""",
    "updated_dual": """
def updated_dual(K, y, old):
    beta = cp.Variable(len(y))
    objective = cp.quad_form(beta, cp.psd_wrap(K)) / 2 + (old - y) @ beta
    problem = cp.Problem(cp.Minimize(objective), [cp.multiply(y, beta) >= 0, cp.sum(beta) == 0])
    problem.solve(cp.CLARABEL)
    return y * beta.value, -problem.value""",
    "best_place": """
def best_place(X, level):
    u = cp.Variable(2)
    total = cp.sum(cp.norm(X - u[None, :], axis=1))
    cp.Problem(cp.Minimize(total), [u[1] >= level * cp.inv_pos(u[0])]).solve()
    return u.value""",
}

NEW_TASKS = ["hulls_as_qp", "read_the_multipliers", "updated_dual", "best_place"]

PASTED = {
    # Lesson 3's dual in the standard form, which has the same unknowns up to a factor.
    "hulls_as_qp": """
def hulls_as_qp(X, y):
    n = len(y)
    return np.outer(y, y) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n), [y], [0]""",
    # Lesson 3's fit, given the coordinates that can be read from the picture.
    "read_the_multipliers": """
from tools.sheet_pictures.sheet_02 import STEP, X, Y
def read_the_multipliers():
    return svm.hard_margin(X / STEP, Y).alpha.round().astype(int)""",
    "updated_dual": """
def updated_dual(K, y, old):
    alpha, Q = cp.Variable(len(y), nonneg=True), np.outer(y, y) * K
    value = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(Q)) / 2
    value = cp.Problem(cp.Maximize(value), [y @ alpha == 0]).solve(cp.CLARABEL)
    return alpha.value, value""",
    # Lesson 2b's nearest point under a linear constraint.
    "best_place": """
def best_place(X, level):
    u = cp.Variable(2)
    objective = sum(cp.sum_squares(u - x) for x in X) / 2
    cp.Problem(cp.Minimize(objective), [cp.sum(u) >= level]).solve(solver=cp.CLARABEL)
    return u.value""",
}
