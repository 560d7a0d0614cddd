"""Wrong and right answers to sheet 6."""

from tests.answers.phrases import SIGN

SLIPS = [
    ("kernel_numbers", "35, 8", "35, 16", "gamma is twice"),
    ("rbf_gram", "* squared_distances", "* np.sqrt(squared_distances)", "must be squared"),
    ("rbf_gram", "-gamma *", "-0.5 / gamma**2 *", "not sigma"),
    ("quadratic_features", "np.column_stack([np.ones(len(X)), X])", "X", "1 + is missing"),
    ("kernel_scores", " + b", "", "b is missing"),
    ("kernel_scores", " + b", " - b", SIGN),
    ("kernel_scores", "(alpha * y)", "alpha", "labels are missing"),
    ("distance_between_means", "np.sqrt(c @ K @ c)", "c @ K @ c", "squared distance"),
    ("not_a_kernel", "[0, 1, 2]", "[0, 2, 4]", "not negative"),
    ("no_offset_dual", "[alpha <= C]", "[alpha <= C, y @ alpha == 0]", "need not balance"),
]

OTHER_WAYS = {
    "quadratic_features": """
def quadratic_features(X):
    pairs = [X[:, i] * X[:, j] for i in range(X.shape[1]) for j in range(i)]
    return np.c_[X**2, np.sqrt(2) * np.c_[X, np.transpose(pairs)], np.ones(len(X))]""",
}

NEW_TASKS = []

PASTED = {}
