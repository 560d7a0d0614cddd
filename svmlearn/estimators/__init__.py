"""The models under scikit-learn's names and scaling, and what is built on them."""

from svmlearn.estimators.calibration import PlattScaling
from svmlearn.estimators.certification import certify
from svmlearn.estimators.classifiers import SVC, NuSVC
from svmlearn.estimators.novelty import OneClassSVM
from svmlearn.estimators.regressors import SVR, NuSVR
from svmlearn.estimators.strategies import MultiClassSVC

__all__ = [
    "SVC",
    "SVR",
    "MultiClassSVC",
    "NuSVC",
    "NuSVR",
    "OneClassSVM",
    "PlattScaling",
    "certify",
]
