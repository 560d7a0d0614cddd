"""The offsets of a joint multi-class model from its w alone, as `offsets.py` finds a single b."""

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.lazy import optimize
from svmlearn.reference.offsets import Offsets
from svmlearn.reference.problem import Problem

AT_BOUND = 1e-9  # of a multiplier's box; the simplex method leaves only round-off


def class_offsets(problem: Problem, scores: Matrix) -> Offsets:
    """The least and greatest optimal value of each b_m, when they add up to zero.

    With w fixed the dual is a linear programme, which says on which side of each kink b must stay.
    """
    own, surplus, cap = problem.y, problem.surplus(scores, 2), problem.cap()
    count = own.shape[1]
    row, rival = np.nonzero(cap.reshape(own.shape))
    winner, surplus, cap = own.argmax(axis=1)[row], surplus[cap > 0], cap[cap > 0]
    balance, cap = (np.eye(count)[winner] - np.eye(count)[rival]).T, cap / cap.max()
    box = np.column_stack([0 * cap, cap])
    exact = {"dual_feasibility_tolerance": 1e-10, "primal_feasibility_tolerance": 1e-10}
    share = optimize.linprog(surplus, None, None, balance, [0] * count, box, options=exact).x / cap

    most = np.where(np.eye(count), 0, np.inf)  # of b_m − b_k
    holds, binds = share < 1 - AT_BOUND, share > AT_BOUND
    np.minimum.at(most, (rival[holds], winner[holds]), surplus[holds])
    np.minimum.at(most, (winner[binds], rival[binds]), -surplus[binds])
    for via in range(count):
        most = np.minimum(most, most[:, via, None] + most[via])
    low, high = -most.mean(axis=0), most.mean(axis=1)
    return Offsets((low + high) / 2, 2.0, (low, high))
