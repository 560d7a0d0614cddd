"""Wrong and right answers to sheet 7."""

from tests.answers.phrases import ANY, BOUNDED, HALF, SQUARES

SVR_FIT = (
    "fit = svm.epsilon_svr(X, (y - mean) / unit, C=C, epsilon=epsilon, kernel=svm.RBF(gamma=gamma))"
)
# Kernel ridge regression predicts as well as the SVR, and is returned in the same form.
RIDGE = """K = svm.RBF(gamma=gamma)(X, X)
    system = np.block([[K + np.eye(len(y)), np.ones((len(y), 1))], [np.ones(len(y)), 0]])
    *beta, b = np.linalg.solve(system, np.r_[y, 0])
    return beta, b, np.abs(beta).max(), {}, gamma"""
SHRUNK = "np.sign(smooth) * max(abs(smooth) - epsilon / K[i, i], 0)"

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
    ("svr_offset", "np.sign(beta) * ", "", "epsilon is added"),
    ("svr_offset", " & (abs(beta) < C)", "", BOUNDED),
    ("svr_offset", "(beta != 0)", "(beta > 0)", ANY),
    ("on_the_edge", "3.5]", "4]", "outside the tube"),
    ("nu_svr_primal", SQUARES, "cp.sum_squares(w)", HALF),
    ("nu_svr_primal", "epsilon)) / len(y)", "epsilon))", "not the sum"),
    ("nu_svr_dual", "C_nu / len(y)", "C_nu", "break the constraint"),
    ("nu_svr_dual", ", cp.sum(up + down) <= C_nu * nu", "", "break the constraint"),
    ("nu_svr_dual", "up.value, down.value", "down.value, up.value", "swapped"),
    ("quantile_dual", "    beta = cp.V", "    tau = 1 - tau\n    beta = cp.V", "are swapped"),
    ("quantile_dual", "beta <= C * tau, ", "", "box constraint"),
    ("quantile_dual", "beta <= C * tau, beta >= -C * (1 - tau)", "cp.abs(beta) <= 1e4", "box"),
    ("read_a_tube", "-7, 10, 0, -3", "-5, 10, 0, -5", "Use the slope"),
    ("read_a_tube", "-7, 10, 0, -3", "0, 10, 0, 0", "beta of zero"),
    ("read_a_tube", "-7, 10, 0, -3", "-10, 10, 0, -10", "at the bound"),
    ("read_a_tube", "return [", "return -np.r_[", "reversed"),
    ("best_coefficient", "shrunk, -C, C", "shrunk, 0, C", "can be negative"),
    ("best_coefficient", "np.clip(shrunk, -C, C)", "shrunk", "box constraint"),
    ("best_coefficient", "epsilon / K[i, i]", "epsilon", "curvature"),
    ("best_coefficient", SHRUNK, "smooth", "is missing"),
    ("best_coefficient", SHRUNK, "smooth - np.sign(smooth) * epsilon / K[i, i]", "at the corner"),
    (
        "best_coefficient",
        SHRUNK,
        "smooth - np.sign(smooth - beta[i]) * epsilon / K[i, i]",
        "the sign before epsilon",
    ),
    ("diabetes_svr", SVR_FIT, RIDGE.format("0"), "Did you fit an SVR"),
    ("diabetes_svr", SVR_FIT, RIDGE.format("epsilon * unit"), "Did you fit an SVR"),
    ("diabetes_svr", "y.mean(), y.std()", "0, 1", "holds every target"),
    ("diabetes_svr", " + mean,", ",", "Convert b"),
    ("diabetes_svr", "unit * C", "C", "box constraint"),
    ("diabetes_svr", "unit * epsilon", "epsilon", "convert all"),
    ("diabetes_svr", "1, 0.4, 0.03", "1, 0.1, 0.03", "too many support vectors"),
    ("diabetes_svr", "1, 0.4, 0.03", "1, 0.4, 1", "not accurate enough"),
    ("interval_dual", "C * limited", "C", "without an upper limit"),
    ("interval_dual", "up <= C, ", "", "box constraint"),
    ("interval_dual", ", cp.sum(beta) == 0", "", "add up to zero"),
    ("interval_dual", "y_min @ up", "np.where(limited, y_max, y_min) @ up", ANY),
    ("interval_dual", "cp.psd_wrap(K)) / 2", "cp.psd_wrap(K))", ANY),
]

