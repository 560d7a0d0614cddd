"""The true optimum of a small problem, by an active-set method in 300-digit decimals.

It shares nothing with svmlearn, which it judges.
"""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

DIGITS = 300
RIDGE = Decimal("1e-140")  # relative to K's smallest diagonal entry; makes every face definite
NOTHING = Decimal("1e-110")  # a relative size that only the ridge can cause
ROUGH = Context(prec=60)  # for exp, which is slow

exact = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])


@dataclass
class Optimum:
    """Constraint j is `sign f[row] >= target + edge`, with its multiplier in [0, cap]."""

    objective: float
    scores: np.ndarray  # w·Φ(x_i), less a constant
    row: np.ndarray
    sign: np.ndarray
    pushing: np.ndarray  # α > 0
    below_cap: np.ndarray
    unit: float  # of f: 1, ρ, or half the range of y
    difficulty: float  # by how much round-off is magnified in f or in the objective


def gram(X, kernel):
    name, *parameters = kernel
    X, parameters = exact(X), [Decimal(value) for value in parameters]
    if name == "rbf":
        distances = ((X[:, None] - X) ** 2).sum(axis=2)
        return np.vectorize(lambda d: ROUGH.exp(-min(parameters[0] * d, 400)))(distances)
    if name == "linear":  # A shift changes only b, and is no reason for a problem to be hard.
        X = X - np.sort(X, axis=0)[len(X) // 2]
        return X @ X.T
    degree, gamma, coef0 = parameters
    return (gamma * (X @ X.T) + coef0) ** int(degree)


def linear_solve(A, b):
    M = np.column_stack([A, b])
    for k in range(len(M)):
        pivot = k + np.argmax(abs(M[k:, k]))
        M[[k, pivot]] = M[[pivot, k]]
        M[k] /= M[k, k]
        others = np.arange(len(M)) != k
        M[others, k:] -= np.outer(M[others, k], M[k, k:])
    return M[:, -1]


def minimise(Q, gain, cap, E, alpha):
    """½αᵀQα − gainᵀα over 0 ≤ α ≤ cap with Eα fixed, from a feasible α. Also E's multipliers."""
    diagonal = [value for value in np.diag(Q) if value > 0] or [Decimal(1)]
    Q = Q + np.diag([RIDGE * min(diagonal)] * len(Q))
    free = (alpha > 0) & (alpha < cap)
    for members in E != 0:
        free[members.argmax()] |= not (free & members).any()
    for _ in range(2000):
        F, gradient = np.flatnonzero(free), Q @ alpha - gain
        system = np.block([[Q[np.ix_(F, F)], E[:, F].T], [E[:, F], exact(np.zeros((len(E),) * 2))]])
        step, levels = np.split(linear_solve(system, np.r_[-gradient[F], 0 * E[:, 0]]), [len(F)])
        step[abs(step) < cap[F] * NOTHING**2] = Decimal(0)
        room = [
            ((cap[j] if d > 0 else 0) - alpha[j]) / d if d else 2
            for j, d in zip(F, step, strict=True)
        ]
        blocker = np.argmin(room)
        alpha[F] += min(room[blocker], 1) * step
        if room[blocker] < 1:
            alpha[F[blocker]] = cap[F[blocker]] if step[blocker] > 0 else Decimal(0)
            free[F[blocker]] = False
            continue
        reduced = Q @ alpha - gain + levels @ E
        size = abs(Q) @ alpha + abs(gain) + min(diagonal) * alpha.max()
        wrong_way = ~free & (np.where(alpha > 0, reduced, -reduced) > size * NOTHING)
        if not wrong_way.any():
            return alpha, levels
        free[wrong_way.argmax()] = True  # Bland's rule
    raise AssertionError("The oracle is cycling.")


def optimum(model, X, y, s, kernel, C=None, nu=None, epsilon=0):
    """The model's optimum on rows of positive weight, or None if it gives no classifier."""
    with localcontext(prec=DIGITS):
        return _optimum(model, gram(X, kernel), y, exact(s), C, nu, Decimal(epsilon))


def _optimum(model, K, y, s, C, nu, epsilon):
    regression, n = model.endswith("svr"), len(y)
    row = np.tile(np.arange(n), 1 + regression)
    sign = exact(np.repeat([1, -1], n) if regression else y)
    cap = s[row] * Decimal(C or 1) / (s.sum() if nu else 1)
    gain = sign * exact(y)[row] - epsilon if regression else abs(sign) * (model == "c_svm")
    alpha, E = 0 * cap, sign[None]
    if nu or model == "hard_margin":
        E = exact([sign > 0, sign < 0])
        mass = Decimal(C or 1) * Decimal(min(nu, 1) if regression else nu) / 2 if nu else Decimal(1)
        if mass > min(E @ cap) * Decimal(1 + 1e-14):
            return None
        mass = min(mass, *(E @ cap))
        for members in E:
            alpha += members * np.clip(mass - np.cumsum(members * cap) + cap, 0, cap)
    Q = np.outer(sign, sign) * K[np.ix_(row, row)]
    alpha, levels = minimise(Q, gain, cap, E, alpha)

    norm2, unit = alpha @ Q @ alpha, Decimal(np.ptp(y) / 2 or abs(y[0]) or 1) if regression else 1
    # A ν that is meant to fill whole boxes misses them by float64's rounding.
    objective, crumb = gain @ alpha - norm2 / 2, alpha.sum() * Decimal("1e-14" if nu else 0)
    pushing = alpha > crumb + cap * NOTHING
    below_cap = (alpha < cap * (1 - NOTHING) - crumb) | (model == "hard_margin")
    distance = abs(Q @ alpha - gain + levels @ E)
    if model in ("hard_margin", "nu_svm"):
        if norm2 <= NOTHING * K.max() * alpha.max() ** 2:
            return None
        unit = -levels.sum() / 2
    coef = np.array([(sign * alpha)[row == i].sum() for i in range(n)])
    error = (abs(K) @ abs(coef) + regression * abs(exact(y)))[row]
    difficulty = max(error / np.maximum(distance, unit))
    if objective:
        difficulty = max(difficulty, abs(coef) @ error[:n] / abs(objective))
    if model == "hard_margin":
        objective, coef, unit = 2 / norm2, 2 * coef / norm2, 1
    scores = (K @ coef - np.sort(K @ coef)[n // 2]).astype(float)
    sign = sign.astype(float)
    return Optimum(
        float(objective), scores, row, sign, pushing, below_cap, float(unit), float(difficulty)
    )
