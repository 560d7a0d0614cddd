"""Wrong and right answers to sheet 1."""

from tests.answers.phrases import HALF, SIGN, SQUARES

SLIPS = [
    ("predict", "1, -1)", "1, 0)", "not 1 and 0"),
    ("predict", "np.where(X @ w + b >= 0, 1, -1)", "np.sign(X @ w + b)", "+1, not 0"),
    ("predict", ">= 0", "> 0", "+1, not -1"),
    ("signed_distances", " / np.linalg.norm(w)", "", "these are the scores"),
    ("signed_distances", "np.linalg.norm(w)", "(w @ w)", "squared length"),
    ("signed_distances", "(X @ w + b)", "abs(X @ w + b)", "lost their signs"),
    ("canonical", "b / nearest", "b", "b must be rescaled"),
    ("canonical", "np.abs(X @ w + b).min()", "np.linalg.norm(w)", "has length 1"),
    ("triangle", "12 / 5", "6 / 5", "margin is half"),
    ("triangle", "1 / 2, -1,", "1 / 2, 1,", SIGN),
    ("triangle", "return 2 / 3", "return 0.7", "w1 is not right"),
    ("hard_margin_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("hard_margin_primal", "X @ w + b", "X @ w - b", SIGN),
    ("hard_margin_primal", "return w.value", "return w", "is a cvxpy object"),
    ("hard_margin_primal", "multiply(y,", "multiply((y + 1) / 2,", "w is None"),
    ("meeting_weights", "return u.value", "return u.value / 2", "not overall"),
    ("meeting_weights", ", cp.multiply(u, y) @ X == 0", "", "different points"),
    ("five_points", "return corners /", "return corners[:, :3] /", "at most d + 1"),
    ("five_points", " / np.linalg.norm(corners[0])", "", "too narrow"),
]

OTHER_WAYS = {
    "predict": "def predict(A, v, c):\n    return [-1 if a.dot(v) < -c else 1 for a in A]",
    "triangle": "def triangle():\n    return np.array([0.6667, 0.5, -1.0, 2.4])",
    "meeting_weights": """
from scipy.optimize import nnls
def meeting_weights(X, y):
    return nnls(np.vstack([y > 0, y < 0, X.T * y]), np.r_[1, 1, 0 * X[0]])[0]""",
}

NEW_TASKS = []

PASTED = {}
