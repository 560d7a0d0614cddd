"""Wrong and right answers to sheet 1."""

from tests.answers.phrases import HALF, SIGN, SQUARES

SLIPS = [
    ("predict", "1, -1)", "1, 0)", "not 1 and 0"),
    ("predict", "np.where(X @ w + b >= 0, 1, -1)", "np.sign(X @ w + b)", "+1, not 0"),
    ("predict", ">= 0", "> 0", "+1, not -1"),
    ("signed_distances", " / np.linalg.norm(w)", "", "these are the decision values"),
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
    ("five_points", "return corners /", "return 1.01 * corners /", "do not fit"),
    ("canonical", "np.abs(X @ w + b).min()", "abs((X @ w + b).min())", "w is not right"),
    ("canonical", "np.abs(X @ w + b).min()", "min(X @ w + b, key=abs)", "wrong sign"),
    (
        "one_more_sample",
        '[1, 5, 7, 8], "impossible": [',
        '[5, 7], "impossible": [1, 8, ',
        "another",
    ),
    ("one_more_sample", '7, 8], "impossible": [', '7], "impossible": [8, ', "still be separable"),
    ("one_more_sample", '8], "impossible": [2, 6]', '8, 6], "impossible": [2]', "hulls can meet"),
    ("one_more_sample", '9], "narrower": [1, 5, 7,', '9, 5, 7], "narrower": [1,', "violate"),
    ("fool_the_shortcut", "return width *", "return 2 * width *", "full width"),
    ("fool_the_shortcut", "return width *", "return", "does not have the given width"),
    ("fool_the_shortcut", "[1, worst]]", "[1, -1]]", "equally close"),
    ("fool_the_shortcut", "[1, 1], [1, worst]", "[1, 0], [1, worst]", "misclassifies none"),
    ("fool_the_shortcut", "[1, worst]", "[1, worst - 1]", "is not as given"),
    ("uncertain_margin", " - radii * cp.norm(w)", "", "ignores the radii"),
    ("uncertain_margin", "radii * cp.norm(w)", "radii", "a radius is a distance"),
    ("uncertain_margin", "radii * cp.norm(w)", "radii.mean() * cp.norm(w)", "w is not right"),
    ("uncertain_margin", "X @ w + b", "X @ w - b", SIGN),
    ("impossible_labels", "np.where(v > 0, 1, -1)", "v", "must be +1 or -1"),
    ("impossible_labels", "np.ones(len(X))", "np.arange(len(X))", "hyperplane"),
]

OTHER_WAYS = {
    "predict": "def predict(A, v, c):\n    return [-1 if a.dot(v) < -c else 1 for a in A]",
    "triangle": "def triangle():\n    return np.array([0.6667, 0.5, -1.0, 2.4])",
    "meeting_weights": """
from scipy.optimize import nnls
def meeting_weights(X, y):
    return nnls(np.vstack([y > 0, y < 0, X.T * y]), np.r_[1, 1, 0 * X[0]])[0]""",
    "five_points": """
def five_points():
    return np.where(np.eye(5), 0.8945, -0.2236)""",
    "one_more_sample": """
def one_more_sample():
    return "Narrower impossible same same narrower impossible narrower narrower same".split()""",
    "fool_the_shortcut": """
def fool_the_shortcut(width, worst):
    far = (3 - 5 * worst) / 4
    return [[-far * width, 5], [0, 5 + width], [width / 2, 5]], [-1, 1, -1]""",
    "uncertain_margin": """
def uncertain_margin(X, y, radii):
    v, offset, half = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable()
    clear = [y[i] * (X[i] @ v + offset) >= half + radii[i] for i in range(len(y))]
    cp.Problem(cp.Maximize(half), [cp.norm(v) <= 1, *clear]).solve()
    return v.value / half.value, offset.value / half.value""",
    "impossible_labels": """
def impossible_labels(X):
    return -np.sign(np.linalg.svd(np.c_[X, np.ones(len(X))])[0][:, -1])""",
}

NEW_TASKS = ["one_more_sample", "fool_the_shortcut", "uncertain_margin", "impossible_labels"]

PASTED = {
    # Lesson 1's functional margins, with the sign taken for the answer.
    "one_more_sample": """
from tools.sheet_pictures.sheet_01 import CANDIDATE_LABELS, CANDIDATES, X, Y
def one_more_sample():
    margins = CANDIDATE_LABELS * svm.hard_margin(X, Y).decision_function(CANDIDATES)
    return ["same" if m >= 1 else "narrower" if m > 0 else "impossible" for m in margins]""",
    # Lesson 1's example on paper, scaled to the width.
    "fool_the_shortcut": """
def fool_the_shortcut(width, worst):
    return width * np.sqrt(5) / 2 * np.array([[0, 0], [2, 0], [0, 1]]), [-1, 1, 1]""",
    "uncertain_margin": """
def uncertain_margin(X, y, radii):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    margins = cp.multiply(y, X @ w + b) >= 1
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [margins]).solve(cp.CLARABEL)
    return w.value, b.value""",
    # The alternating labels of lesson 2's square and of its experiment with noise.
    "impossible_labels": """
def impossible_labels(X):
    return np.resize([1, -1], len(X))""",
}
