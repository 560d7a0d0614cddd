"""Wrong and right answers to sheet 5."""

from tests.answers.phrases import ANY, SIGN

LIST = "[6, 3, 2, 5, 0, 0, 4, 8]"
MIDPOINT = "(gradient[i] + gradient[j]) / 2"
BOTH = "for index in (i, j):"
CLIP = "np.clip(best, ends.min(), ends.max())"

SLIPS = [
    ("signed_box", "np.minimum(0, C * y), np.maximum(0, C * y)", "0 * y, C * y * y", "of alpha"),
    ("pulls", "y - K @ beta", "K @ beta - y", "wrong sign"),
    ("worst_pair", "np.where(beta < high, gradient, -np.inf)", "gradient", "cannot rise"),
    ("worst_pair", "np.where(beta > low, gradient, np.inf)", "gradient", "cannot fall"),
    ("worst_pair", "beta < high", "(beta < high) & (beta > low)", "larger violation"),
    ("first_step", "1 / 5, 11", "2 / 9, 11", "step is not right"),
    ("step_length", ", beta[j] - low[j]", "", "breaks a box constraint"),
    ("step_length", "high[i] - beta[i]", "high[i]", "breaks a box constraint"),
    ("step_length", "(gradient[i] - gradient[j])", "2", "step is not right"),
    ("best_partner", "(beta > low)", "(beta > 0)", ANY),
    ("best_partner", " / curvature", "", "largest violation"),
    ("best_partner", " ** 2 / curvature", " / curvature", ANY),
    ("best_partner", "(gradient < gradient[i])", "(gradient != gradient[i])", "not a violating"),
    ("smo", "return y * beta", "return beta", "you returned beta"),
    ("smo", MIDPOINT, f"-{MIDPOINT}", SIGN),
    ("smo", MIDPOINT, "gradient[beta != 0].mean()", ANY),
    ("smo", MIDPOINT, "np.median(gradient)", ANY),
    ("smo", "<= tol", "<= 1e-3", "when you stop"),
    ("smo", MIDPOINT, "np.mean(gradient[(low < beta) & (beta < high)].tolist() or 0)", "Look at b"),
    ("smo", "<= tol", "<= 1", "not optimal"),
    ("feasible_start", "nu / (2 * class_size)", "np.full(len(y), nu / len(y))", "half of nu"),
    ("read_working_sets", LIST, "[3, 6, 5, 2, 0, 0, 8, 4]", "give first"),
    ("read_working_sets", LIST, "[8, 3, 6, 5, 6, 2, 2, 1]", "for a negative sample"),
    ("read_working_sets", LIST, "[8, 7, 6, 1, 7, 2, 3, 7]", "only one direction"),
    ("repaired_update", "[-1, 1, 1], 0.1", "[-1, 1, 1], 100", "within the bounds"),
    ("repaired_update", "[-1, 1, 1], 0.1", "[1, 1, 1], 0.1", "both must occur"),
    ("repaired_update", BOTH, "for index in (j,):", "still leaves its bounds"),
    ("repaired_update", BOTH, "for index in (i,):", "still leaves its bounds"),
    ("repaired_update", " / direction[index]", "", ANY),
    ("repaired_update", CLIP, "np.clip(best, 0, ends.max())", "either way"),
    (
        "repaired_update",
        "alpha + best * direction",
        "faulty_update(K, y, alpha, C, i, j).clip(0, C)",
        "Limit the step",
    ),
    ("flat_direction", "    v = v if y @ v >= 0 else -v\n", "", "lowers D"),
    ("flat_direction", "[X[free].T, np.ones(len(free))]", "[X[free].T]", "sum of beta"),
    ("flat_direction", "(low < beta) & (beta < high)", "beta != 0", "at a bound"),
    ("flat_direction", "moving = v != 0", "moving = v > 0", "too long"),
    ("flat_direction", "np.min(distance[moving] / v[moving])", "1e-3", "too short"),
    ("nu_smo", " & same_class", "", "sums of the classes"),
    ("nu_smo", " & same_class", " & np.outer(y > 0, y > 0)", "not optimal"),
    ("nu_smo", "gradient = -K @ beta", "gradient = np.zeros(len(y))", "not optimal"),
    ("nu_smo", "<= tol", "<= 1e-3", "stop too early"),
    ("nu_smo", "return y * beta", "return beta", "you returned beta"),
    ("nu_smo", "(2 * same_class.sum(axis=1))", "len(y)", "start feasible"),
    ("nu_smo", "(plus - minus) / 2", "(minus - plus) / 2", "rho has the wrong sign"),
    ("nu_smo", "(plus - minus) / 2", "plus - minus", "half the difference"),
    ("nu_smo", "-(plus + minus) / 2", "(plus + minus) / 2", "b has the wrong sign"),
]

