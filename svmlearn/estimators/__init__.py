"""The models under scikit-learn's names and scaling, and what is built on them."""

from svmlearn.estimators.certification import certify
from svmlearn.estimators.classifiers import SVC, NuSVC
from svmlearn.estimators.novelty import OneClassSVM
from svmlearn.estimators.regressors import SVR, NuSVR

__all__ = ["SVC", "SVR", "NuSVC", "NuSVR", "OneClassSVM", "certify"]
