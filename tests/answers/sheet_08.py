"""Wrong and right answers to sheet 8."""

from tests.answers.phrases import HALF

SLIPS = [
    ("sigmoid_by_hand", "return -1.5", "return 1.5", "A has the wrong sign"),
    ("out_of_fold", "X[~hidden], y[~hidden]", "X, y", "has seen"),
    ("out_of_fold", "X[~hidden], y[~hidden]", "X[hidden], y[hidden]", "on the other folds"),
    ("platt_sigmoid", "(positives + 1) / (positives + 2), 1 / (negatives + 2)", "1, 0", "1 and 0"),
    ("platt_sigmoid", "z = A * scores + B", "z = -A * scores - B", "wrong sign"),
    (
        "least_shift",
        "max(0, -np.linalg.eigvalsh(K)[0])",
        "abs(np.linalg.eigvalsh(K)[0])",
        "already",
    ),
    ("normalised", "np.sqrt(np.outer(own_A, own_B))", "np.outer(own_A, own_B)", "square root"),
    ("vote", "np.where(leaders, table.sum(axis=2), -np.inf)", "votes", "first of the leaders"),
    ("vote", "np.where(leaders, table.sum(axis=2), -np.inf)", "table.sum(axis=2)", "only among"),
    ("vote", "-np.inf", "0", "only among"),
    ("joint_primal", ">= 2 - xi", ">= 1 - xi", "lead must be 2"),
    ("joint_primal", "cp.sum_squares(W) / 2", "cp.sum_squares(W)", HALF),
    ("auc", " + np.mean(leads == 0) / 2", "", "a tie counts"),
    ("diagnose", "X_train.mean(axis=0), X_train.std(axis=0)", "0, 1", "units"),
    ("diagnose", "(X_test - mean) / deviation", "datasets.standardise(X_test)", "leak"),
    ("diagnose", "[:, 1]", "[:, 0]", "other class"),
    ("diagnose", "[:, 1]", "[:, 1] > 0.5", "these are decisions"),
    ("diagnose", "X_train.std(axis=0)", "np.r_[X_train, X_test].std(axis=0)", "leak"),
]

OTHER_WAYS = {
    "diagnose": """
def diagnose(X_train, y_train, X_test):
    low, span = X_train.min(axis=0), np.ptp(X_train, axis=0)
    model = svm.PlattScaling(svm.SVC(kernel="linear"), cv=3).fit((X_train - low) / span, y_train)
    return model.predict_proba((X_test - low) / span)[:, 1]""",
}

NEW_TASKS = []

PASTED = {}