OTHER_WAYS = {
    "worst_pair": """
def worst_pair(beta, gradient, low, high):
    pairs = np.argwhere(np.outer(beta < high, beta > low) & ~np.eye(len(beta), dtype=bool))
    return max(pairs, key=lambda pair: gradient[pair[0]] - gradient[pair[1]])""",
    "step_length": """
def step_length(K, beta, gradient, low, high, i, j):
    room, eta = min(high[i] - beta[i], beta[j] - low[j]), K[i, i] - 2 * K[i, j] + K[j, j]
    return room if eta == 0 else min(room, (gradient[i] - gradient[j]) / eta)""",
    "smo": """
def smo(K, y, C, tol=1e-6):
    alpha = np.zeros(len(y))
    while True:
        G = y - K @ (alpha * y)
        up = np.flatnonzero(np.where(y > 0, alpha < C - 1e-12, alpha > 1e-12))
        down = np.flatnonzero(np.where(y > 0, alpha > 1e-12, alpha < C - 1e-12))
        i, j = up[G[up].argmax()], down[G[down].argmin()]
        if G[i] - G[j] < tol:
            return alpha, G[i]
        room = [C - alpha[k] if rises else alpha[k] for k, rises in ((i, y[i] > 0), (j, y[j] < 0))]
        t = min(*room, (G[i] - G[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]))
        alpha[i] += y[i] * t
        alpha[j] -= y[j] * t""",
    # The limits of Platt's paper.
    "repaired_update": """
def failing_problem():
    return np.array([0.0, -1.0, 1.0]), np.array([1, -1, -1]), 1

def repaired_update(K, y, alpha, C, i, j):
    if y[i] == y[j]:
        L, H = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
    else:
        L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
    E = K @ (alpha * y) - y
    new = np.clip(alpha[j] + y[j] * (E[i] - E[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]), L, H)
    alpha[i] += y[i] * y[j] * (alpha[j] - new)
    alpha[j] = new
    return alpha""",
    "flat_direction": """
def flat_direction(X, y, beta, low, high):
    S = np.flatnonzero((beta != low) & (beta != high))
    A, v = np.c_[X[S], np.ones(len(S))], np.zeros(len(y))
    projection = np.eye(len(S)) - A @ np.linalg.pinv(A)
    v[S] = projection @ y[S]
    if np.allclose(v, 0):
        v[S] = projection[projection.diagonal().argmax()]
    return v, 1 / np.maximum(v[S] / (high - beta)[S], v[S] / (low - beta)[S]).max()""",
    "nu_smo": """
def nu_smo(K, y, nu, tol=1e-6):
    alpha, Q, moved = np.zeros(len(y)), np.outer(y, y) * K, True
    for i in range(len(y)):
        alpha[i] = np.clip(nu / 2 - alpha[y == y[i]].sum(), 0, 1 / len(y))
    while moved:
        moved = False
        for side in (1, -1):
            G = -Q @ alpha
            i = np.where((y == side) & (alpha < 1 / len(y)), G, -np.inf).argmax()
            j = np.where((y == side) & (alpha > 0), G, np.inf).argmin()
            if G[i] - G[j] > tol:
                t = (G[i] - G[j]) / (Q[i, i] + Q[j, j] - 2 * Q[i, j])
                t, moved = min(t, 1 / len(y) - alpha[i], alpha[j]), True
                alpha[i] += t
                alpha[j] -= t
    levels, free = K @ (alpha * y), (alpha > 1e-8) & (alpha < 1 / len(y) - 1e-8)
    plus, minus = levels[free & (y > 0)].mean(), levels[free & (y < 0)].mean()
    return alpha, -(plus + minus) / 2, (plus - minus) / 2""",
}

