"""Wrong and right answers to sheet 7."""

from tests.answers.phrases import ANY, BOUNDED, HALF, SQUARES

SLIPS = [
    ("tube_loss", "abs(y - predictions)", "y - predictions", "below the tube"),
    ("epsilon_svr_primal", SQUARES, "cp.sum_squares(w)", HALF),
    (
        "epsilon_svr_primal",
        "cp.Variable(len(y), nonneg=True), cp.Variable(len(y), nonneg=True)",
        "cp.Variable(len(y)), cp.Variable(len(y))",
        "slack non-negative",
    ),
    ("epsilon_svr_dual", "up.value, down.value", "down.value, up.value", "swapped"),
    ("svr_offset", "np.sign(mu) * ", "", "epsilon is added"),
    ("svr_offset", " & (abs(mu) < C)", "", BOUNDED),
    ("svr_offset", "(mu != 0)", "(mu > 0)", ANY),
    ("on_the_edge", "3.5]", "4]", "outside the tube"),
    ("nu_svr_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("nu_svr_primal", "epsilon)) / len(y)", "epsilon))", "not the sum"),
    ("nu_svr_dual", "C / len(y)", "C", "break the constraint"),
    ("nu_svr_dual", "up.value, down.value", "down.value, up.value", "swapped"),
    ("quantile_dual", "    mu = cp.V", "    tau = 1 - tau\n    mu = cp.V", "prices are swapped"),
]

OTHER_WAYS = {}

NEW_TASKS = []

PASTED = {}
