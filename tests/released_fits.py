"""One fit of every kind that the first release could pickle, and what each said about itself.

`python -m tests.released_fits FILE`, run with that release, wrote `tests/cases/pickles_v1.gz`.
"""

import gzip
import pickle
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

import svmlearn as svm

rng = np.random.default_rng(0)
X = rng.normal(size=(14, 2)) + 3
SIDES = np.where(X[:, 0] > 3, "yes", "no")
NOISY = np.where(np.arange(14) < 2, SIDES[::-1], SIDES)
THREE, TARGETS = np.arange(14) % 3, np.sin(X[:, 0]) + X[:, 1]
WEIGHTS = np.resize([1, 2, 0, 1, 1], 14)
WIDE = csr_array((X.ravel(), np.tile([0, 7], 14), np.arange(0, 29, 2)), shape=(14, 400_000))
WORDS = ["".join(word) for word in rng.choice(list("ACGT"), (14, 9))]
RBF = svm.RBF(gamma=0.7)
ATTRIBUTES = (
    "objective method b b_interval w dual_coef alpha alpha_plus alpha_minus rho epsilon margin C "
    "slack support free bounded pairs classes boundary_width "
    "classes_ coef_ intercept_ support_ n_support_ n_iter_ offset_"
)


def stored(model):
    with tempfile.TemporaryDirectory() as folder:
        svm.save_model(model, Path(folder, "model"))
        return svm.load_model(Path(folder, "model"))


def by_method(method):
    for name, kernel in (("linear", svm.Linear()), ("rbf", RBF)):
        given = {"kernel": kernel, "method": method}
        weighted = given | {"sample_weight": WEIGHTS}
        fits = [
            svm.hard_margin(X, SIDES, **given),
            svm.c_svm(X, NOISY, C=3, **weighted),
            svm.nu_svm(X, NOISY, nu=0.5, **given),
            svm.epsilon_svr(X, TARGETS, C=2, **weighted),
            svm.nu_svr(X, TARGETS, C=30, nu=0.4, **given),
            svm.one_class(X, nu=0.3, **given),
        ]
        if method != "smo":
            fits += [
                svm.budget_svm(X, SIDES, 2, **given),
                svm.multiclass_svm(X, THREE, **weighted),
                svm.ranking_svm(X, THREE, **given),
            ]
        yield from ((f"{str(fit).partition('(')[0]} {name} {method}", fit, X) for fit in fits)


def everything():
    """A name, a fitted model, and samples that it can be asked about."""
    for method in ("smo", "primal", "dual"):
        yield from by_method(method)
    yield "potential_svm", svm.potential_svm(X, TARGETS, 2, 0.1), X
    yield "feature selection", svm.potential_svm(X, SIDES, np.inf, 0.1, method="primal"), X
    yield "b in an interval", svm.c_svm(X[:4], [0, 1, 0, 1], C=0.01), X
    yield "polynomial", svm.c_svm(X, NOISY, kernel=svm.Polynomial(2, 0.5)), X
    yield "sigmoid", svm.c_svm(X, NOISY, kernel=svm.Sigmoid(0.1, -1)), X
    yield "precomputed", svm.c_svm(RBF(X, X), NOISY, kernel=svm.Precomputed()), RBF(X, X)
    yield "combined", svm.c_svm(X, NOISY, kernel=(2 * RBF + 1) * svm.Linear().compose(np.sin)), X
    yield "function", svm.c_svm(X, NOISY, kernel=np.inner), X
    yield "strings", svm.c_svm(WORDS, NOISY, kernel=svm.Spectrum(2) + svm.Mismatch(3, 1)), WORDS
    yield "sparse linear", svm.c_svm(WIDE, NOISY), WIDE
    yield "sparse rbf", svm.epsilon_svr(WIDE, TARGETS, kernel=RBF), WIDE
    for kernel in ("linear", "rbf"):
        yield f"SVC {kernel}", svm.SVC(kernel=kernel).fit(X, THREE), X
        yield f"NuSVC {kernel}", svm.NuSVC(nu=0.5, kernel=kernel).fit(X, NOISY), X
        yield f"SVR {kernel}", svm.SVR(kernel=kernel).fit(X, TARGETS), X
        yield f"NuSVR {kernel}", svm.NuSVR(kernel=kernel).fit(X, TARGETS), X
        yield f"OneClassSVM {kernel}", svm.OneClassSVM(kernel=kernel).fit(X), X
    yield "SVC hard", svm.SVC(C=np.inf, kernel=RBF).fit(X, SIDES), X
    yield "SVC sparse", svm.SVC().fit(csr_array(X), NOISY), X
    yield "SVC precomputed", svm.SVC(kernel="precomputed").fit(RBF(X, X), THREE), RBF(X, X)
    yield "PlattScaling", svm.PlattScaling(svm.SVC(), cv=2).fit(X, NOISY), X
    for strategy in ("one-vs-rest", "pairwise", "weighted", "joint"):
        yield f"MultiClassSVC {strategy}", svm.MultiClassSVC(strategy=strategy).fit(X, THREE), X
    yield "stored", stored(svm.SVC().fit(X, THREE)), X


def described(model, samples):
    """Everything public that a model says, as plain lists."""
    said = {name: getattr(model, name) for name in ATTRIBUTES.split() if hasattr(model, name)}
    for name in ("predict", "decision_function", "predict_proba"):
        if hasattr(model, name):
            said[name] = getattr(model, name)(samples)
    if hasattr(model, "certificate"):
        proof = model.certificate()
        said |= {"ok": proof.ok, "primal": proof.primal, "residuals": list(proof.residuals)}
        said["title"] = proof.title
    return {name: np.asarray(value).tolist() for name, value in said.items()}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    # Each is pickled after use, so that whatever it caches is in the file too.
    made = {
        name: (described(model, samples), pickle.dumps((model, samples)))
        for name, model, samples in everything()
    }
    Path(sys.argv[1]).write_bytes(gzip.compress(pickle.dumps(made), mtime=0))