NEW_TASKS = ["read_working_sets", "repaired_update", "flat_direction", "nu_smo"]

LESSONS_STEP = """
def step(K, beta, gradient, low, high, pair=None):
    i = np.argmax(np.where(beta < high, gradient, -np.inf))
    j = np.argmin(np.where(beta > low, gradient, np.inf))
    i, j = pair or (i, j)
    violation = gradient[i] - gradient[j]
    if violation > 0:
        eta = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        t = min(violation / eta, high[i] - beta[i], beta[j] - low[j])
        beta[i] += t
        beta[j] -= t
        gradient -= t * (K[i] - K[j])
    return violation
"""

PASTED = {
    # Lesson 7's selection, on the first steps of its own data.
    "read_working_sets": f"""{LESSONS_STEP}
def read_working_sets():
    X, y = svm.datasets.overlapping(8)
    low, high, beta, gradient, pairs = np.minimum(y, 0), np.maximum(y, 0), 0 * y, y.copy(), []
    for _ in range(4):
        pairs.append(np.argmax(np.where(beta < high, gradient, -np.inf)) + 1)
        pairs.append(np.argmin(np.where(beta > low, gradient, np.inf)) + 1)
        step(X @ X.T, beta, gradient, low, high)
    return pairs""",
    # Lesson 7's step on the given pair, beside a right example.
    "repaired_update": f"""{LESSONS_STEP}
def failing_problem():
    return [0, 1, 2], [-1, 1, 1], 0.1

def repaired_update(K, y, alpha, C, i, j):
    beta = y * alpha
    step(K, beta, y - K @ beta, np.minimum(C * y, 0), np.maximum(C * y, 0), (i, j))
    return y * beta""",
    # Lesson 7's Newton step, shifted and clipped.
    "flat_direction": """
def flat_direction(X, y, beta, low, high):
    K, S = X @ X.T, np.flatnonzero((low < beta) & (beta < high))
    matrix = np.block([[K[np.ix_(S, S)], np.ones((len(S), 1))], [np.ones(len(S)), 0]])
    matrix[:-1, :-1] += 1e-9 * np.eye(len(S))
    change = np.linalg.solve(matrix, np.append((y - K @ beta)[S], 0))[:-1]
    bound = np.where(change > 0, high[S], low[S])
    v = np.zeros(len(y))
    v[S] = change
    return v, np.min((bound - beta[S]) / change)""",
    # Lesson 13's solver for two fixed sums, with the two classes as its halves.
    "nu_smo": """
def step(K, beta, G, low, high, half):
    i = np.argmax(np.where(half & (beta < high), G, -np.inf))
    j = np.argmin(np.where(half & (beta > low), G, np.inf))
    G_i, G_j = G[i], G[j]
    if G_i > G_j:
        eta = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        t = min((G_i - G_j) / eta, high[i] - beta[i], beta[j] - low[j])
        beta[i], beta[j] = beta[i] + t, beta[j] - t
        G -= t * (K[i] - K[j])
    return G_i, G_j

def nu_smo(K, y, nu, tol=1e-6):
    n, first = len(y), y > 0
    low, high = np.where(first, 0, -1 / n), np.where(first, 1 / n, 0)
    beta = np.where(first, 1, -1) * nu / n
    G, violation = -K @ beta, np.inf
    while violation > tol:
        pairs = [step(K, beta, G, low, high, half) for half in (first, ~first)]
        violation = max(G_i - G_j for G_i, G_j in pairs)
    upper, lower = np.mean(pairs, axis=1)
    return y * beta, (upper + lower) / 2, (upper - lower) / 2""",
}
