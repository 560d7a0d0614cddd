"""Wrong and right answers to sheet 8."""

from tests.answers.phrases import ANY, HALF

GRID = 'grid = {"C": [1, 10], "gamma": [0.003, 0.03]}'
# Logistic regression predicts as well as an SVM, and its w is a combination of the samples too.
LOGISTIC = """model = LogisticRegression(C={0}, tol=1e-8, max_iter=5000).fit(Z_train, y_train)
    beta = {0} * ((y_train > 0) - model.predict_proba(Z_train)[:, 1])
    return model.predict_proba(Z_test)[:, 1]{1}"""
LINEAR = ", beta, Z_train @ Z_train.T, Z_test @ Z_train.T"

SLIPS = [
    ("sigmoid_by_hand", "return -1.5", "return 1.5", "kappa_1 has the wrong sign"),
    ("out_of_fold", "X[~validation], y[~validation]", "X, y", "trained on that sample"),
    ("out_of_fold", "~validation", "validation", "on the other folds"),
    ("platt_sigmoid", "(positives + 1) / (positives + 2), 1 / (negatives + 2)", "1, 0", "smooth"),
    ("platt_sigmoid", "= kappa_1 * f + kappa_0", "= -kappa_1 * f - kappa_0", "wrong sign"),
    (
        "least_shift",
        "max(0, -np.linalg.eigvalsh(K)[0])",
        "abs(np.linalg.eigvalsh(K)[0])",
        "already",
    ),
    ("least_shift", "eigvalsh(K)", "eigvals(K).real", "shift is not right"),
    ("normalised", "np.sqrt(np.outer(own_X, own_Z))", "np.outer(own_X, own_Z)", "square root"),
    ("vote", "np.where(leaders, table.sum(axis=2), -np.inf)", "votes", "first of the tied"),
    ("vote", "np.where(leaders, table.sum(axis=2), -np.inf)", "table.sum(axis=2)", "only settle"),
    ("vote", "-np.inf", "0", "A common mistake"),
    ("joint_primal", ">= 2 - xi", ">= 1 - xi", "lead by two"),
    ("joint_primal", ">= 2 - xi", ">= 2 - xi[sample]", ANY),
    ("joint_primal", "cp.sum_squares(W) / 2", "cp.sum_squares(W)", HALF),
    ("auc", " + np.mean(leads == 0) / 2", "", "a tie counts"),
    ("diagnose", GRID, LOGISTIC.format(1, ""), "return these"),
    ("diagnose", GRID, LOGISTIC.format(0.01, LINEAR), "does not come from an SVM"),
    ("diagnose", GRID, LOGISTIC.format(1, LINEAR), "does not come from an SVM"),
    ("diagnose", GRID, LOGISTIC.format(10, LINEAR), "does not come from an SVM"),
    ("diagnose", GRID, LOGISTIC.format(1e4, LINEAR), "does not come from an SVM"),
    ("diagnose", "svm.PlattScaling(best)", "LogisticRegression()", "from this one SVM"),
    ("diagnose", "X_train.mean(axis=0), X_train.std(axis=0)", "0, 1", "units"),
    ("diagnose", "(X_test - mean) / deviation", "datasets.standardise(X_test)", "leak"),
    ("diagnose", "[:, 1]", "[:, 0]", "other class"),
    ("diagnose", "[:, 1]", "[:, 1] > 0.5", "these are decisions"),
    ("diagnose", "X_train.std(axis=0)", "np.r_[X_train, X_test].std(axis=0)", "leak"),
    ("diagnose", "= best.dual_coef_[0]", "= abs(best.dual_coef_[0])", "beta has a sign"),
    ("diagnose", "gamma=best.gamma", "gamma=0.5", "KKT conditions fail"),
    ("diagnose", "kernel(Z_test, Z_train)", "kernel(X_test, X_train)", "the same scaling"),
    (
        "honest_study",
        "known[labels > 0].mean(axis=0) - known[labels < 0]",
        "scaled[y > 0].mean(axis=0) - scaled[y < 0]",
        "labels still leak",
    ),
    (
        "honest_study",
        "seen.mean(axis=0)) / seen.std(axis=0)",
        "X.mean(axis=0)) / X.std(axis=0)",
        "into the scaling",
    ),
    (
        "honest_study",
        "scaled[validation][",
        "datasets.standardise(X[validation])[",
        "into the scaling",
    ),
    ("honest_study", "model.decision_function", "model.predict", "predicted labels"),
    (
        "honest_study",
        "model.decision_function(scaled[validation][:, kept])",
        "scaled[validation][:, kept] @ np.linalg.lstsq(known[:, kept], labels)[0]",
        "the study's SVM",
    ),
    ("labels_from_roc", "]\n", "][::-1]\n", "reversed"),
    ("labels_from_roc", "return [", "return -1 * np.r_[", "swapped"),
    ("shared_slack_dual", "total <= C", "alpha <= C", "shared slack"),
    ("shared_slack_dual", "total <= C", "total <= C, cp.sum(beta, axis=0) == 0", "without offsets"),
    ("shared_slack_dual", "return beta.value", "return alpha.value", "not alpha"),
    ("shared_slack_dual", "squares / 2", "squares", "duality gap"),
    ("shared_slack_dual", "2 * cp.sum(alpha)", "cp.sum(alpha)", "duality gap"),
]

