"""Support vector machines as the lessons derive them. Read the files in this order.

1. `problem`       what a formulation is, and the names that every later file uses
2. `offsets`       b, ρ and ε from w
3. `smo`           the textbook SMO, and the one problem that it solves
4. `c_svm`, `hard_margin`, `nu_svm`, `epsilon_svr`, `nu_svr`      the five formulations
5. `routes`        solving a problem by its primal, its dual or SMO
6. `kernels`       the kernels' plain formulas
7. `certificate`   judging any answer by the KKT conditions

Checking input, scaling, retries and speed are added around this folder. From outside it takes only
plumbing: names for arrays and errors, printed tables, a loop over chunks, and `cp`, which is cvxpy.
"""

from svmlearn.reference.c_svm import C_SVM
from svmlearn.reference.epsilon_svr import EPSILON_SVR
from svmlearn.reference.hard_margin import HARD_MARGIN
from svmlearn.reference.nu_svm import NU_SVM
from svmlearn.reference.nu_svr import NU_SVR
from svmlearn.reference.offsets import best_b
from svmlearn.reference.problem import Regression
from svmlearn.reference.smo import BoxQP

__all__ = [
    "C_SVM",
    "EPSILON_SVR",
    "HARD_MARGIN",
    "NU_SVM",
    "NU_SVR",
    "BoxQP",
    "Regression",
    "best_b",
]
