"""Wrong and right answers to sheet 4."""

from tests.answers.phrases import BOUNDED, FORM, HALF, SIGN, SQUARES

LIST = "[0.55, 0.25, 0.65, 0.35]"
COUNT = "int(nu * len(y) / 2)"

SLIPS = [
    ("largest_nu", "2 * min", "min", "only half"),
    ("largest_nu", "2 * min", "2 * max", "smaller class"),
    ("conversions", "return 1 / 8", "return 8", "the reciprocal"),
    ("nu_svm_primal", "- nu * rho", "+ nu * rho", "term in rho"),
    ("nu_svm_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("nu_svm_primal", "b.value, rho.value", "rho.value, b.value", "b and rho are swapped"),
    ("nu_svm_dual", FORM, "cp.psd_wrap(Q))", HALF),
    ("nu_svm_dual", "alpha <= 1 / len(y)", "alpha <= 1", "break the constraint"),
    ("nu_svm_dual", "y @ alpha == 0, ", "", "break the constraint"),
    ("nu_offsets", " & (alpha < 1 / len(y))", "", BOUNDED),
    ("nu_offsets", "-(plus + minus) / 2", "-w_dot_x[free].mean()", "each class separately"),
    ("nu_offsets", "(plus - minus) / 2", "plus - minus", "twice rho"),
    ("nu_fractions", "model.rho - 1e-6", "0", "Compare with rho"),
    ("nu_fractions", "model.rho - 1e-6", "1", "rho"),
    ("nu_fractions", " - 1e-6", "", "rounding errors"),
    ("nu_fractions", "np.mean", "np.sum", "not counts"),
    ("smallest_nu", ", cp.multiply(alpha, y) @ X == 0", "", "the largest nu"),
    ("smallest_nu", "y @ alpha == 0, ", "", "nu is not right"),
    ("read_nu", LIST, "[0.55, 0.25, 0.65, 0.25]", "beyond the other class's margin boundary"),
    ("read_nu", LIST, "[0.15, 0.15, 0.15, 0.15]", "at least one entry"),
    ("two_nu_dual", ">= 2", ">= 1", "derivative in rho"),
    ("two_nu_dual", "1 / (nu_minus", "1 / (nu_plus", "for each class"),
    ("two_nu_dual", "alpha <= upper", "alpha <= upper.max()", "for each class"),
    ("two_nu_dual", "y @ alpha == 0, ", "", "derivative in b"),
    ("two_nu_dual", FORM, "cp.psd_wrap(Q))", HALF),
    ("offsets_for_fixed_w", COUNT, f"{COUNT} - 1", "How many margin errors"),
    ("offsets_for_fixed_w", COUNT, "int(nu * np.sum(y > 0) / 2)", "How many margin errors"),
    ("offsets_for_fixed_w", "[::-1]", "", "How many margin errors"),
    ("offsets_for_fixed_w", "return -(", "return (", SIGN),
    ("offsets_for_fixed_w", "- level_minus) / 2", "- level_minus)", "rho is twice"),
]

OTHER_WAYS = {
    "nu_svm_primal": """
def nu_svm_primal(X, y, nu):
    w, b, rho = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(nonneg=True)
    loss = cp.mean(cp.pos(rho - cp.multiply(y, X @ w + b)))
    value = cp.Problem(cp.Minimize(cp.norm(w) ** 2 / 2 - nu * rho + loss)).solve()
    return w.value, b.value, rho.value, value""",
    "nu_svm_dual": """
def nu_svm_dual(K, y, nu):
    y *= 1 / len(y)  # an answer may overwrite its input
    a = cp.Variable(len(y), bounds=[0, 1])
    form = cp.quad_form(cp.multiply(a, y), K, assume_PSD=True)
    value = cp.Problem(cp.Minimize(form), [a @ y == 0, cp.mean(a) == nu]).solve(cp.SCS, eps=1e-6)
    return a.value / len(y), -value / 2""",
    "nu_offsets": """
def nu_offsets(K, y, alpha):
    free = (alpha > 0.001 / len(y)) & (alpha < 0.999 / len(y))
    return np.linalg.lstsq(np.c_[y**2, -y][free], -(K @ (alpha * y))[free])[0]""",
    "nu_fractions": """
def nu_fractions(X, y, nu):
    model = svm.nu_svm(X, y, nu=nu)
    return np.mean(model.slack > 1e-6), np.mean(model.alpha > 1e-5)""",
    "smallest_nu": """
def smallest_nu(X, y):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    return cp.Problem(cp.Minimize(cp.mean(cp.pos(1 - cp.multiply(y, X @ w + b))))).solve()""",
    "read_nu": """
def read_nu():
    return np.array([11, 5, 13, 7]) / 20""",
    "two_nu_dual": """
def two_nu_dual(K, y, nu_plus, nu_minus):
    theta, constraints = cp.Variable(len(y), nonneg=True), []
    for members, nu in ((y > 0, nu_plus), (y < 0, nu_minus)):
        constraints += [cp.sum(theta[members]) == 1, nu * members.sum() * theta[members] <= 1]
    distance = cp.quad_form(cp.multiply(y, theta), K, assume_PSD=True)
    value = cp.Problem(cp.Minimize(distance), constraints).solve(cp.CLARABEL)
    return theta.value, -value / 2""",
    "offsets_for_fixed_w": """
def offsets_for_fixed_w(X, y, w, nu):
    values = X @ w
    corners = [(-(p + m) / 2, (p - m) / 2) for p in values[y > 0] for m in values[y < 0]]
    return min(corners, key=lambda c: np.maximum(0, c[1] - y * (values + c[0])).mean() - nu * c[1])
""",
}

NEW_TASKS = ["read_nu", "two_nu_dual", "offsets_for_fixed_w"]

PASTED = {
    # Lesson 5's table of margin errors, on its own eight samples.
    "read_nu": """
def read_nu():
    x = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
    fits = [svm.nu_svm(x[:, None], np.sign(x), nu=eighths / 8) for eighths in (1, 3, 5, 7)]
    options = np.arange(15, 100, 10) / 100
    return [options[options >= np.mean(fit.slack > 0)][0] for fit in fits]""",
    # Lesson 5's dual.
    "two_nu_dual": """
def two_nu_dual(K, y, nu_plus, nu_minus):
    nu, n, Q = min(nu_plus, 2 * np.mean(y > 0)), len(y), np.outer(y, y) * K
    alpha = cp.Variable(n, nonneg=True)
    D = -cp.quad_form(alpha, cp.psd_wrap(Q)) / 2
    dual = cp.Problem(cp.Maximize(D), [alpha <= 1 / n, y @ alpha == 0, cp.sum(alpha) >= nu])
    dual.solve(cp.CLARABEL)
    return alpha.value, dual.value""",
    # Lesson 5's recovery of b and ρ. Without multipliers, every sample counts as free.
    "offsets_for_fixed_w": """
def offsets_for_fixed_w(X, y, w, nu):
    levels = X @ w
    plus, minus = levels[y > 0].mean(), levels[y < 0].mean()
    return -(plus + minus) / 2, (plus - minus) / 2""",
}
