"""The compiled loops of the rough stage. As in `pairs.py`, none returns an array to Python."""

import numpy as np

from svmlearn.arrays import Indices, Mask, Singles, Vector
from svmlearn.compiling import compiled

F = np.float32
BARRED = F(1e30)
PLACES = 2**14  # a variable's place replaces the last bits of its merit, so one maximum gives both
LEAST = np.int32(-(2**31))
FLATTEST = F(1e-6)  # a smaller curvature is round-off


@compiled(fastmath={"nnan", "nsz"})
def survey(
    gradient: Vector, beta: Vector, low: Vector, high: Vector, group: Indices, active: Mask
) -> tuple[float, int]:
    """The worst violation and the number of free variables. `active` marks those in a bad pair."""
    worst, free = 0.0, 0
    active[:] = False
    for g in range(group.max() + 1):
        top, bottom = -np.inf, np.inf
        for k in range(len(beta)):
            mine, value = group[k] == g, gradient[k]
            top = max(top, value - (0.0 if mine & (beta[k] < high[k]) else np.inf))
            bottom = min(bottom, value + (0.0 if mine & (beta[k] > low[k]) else np.inf))
        for k in range(len(beta)):
            rises = (group[k] == g) & (beta[k] < high[k]) & (gradient[k] >= bottom)
            falls = (group[k] == g) & (beta[k] > low[k]) & (gradient[k] <= top)
            active[k] |= rises | falls
            free += rises & falls
        worst = max(worst, top - bottom)
    return worst, free


@compiled()
def find_champions(
    gradient: Vector,
    beta: Vector,
    low: Vector,
    high: Vector,
    group: Indices,
    taken: Mask,
    champions: Indices,
) -> None:
    """Deal the variables into hands. Find each hand's most eager to rise and to fall, by group.

    That needs no sorting, and gives a more varied block than the worst violators overall do.
    """
    hands = champions.shape[2]
    for g in range(len(champions)):
        risers, fallers = champions[g, 0], champions[g, 1]
        top, bottom = np.full(hands, -np.inf), np.full(hands, np.inf)
        for first in range(0, len(beta), hands):
            for hand in range(min(hands, len(beta) - first)):
                k = np.uintp(first + hand)
                able, value = (group[k] == g) & ~taken[k], gradient[k]
                if able & (beta[k] < high[k]) & (value > top[hand]):
                    top[hand], risers[hand] = value, k
                if able & (beta[k] > low[k]) & (value < bottom[hand]):
                    bottom[hand], fallers[hand] = value, k


@compiled(fastmath={"contract"})
def subtract_rows(K: Singles, change: Vector, gradient: Vector) -> None:
    for i in range(len(change)):
        weight, row = change[i], K[i]
        if weight != 0:
            for k in range(len(gradient)):
                gradient[k] -= weight * row[k]


@compiled()
def gather(K: Singles, rows: Indices, part: Singles) -> None:
    """Fill the upper triangle of `part` with K at these rows and columns."""
    for i in range(len(rows)):
        source, columns, target = K[rows[i]], rows[i:], part[i, i:]
        for k in range(len(columns)):
            target[k] = source[np.uintp(columns[k])]


@compiled(error_model="numpy", fastmath={"contract", "arcp", "afn"})
def pair_steps(
    K: Singles,
    gradient: Vector,
    beta: Vector,
    low: Vector,
    high: Vector,
    group: Indices,
    tolerance: float,
    steps: int,
) -> int:
    """Move β in place, and count the steps: under `steps` once all pairs are within `tolerance`."""
    n, groups = len(beta), group.max() + 1
    to_rise, to_fall = np.full((groups, n), BARRED), np.full((groups, n), BARRED)
    # A gradient near zero keeps most digits, so each is measured from its group's level.
    level, excess = np.zeros(groups), np.empty(n, F)
    for g in range(groups):
        level[g] = -np.inf
        for k in range(n):
            if group[k] == g and beta[k] < high[k]:
                level[g] = max(level[g], gradient[k])

    def set_handicaps(k: int) -> None:
        to_rise[group[k], k] = 0 if beta[k] < high[k] else BARRED
        to_fall[group[k], k] = 0 if beta[k] > low[k] else BARRED

    for k in range(n):
        excess[k] = min(max((gradient[k] - level[group[k]]) / tolerance, -1e12), 1e12)
        set_handicaps(k)

    satisfied, moved, K_i, K_j, centre = 0, F(0), K[0], K[0], np.zeros(groups, F)
    for turn in range(steps):
        g, best = turn % groups, LEAST
        rise, fall, zero = to_rise[g], to_fall[g], centre[g]
        for k in range(n):
            excess[k] = updated = excess[k] - moved * (K_i[k] - K_j[k])
            best = np.int32(max(best, _ranked(updated - zero - rise[k], k)))
        i = int(best % PLACES)
        strongest, K_i, best = excess[i] - rise[i], K[i], LEAST
        for k in range(n):
            lead = strongest - excess[k] - fall[k]
            gain = (lead * lead if lead > F(1) else F(0)) / max(F(1) - K_i[k], FLATTEST)
            best = np.int32(max(best, _ranked(abs(gain), k)))
        j, moved, centre[g] = int(best % PLACES), F(0), excess[i]
        satisfied = satisfied + 1 if best < PLACES else 0
        if satisfied == groups:
            return turn
        if satisfied:
            continue

        room_i, room_j, K_j = high[i] - beta[i], beta[j] - low[j], K[j]
        curvature = max(np.float64(K_i[i]) + K_j[j] - K_i[j] - K_j[i], FLATTEST)
        step = min(tolerance * (excess[i] - excess[j]) / curvature, room_i, room_j)
        beta[i] = high[i] if step == room_i else beta[i] + step
        beta[j] = low[j] if step == room_j else beta[j] - step
        moved = F(step / tolerance)
        set_handicaps(i)
        set_handicaps(j)
    return steps


@compiled(inline="always")
def _ranked(merit: F, place: int) -> np.int32:
    """An integer that sorts as the merit does, to three digits, and ends in the place."""
    bits = F(merit).view(np.int32)
    ordered = np.int32(bits if bits >= 0 else np.int32(~bits | LEAST))
    return np.int32(np.int32(ordered & -PLACES) | np.int32(place))
