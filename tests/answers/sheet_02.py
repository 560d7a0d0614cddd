"""Wrong and right answers to sheet 2."""

from tests.answers.phrases import HALF, SIGN

SLIPS = [
    ("small_dual", "4, 10", "4, 20", "value is twice"),
    ("lower_bound", "w @ w / 2", "w @ w", "dropped the 1/2"),
    ("hard_margin_dual", "@ X) / 2", "@ X)", HALF),
    ("hard_margin_dual", "== 0]", "== 0, alpha <= 1 / 100]", "feasible but not optimal"),
    ("recover_classifier", "(alpha * y) @ X", "alpha @ X", "labels are missing"),
    ("recover_classifier", "y[surest] - X[surest] @ w", "np.mean(y - X @ w)", "you averaged"),
    ("recover_classifier", "y[surest] - X[surest] @ w", "X[surest] @ w - y[surest]", SIGN),
    ("kkt_holds", " and abs(alpha @ y) <= tol", "", "stationarity fails here"),
    ("kkt_holds", "abs(alpha * room)", "(alpha * room)", "complementarity fails here"),
    ("kkt_holds", "abs(alpha * room).max()", "abs(alpha @ room)", "complementarity fails here"),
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
]

OTHER_WAYS = {
    "two_optima": """
def two_optima():
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    return X, np.array([-1, -1, 1, 1]), np.array([2, 0, 2, 0]), np.ones(4)""",
}

NEW_TASKS = []

PASTED = {}
