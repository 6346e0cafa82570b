"""The solvers for small and large training sets, against scikit-learn's own and each other."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from anyview.training import Examples, Fold, fit_svm, inner_folds, matrices, scatter, solvers, svm
from anyview.training.discriminants import Emphasis, fit_discriminants

NO_SOURCES = np.empty(0, int)


def blobs(clips, width, classes=3, gap=0.5):
    random = np.random.default_rng(0)
    targets = np.arange(clips) % classes
    features = 5 + random.normal(size=(clips, width))
    features += gap * random.normal(size=(classes, width))[targets]
    folds, takes = inner_folds(targets, None, 0), np.arange(clips)
    examples = Examples([None] * clips, targets, folds, threads=2, seed=0, takes=takes)
    return features.astype(np.float32), examples


def leave_the_scatter_unrounded(monkeypatch):
    """Its rounded copy of the features is its own, so scikit-learn could not be given it."""

    def add_products(rows, threads, onto):
        onto += matrices.gram_matrix(rows, threads)

    monkeypatch.setattr(scatter, "rounded_gram_matrix", add_products)


def test_rounding_the_scatter_hardly_moves_a_score(monkeypatch):
    features, examples = blobs(600, 300, gap=0.2)
    rounded = fit_discriminants(features.copy(), NO_SOURCES, examples, 0.1)
    leave_the_scatter_unrounded(monkeypatch)
    exact = fit_discriminants(features.copy(), NO_SOURCES, examples, 0.1)
    assert 0 < np.abs(rounded.held_out - exact.held_out).mean() < 0.01
    np.testing.assert_allclose(features @ rounded.weights.T + rounded.bias, exact.fitted, atol=0.05)


@pytest.mark.parametrize(("clips", "width"), [(30, 200), (200, 30), (11000, 8)])
def test_discriminants_are_ridge_regression(clips, width, monkeypatch):
    leave_the_scatter_unrounded(monkeypatch)
    features, examples = blobs(clips, width)
    others = np.random.default_rng(1).normal(5, 1, (12, width)).astype(np.float32)
    gains = np.array([[1, 1], [1, 0], [1, 2]], np.float32)
    emphasis = Emphasis([width - 4, 4], gains)
    given = np.r_[others, features]
    found = fit_discriminants(rounded := given.copy(), NO_SOURCES, examples, 0.3, emphasis)
    rounded += given.mean(axis=0, dtype=float)
    np.testing.assert_allclose(rounded, given, atol=0.05)
    others, features = rounded[:12], rounded[12:]
    np.testing.assert_allclose(features @ found.weights.T + found.bias, found.fitted, atol=1e-3)

    def ridge(target, train, test):
        rows = np.r_[others, features] * np.repeat(gains[target], emphasis.sizes).astype(float)
        truth, kept = np.r_[np.zeros(12), examples.targets == target], np.r_[:12, 12 + train]
        rows, variance = rows - rows.mean(axis=0), rows.var(axis=0).sum()
        if clips < width:  # The bias is then the weight of a constant feature.
            rows = np.column_stack([rows, np.full(len(rows), np.sqrt(variance))])
        fitted = Ridge(0.3 * variance, fit_intercept=clips > width).fit(rows[kept], truth[kept])
        return fitted.predict(rows[12 + test])

    everything = np.arange(clips)
    for target in range(3):
        cases = [(found.fitted, everything, everything)]
        cases += [(found.held_out, *fold) for fold in examples.folds]
        if clips < width:
            cases.append((found.left_out, everything[1:], everything[:1]))
            cases.append((found.untrained, *Fold.holding_out(examples.targets == 0)))
        for scores, train, test in cases:
            np.testing.assert_allclose(scores[test, target], ridge(target, train, test), atol=1e-3)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_svm_folded_into_the_discriminants_separates_the_features(classes):
    features, examples = blobs(80, 100, classes, gap=1)
    found = fit_discriminants(features.copy(), NO_SOURCES, examples, shrinkage=0.1)
    weights, bias, held_out = svm.fit_svm_on_discriminants(found, examples, 1, examples.folds)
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
