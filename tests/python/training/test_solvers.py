"""The solvers for small and large training sets, against scikit-learn's own and each other."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from anyview.training import Examples, fit_svm, inner_folds, solvers, svm
from anyview.training.discriminants import fit_discriminants


def blobs(clips, width, classes=3, gap=0.5):
    random = np.random.default_rng(0)
    targets = np.arange(clips) % classes
    features = 5 + random.normal(size=(clips, width))
    features += gap * random.normal(size=(classes, width))[targets]
    examples = Examples([None] * clips, targets, inner_folds(targets, None, 0), threads=2, seed=0)
    return features.astype(np.float32), examples


@pytest.mark.parametrize(("clips", "width"), [(30, 200), (200, 30), (11000, 8)])
def test_discriminants_are_ridge_regression(clips, width):
    features, examples = blobs(clips, width)
    found = fit_discriminants(features.copy(), examples, shrinkage=0.3)
    truth = np.eye(3)[examples.targets]
    ridge = Ridge(0.3 * features.var(axis=0).sum())

    expected = ridge.fit(features.astype(float), truth).predict(features)
    np.testing.assert_allclose(found.fitted, expected, atol=1e-3)
    np.testing.assert_allclose(features @ found.weights.T + found.bias, expected, atol=1e-3)
    for train, test in examples.folds:
        expected = ridge.fit(features[train].astype(float), truth[train]).predict(features[test])
        np.testing.assert_allclose(found.held_out[test], expected, atol=1e-3)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_svm_folded_into_the_discriminants_separates_the_features(classes):
    features, examples = blobs(80, 100, classes, gap=1)
    found = fit_discriminants(features.copy(), examples, shrinkage=0.1)
    weights, bias, held_out = svm.fit_svm_on_discriminants(found, examples, C=1)
    truth = np.eye(classes, dtype=bool)[examples.targets]
    np.testing.assert_array_equal(features @ weights.T + bias > 0, truth)
    np.testing.assert_array_equal(held_out.argmax(axis=1), examples.targets)


def test_few_working_clips_give_the_machines_that_all_would(monkeypatch):
    features, examples = blobs(2000, 40, gap=0.8)
    monkeypatch.setattr(solvers, "MAX_WORKING_CLIPS", 1000)
    monkeypatch.setattr(svm, "solve_stochastically", None)
    weights, bias, held_out = fit_svm(features.copy(), examples, C=10, classes=[1])

    own = examples.targets == 1
    scaled = (features - features.mean(axis=0)) / np.sqrt(features.var(axis=0).sum())

    def margins(train):
        machine = LinearSVC(C=10, dual=False, tol=1e-8, intercept_scaling=100)
        machine.fit(scaled[train], own[train], compute_sample_weight("balanced", own[train]))
        return machine.decision_function(scaled)

    np.testing.assert_allclose(features @ weights[0] + bias, margins(slice(None)), atol=0.02)
    for train, test in examples.folds:
        np.testing.assert_allclose(held_out[test, 0], margins(train)[test], atol=0.02)


@pytest.mark.parametrize("balance", ["sides", "classes"])
def test_the_stochastic_solver_is_as_accurate_as_the_exact_one(balance, monkeypatch):
    features, examples = blobs(600, 30, classes=5, gap=0.4)

    def accuracy():
        held_out = fit_svm(features.copy(), examples, 1, balance=balance).held_out
        return np.mean(held_out.argmax(axis=1) == examples.targets)

    exact = accuracy()
    monkeypatch.setattr(solvers, "MAX_WORKING_CLIPS", 0)
    assert 0.6 < exact < accuracy() + 0.03
