"""Wrong and right answers to sheet 6."""

from tests.answers.phrases import SIGN

LIST = "[3, 6, 7, 1, 4, 5, 2]"

SLIPS = [
    ("kernel_numbers", "35, 8", "35, 16", "gamma is twice"),
    ("rbf_gram", "* squared_distances", "* np.sqrt(squared_distances)", "must be squared"),
    ("rbf_gram", "-gamma *", "-0.5 / gamma**2 *", "not sigma"),
    ("quadratic_features", "np.column_stack([np.ones(len(X)), X])", "X", "constant is missing"),
    ("kernel_scores", " + b", "", "b is missing"),
    ("kernel_scores", " + b", " - b", SIGN),
    ("kernel_scores", "(alpha * y)", "alpha", "labels are missing"),
    ("distance_between_means", "np.sqrt(v @ K @ v)", "v @ K @ v", "squared distance"),
    ("not_a_kernel", "[0, 1, 2]", "[0, 2, 4]", "not negative"),
    ("no_offset_dual", "[alpha <= C]", "[alpha <= C, y @ alpha == 0]", "no equality constraint"),
    ("no_offset_dual", "[alpha <= C]", "[alpha <= 10 * C]", "box constraint"),
    ("match_rbf_fits", LIST, "[6, 3, 4, 1, 7, 2, 5]", "a small C"),
    ("match_rbf_fits", LIST, "[5, 2, 7, 1, 4, 3, 6]", "a large gamma"),
    ("match_rbf_fits", LIST, "[4, 7, 1, 5, 6, 2, 3]", "the fit of each setting"),
    ("enclosing_ball", "np.sqrt(squared_radius)", "squared_radius", "squared radius"),
    ("enclosing_ball", "np.diag(K) @ alpha", "K.max()", "Look at the objective"),
    ("enclosing_ball", "cp.psd_wrap(K))", "cp.psd_wrap(K)) / 2", "Look at the objective"),
    ("enclosing_ball", "[cp.sum(alpha) == 1]", "[cp.sum(alpha) <= 0.5]", "derivative in R squared"),
    ("explicit_quadratic", "H = 2 * gamma**2", "H = gamma**2", "H is half"),
    ("explicit_quadratic", "H = 2 * gamma**2", "H = 2 * gamma", "gamma is squared"),
    ("explicit_quadratic", "gamma * coef0 * beta", "gamma * beta", "mixed term"),
    ("explicit_quadratic", "return H, c, b", "return H, c, b + coef0**2", "constant is not right"),
]

OTHER_WAYS = {
    "quadratic_features": """
def quadratic_features(X):
    pairs = [X[:, i] * X[:, j] for i in range(X.shape[1]) for j in range(i)]
    return np.c_[X**2, np.sqrt(2) * np.c_[X, np.transpose(pairs)], np.ones(len(X))]""",
    "distance_between_means": """
def distance_between_means(K, y):
    plus, minus = y > 0, y < 0
    return (K[plus][:, plus].mean() + K[minus][:, minus].mean() - 2 * K[plus][:, minus].mean())**0.5
""",
    "not_a_kernel": """
def not_a_kernel():
    x = np.linspace(0, 4, 20)
    return x, np.linalg.eigh(1.0 * (abs(x[:, None] - x) <= 1))[1][:, 0]""",
    "no_offset_dual": """
def no_offset_dual(K, y, C):
    beta = cp.Variable(len(y))
    D = y @ beta - cp.quad_form(beta, K, assume_PSD=True) / 2
    box = [cp.multiply(y, beta) >= 0, cp.multiply(y, beta) <= C]
    value = cp.Problem(cp.Maximize(D), box).solve(cp.SCS)
    return y * beta.value, value""",
    "match_rbf_fits": """
def match_rbf_fits():
    return np.argsort([4, 7, 1, 5, 6, 2, 3]) + 1""",
    # The same dual through a square root of K, and the radius from the farthest sample.
    "enclosing_ball": """
def enclosing_ball(K):
    values, vectors = np.linalg.eigh(K)
    root, alpha = vectors * np.sqrt(values.clip(0)), cp.Variable(len(K))
    negative = cp.sum_squares(alpha @ root) - cp.sum(cp.multiply(alpha, K.diagonal()))
    cp.Problem(cp.Minimize(negative), [alpha >= 0, cp.sum(alpha) == 1]).solve(cp.CLARABEL)
    a = alpha.value
    return a, np.sqrt(np.max(K.diagonal() - 2 * K @ a + a @ K @ a))""",
    "explicit_quadratic": """
def explicit_quadratic(X, beta, b, gamma, coef0):
    def f(x):
        return beta @ (gamma * X @ x + coef0) ** 2 + b

    units, at_zero = np.eye(X.shape[1]), f(np.zeros(X.shape[1]))
    H = [[f(u + v) - f(u) - f(v) + at_zero for u in units] for v in units]
    return H, [(f(u) - f(-u)) / 2 for u in units], at_zero""",
}

NEW_TASKS = ["match_rbf_fits", "enclosing_ball", "explicit_quadratic"]

PASTED = {
    # Lesson 8's comparison of errors, on its own data, matched by rank to the titles' test errors.
    "match_rbf_fits": """
def match_rbf_fits():
    X, y = svm.datasets.moons(noise=0.3)
    X_test, y_test = svm.datasets.moons(1000, noise=0.3, seed=1)
    settings = zip([1, 30, 0.2, 3, 1000, 0.5, 100], [0.02, 0.02, 2, 2, 2, 40, 40])
    fits = [svm.c_svm(X, y, C=C, kernel=svm.RBF(gamma=gamma)) for C, gamma in settings]
    errors = [np.mean(fit.predict(X_test) != y_test) for fit in fits]
    return np.array([1, 7, 4, 6, 2, 3, 5])[np.argsort(np.argsort(errors))]""",
    # Lesson 8's dual, with the labels taken out and the multipliers adding up to 1.
    "enclosing_ball": """
def enclosing_ball(K):
    alpha = cp.Variable(len(K), nonneg=True)
    D = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(K)) / 2
    value = cp.Problem(cp.Maximize(D), [cp.sum(alpha) == 1]).solve(cp.CLARABEL)
    return alpha.value, np.sqrt(abs(value))""",
    # Lesson 8's six features of (1 + x·z)², and w as their sum with the weights beta.
    "explicit_quadratic": """
def explicit_quadratic(X, beta, b, gamma, coef0):
    x1, x2, root2 = X[:, 0], X[:, 1], np.sqrt(2)
    w = beta @ np.column_stack([x1**0, root2 * x1, root2 * x2, x1**2, x2**2, root2 * x1 * x2])
    return [[2 * w[3], root2 * w[5]], [root2 * w[5], 2 * w[4]]], root2 * w[1:3], w[0] + b""",
}
