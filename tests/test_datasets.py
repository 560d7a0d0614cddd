"""The generators and the bundled data."""

import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets, theory
from svmlearn.errors import InputError
from tests.problems import each

CURVED = [datasets.moons, datasets.rings, datasets.xor]
PLANAR = [datasets.separable, datasets.overlapping, datasets.imbalanced, *CURVED]


@each("generator", [*PLANAR, datasets.noisy_line, datasets.noisy_wave])
def test_the_seed_fixes_the_sample(generator):
    first, again, other = (np.column_stack(generator(31, seed=seed)) for seed in (1, 1, 2))
    assert first.shape == (31, 3 if generator in PLANAR else 2)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@each("seed", range(5))
def test_separable_data_have_the_promised_gap(seed):
    assert 0.3 <= svm.hard_margin(*datasets.separable(200, gap=0.3, seed=seed)).margin < 0.5


@each("generator", CURVED)
def test_curved_data_need_a_kernel(generator):
    X, y = generator(noise=0.05)
    assert not theory.is_separable(X, y)
    assert theory.is_separable(X, y, kernel=svm.Polynomial(3))


def test_imbalanced_data_have_the_requested_share():
    assert (datasets.imbalanced(50, share=0.1)[1] > 0).sum() == 5
    with pytest.raises(InputError, match="leaves one class empty"):
        datasets.imbalanced(10, share=0.01)


def test_the_regression_functions():
    x = np.pi + np.array([0, np.pi / 5])
    assert datasets.line(x) == pytest.approx([1, 1 + 0.03 * np.pi])
    assert datasets.wave(x) == pytest.approx([1.5, 1 - np.exp(-(np.pi**2) / 50) / 2])
    X, y = datasets.noisy_wave(5000)
    assert np.std(y - datasets.wave(X[:, 0])) == pytest.approx(0.045, rel=0.05)


def test_the_heart_data_are_the_297_complete_patients():
    X, y, features = datasets.heart()
    assert (X.shape, (y == 1).sum(), (y == -1).sum()) == ((297, 18), 137, 160)
    first = dict(zip(features, X[0], strict=True))
    assert [first[name] for name in ("age", "cholesterol", "thallium=fixed")] == [63, 233, 1]


def test_standardising_leaves_a_constant_column_at_zero():
    X = datasets.standardise([[1, 0.7], [2, 0.7], [6, 0.7]])
    assert (*X.mean(axis=0), *X.std(axis=0)) == pytest.approx((0, 0, 1, 0))


def test_the_splice_junctions_are_as_their_note_says():
    sequences, classes = datasets.splice()
    assert (len(sequences), len(set(sequences)), {*map(len, sequences)}) == (3190, 3005, {60})
    assert [(classes == name).sum() for name in ("EI", "IE", "N")] == [767, 768, 1655]
    assert np.mean([sequence[30:32] == "GT" for sequence in sequences[classes == "EI"]]) > 0.95