OTHER_WAYS = {
    "diagnose": """
def diagnose(X_train, y_train, X_test):
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.svm import SVC

    low, span = X_train.min(axis=0), np.ptp(X_train, axis=0)
    Z, Z_test = (X_train - low) / span, (X_test - low) / span
    fit, beta = SVC(kernel="linear", class_weight="balanced").fit(Z, y_train), np.zeros(len(Z))
    beta[fit.support_] = fit.dual_coef_[0]
    model = CalibratedClassifierCV(fit, ensemble=False).fit(Z, y_train)
    return model.predict_proba(Z_test)[:, 1], beta, Z @ Z.T, Z_test @ Z.T""",
    "honest_study": """
def honest_study(X, y, fold):
    f = np.zeros(len(y))
    for number in set(fold):
        train = fold != number
        Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0, ddof=1)
        Z = Z[:, np.argsort(-abs(y[train] @ Z[train]))[:10]]
        f[~train] = svm.SVC(gamma=0.05).fit(Z[train], y[train]).decision_function(Z[~train])
    return f""",
    "shared_slack_dual": """
def shared_slack_dual(K, y, C):
    own = np.eye(y.max() + 1)[y]
    beta, root = cp.Variable(own.shape), np.linalg.cholesky(K + 1e-12 * np.eye(len(y)))
    dual = 2 * cp.sum(cp.multiply(own, beta)) - cp.sum_squares(root.T @ beta) / 2
    value = cp.Problem(cp.Maximize(dual), [beta <= C * own, cp.sum(beta, axis=1) == 0]).solve()
    return beta.value, value""",
}

NEW_TASKS = ["honest_study", "labels_from_roc", "shared_slack_dual"]

PASTED = {
    # Lesson 6's out-of-fold decision values.
    "honest_study": """
def honest_study(X, y, fold):
    f = np.zeros(len(y))
    for held in (fold == number for number in range(fold.max() + 1)):
        fit = svm.c_svm(X[~held], y[~held], C=1, kernel=svm.RBF(gamma=0.05))
        f[held] = fit.decision_function(X[held])
    return f""",
    # Lesson 15's decision values, for its first patients.
    "labels_from_roc": """
def labels_from_roc():
    X, y, _ = datasets.heart()
    Z = datasets.standardise(X)
    f = svm.SVC(C=10, gamma=0.01).fit(Z, y).decision_function(Z[:16])
    return y[:16][np.argsort(-f)]""",
    # Lesson 11's joint dual.
    "shared_slack_dual": """
def shared_slack_dual(K, y, C):
    own, root = np.eye(y.max() + 1)[y], np.linalg.cholesky(K + 1e-12 * np.eye(len(y)))
    alpha = cp.Variable(own.shape, nonneg=True)
    beta = cp.multiply(own, cp.sum(alpha, axis=1, keepdims=True)) - alpha
    value = 2 * cp.sum(alpha) - cp.sum_squares(root.T @ beta) / 2
    dual = cp.Problem(cp.Maximize(value), [alpha <= C * (1 - own), cp.sum(beta, axis=0) == 0])
    dual.solve(cp.CLARABEL, canon_backend="SCIPY")
    return beta.value, dual.value""",
}
