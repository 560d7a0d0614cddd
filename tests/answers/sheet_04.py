"""Wrong and right answers to sheet 4."""

from tests.answers.phrases import BOUNDED, FORM, HALF, SQUARES

SLIPS = [
    ("largest_nu", "2 * min", "min", "only half"),
    ("largest_nu", "2 * min", "2 * max", "smaller class"),
    ("conversions", "return 1 / 8", "return 8", "upside down"),
    ("nu_svm_primal", "- nu * rho", "+ nu * rho", "rewarded"),
    ("nu_svm_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("nu_svm_primal", "b.value, rho.value", "rho.value, b.value", "b and rho are swapped"),
    ("nu_svm_dual", FORM, "cp.psd_wrap(Q))", HALF),
    ("nu_svm_dual", "alpha <= 1 / len(y)", "alpha <= 1", "break the constraint"),
    ("nu_offsets", " & (alpha < 1 / len(y))", "", BOUNDED),
    ("nu_offsets", "(plus - minus) / 2", "plus - minus", "2 rho apart"),
    ("nu_fractions", "model.rho - 1e-6", "0", "Compare with rho"),
    ("nu_fractions", "model.rho - 1e-6", "1", "rho"),
    ("nu_fractions", " - 1e-6", "", "round-off"),
    ("nu_fractions", "np.mean", "np.sum", "not counts"),
    ("smallest_nu", ", cp.multiply(alpha, y) @ X == 0", "", "the largest nu"),
]

OTHER_WAYS = {
    "nu_svm_dual": """
def nu_svm_dual(K, y, nu):
    y *= 1 / len(y)  # an answer may overwrite its input
    a = cp.Variable(len(y), bounds=[0, 1])
    form = cp.quad_form(cp.multiply(a, y), K, assume_PSD=True)
    value = cp.Problem(cp.Minimize(form), [a @ y == 0, cp.mean(a) == nu]).solve(cp.SCS, eps=1e-6)
    return a.value / len(y), -value / 2""",
}

NEW_TASKS = []

PASTED = {}