OTHER_WAYS = {
    "nu_svr_dual": """
def nu_svr_dual(K, y, C_nu, nu):
    beta = cp.Variable(len(y))
    limits = [cp.abs(beta) <= C_nu / len(y), cp.norm1(beta) <= C_nu * nu, cp.sum(beta) == 0]
    dual = y @ beta - cp.quad_form(beta, cp.psd_wrap(K)) / 2
    value = cp.Problem(cp.Maximize(dual), limits).solve()
    return beta.value.clip(0), (-beta.value).clip(0), value""",
    "best_coefficient": """
def best_coefficient(K, y, beta, i, C, epsilon):
    def dual(value):
        beta[i] = value
        return y @ beta - epsilon * abs(beta).sum() - beta @ K @ beta / 2

    rest = y[i] - K[i] @ beta + K[i, i] * beta[i]
    candidates = np.array([0, rest - epsilon, rest + epsilon]) / K[i, i]
    return max(candidates.clip(-C, C), key=dual)""",
    "diabetes_svr": """
def diabetes_svr(X, y):
    from sklearn.model_selection import GridSearchCV
    from sklearn.svm import SVR

    grid = {"C": [y.std(), 3 * y.std()], "gamma": [0.01, 0.1]}
    model = GridSearchCV(SVR(epsilon=0.3 * y.std()), grid, cv=3).fit(X, y).best_estimator_
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_[0]
    return beta, model.intercept_, model.C, model.epsilon, model.gamma""",
    "interval_dual": """
def interval_dual(K, y_min, y_max, C):
    beta = cp.Variable(len(y_min))
    limits, linear = [cp.abs(beta) <= C, cp.sum(beta) == 0], 0
    for i in range(len(y_min)):
        if np.isinf(y_max[i]):
            limits.append(beta[i] >= 0)
            linear += y_min[i] * beta[i]
        else:
            linear += cp.minimum(y_min[i] * beta[i], y_max[i] * beta[i])
    value = cp.Problem(cp.Maximize(linear - cp.quad_form(beta, cp.psd_wrap(K)) / 2), limits).solve()
    return beta.value, value""",
}

NEW_TASKS = ["read_a_tube", "best_coefficient", "diabetes_svr", "interval_dual"]

PASTED = {
    # Lesson 12's dual, on its own data.
    "read_a_tube": """
def read_a_tube():
    X, y = datasets.noisy_line(10, noise=0.12)
    return svm.epsilon_svr(X, y, C=10, epsilon=1).dual_coef.round()""",
    # Lesson 7's clipped step, for one variable.
    "best_coefficient": """
def best_coefficient(K, y, beta, i, C, epsilon):
    gradient = y - epsilon - K @ beta
    return beta[i] + np.clip(gradient[i] / K[i, i], -C - beta[i], C - beta[i])""",
    # Lesson 12's cross-validation of gamma.
    "diabetes_svr": """
def diabetes_svr(X, y):
    def error(gamma):
        options = {"C": 10, "epsilon": 0.05, "kernel": svm.RBF(gamma=gamma)}
        fold, predicted = np.arange(len(y)) % 5, np.empty(len(y))
        for held in (fold == number for number in range(5)):
            predicted[held] = svm.epsilon_svr(X[~held], y[~held], **options).predict(X[held])
        return np.mean(abs(y - predicted))

    gamma = min([0.1, 1], key=error)
    fit = svm.epsilon_svr(X, y, C=10, epsilon=0.05, kernel=svm.RBF(gamma=gamma))
    return fit.dual_coef, fit.b, 10, 0.05, gamma""",
    # Lesson 12's dual, with the middle of each interval as its target.
    "interval_dual": """
def interval_dual(K, y_min, y_max, C):
    y_max = np.where(np.isfinite(y_max), y_max, y_min)
    y, epsilon = (y_min + y_max) / 2, np.mean(y_max - y_min) / 2
    plus, minus = cp.Variable(len(y), nonneg=True), cp.Variable(len(y), nonneg=True)
    beta = plus - minus
    value = y @ beta - epsilon * cp.sum(plus + minus) - cp.quad_form(beta, cp.psd_wrap(K)) / 2
    dual = cp.Problem(cp.Maximize(value), [plus <= C, minus <= C, cp.sum(beta) == 0])
    dual.solve(cp.CLARABEL)
    return beta.value, dual.value""",
}
