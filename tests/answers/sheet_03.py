"""Wrong and right answers to sheet 3."""

from tests.answers.phrases import BOUNDED, FORM, HALF, SIGN, SQUARES

SLIPS = [
    ("slacks", "np.maximum(0, 1 - y * (X @ w + b))", "1 - y * (X @ w + b)", "never negative"),
    ("slacks", "1 - y *", "-y *", "from the edge"),
    ("two_points", "return 1 / 10", "return 2 / 9", "alpha is not right"),
    ("c_svm_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("c_svm_primal", "cp.sum(xi)", "cp.mean(xi)", "not their mean"),
    ("c_svm_primal", "X @ w + b", "X @ w - b", SIGN),
    ("c_svm_primal", "X.shape[1]", "2", "ValueError"),
    ("c_svm_dual", FORM, "cp.psd_wrap(Q))", HALF),
    ("c_svm_dual", ", y @ alpha == 0", "", "break the constraint"),
    ("offset", " & (alpha < C)", "", BOUNDED),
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
}

NEW_TASKS = []

PASTED = {}
