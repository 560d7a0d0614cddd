"""Wrong and right answers to sheet 5."""

from tests.answers.phrases import ANY, SIGN

SLIPS = [
    ("signed_box", "np.minimum(0, C * y), np.maximum(0, C * y)", "0 * y, C * y * y", "of alpha"),
    ("pulls", "y - K @ beta", "K @ beta - y", "wrong sign"),
    ("worst_pair", "np.where(beta < high, pull, -np.inf)", "pull", "cannot rise"),
    ("worst_pair", "np.where(beta > low, pull, np.inf)", "pull", "cannot fall"),
    ("first_step", "1 / 5, 11", "2 / 9, 11", "step is not right"),
    ("step_length", ", beta[j] - low[j]", "", "leaves the box"),
    ("step_length", "high[i] - beta[i]", "high[i]", "leaves the box"),
    ("step_length", "(pull[i] - pull[j])", "2", "s is not right"),
    ("best_partner", "(beta > low)", "(beta > 0)", ANY),
    ("best_partner", " / curvature", "", "steepest partner"),
    ("best_partner", "(pull < pull[i])", "(pull != pull[i])", "does not violate"),
    ("smo", "return y * beta", "return beta", "you returned beta"),
    ("smo", "(pull[i] + pull[j]) / 2", "-(pull[i] + pull[j]) / 2", SIGN),
    ("smo", "<= tol", "<= 1", "not optimal"),
    ("feasible_start", "nu / (2 * class_size)", "np.full(len(y), nu / len(y))", "not nu/2"),
]

OTHER_WAYS = {
    "worst_pair": """
def worst_pair(beta, pull, low, high):
    pairs = np.argwhere(np.outer(beta < high, beta > low) & ~np.eye(len(beta), dtype=bool))
    return max(pairs, key=lambda pair: pull[pair[0]] - pull[pair[1]])""",
}

NEW_TASKS = []

PASTED = {}
