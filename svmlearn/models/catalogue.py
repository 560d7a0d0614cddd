"""The table of formulations. A new one needs a file beside this one and a row here."""

from collections.abc import Callable

from svmlearn.models.budget_svm import BudgetSVM, budget_svm
from svmlearn.models.c_svm import CSVM, c_svm
from svmlearn.models.epsilon_svr import EpsilonSVR, epsilon_svr
from svmlearn.models.hard_margin import HardMargin, hard_margin
from svmlearn.models.multiclass_svm import MulticlassSVM, multiclass_svm
from svmlearn.models.nu_svm import NuSVM, nu_svm
from svmlearn.models.nu_svr import NuSVR, nu_svr
from svmlearn.models.one_class import OneClass, one_class
from svmlearn.models.potential_svm import PotentialSVM, potential_svm
from svmlearn.models.problem import Problem
from svmlearn.models.ranking_svm import RankingSVM, ranking_svm
from svmlearn.models.solution import KernelSolution

MODELS: dict[Callable[..., KernelSolution], type[Problem]] = {
    hard_margin: HardMargin,
    c_svm: CSVM,
    nu_svm: NuSVM,
    epsilon_svr: EpsilonSVR,
    nu_svr: NuSVR,
    one_class: OneClass,
    budget_svm: BudgetSVM,
    multiclass_svm: MulticlassSVM,
    ranking_svm: RankingSVM,
    potential_svm: PotentialSVM,
}
