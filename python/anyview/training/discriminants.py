"""Regularised linear discriminants: whitening that keeps only what separates the classes.

Regressing the classes' indicators on the features spans the same directions as Fisher's analysis
with a shrunk within-class covariance, and has a closed form.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.blas import sger, ssyrk

from anyview._support.arrays import Floats, Indices
from anyview.training.examples import Examples
from anyview.training.threads import blas_threads, gram_matrix, products

# Past this many clips the factorisations are worth BLAS's own threads, and their rounding.
_MAX_SERIAL_CLIPS = 4000
_CHUNK_CLIPS = 2048


class Discriminants(NamedTuple):
    """A linear score for each class, near one on its clips and near zero on the others."""

    weights: Floats
    """Classes x features."""
    bias: Floats
    fitted: Floats
    """Clips x classes."""
    held_out: Floats
    """The same from the fold that did not train on the clip; zero if there are no folds."""

    @classmethod
    def zeros(cls, classes: int, features: int, clips: int) -> Self:
        shapes = [(classes, features), (classes,), (clips, classes), (clips, classes)]
        return cls(*(np.zeros(shape, np.float32) for shape in shapes))


def fit_discriminants(features: Floats, examples: Examples, shrinkage: float) -> Discriminants:
    """`shrinkage` is a share of the features' total variance. `features` is centred in place."""
    mean = features.mean(axis=0, dtype=np.float64).astype(np.float32)
    features -= mean
    factorising = blas_threads(1 if len(features) <= _MAX_SERIAL_CLIPS else examples.threads)
    if len(features) <= features.shape[1]:
        gram = gram_matrix(features, examples.threads)
        with factorising:
            held_out = held_out_scores(gram, examples, shrinkage)
            coefficients, bias = _solve_dual(gram, examples, np.arange(len(gram)), shrinkage)
            weights = coefficients.T @ features
    else:
        with factorising:
            weights, bias, held_out = _solve_primal(features, examples, shrinkage)
    fitted = products(features, weights, examples.threads) + bias
    return Discriminants(weights, bias - weights @ mean, fitted, held_out)


def held_out_scores(gram: Floats, examples: Examples, shrinkage: float) -> Floats:
    """`Discriminants.held_out` alone, from the products of the clips' centred features."""
    held_out = np.zeros((len(gram), examples.class_count), np.float32)
    for train, test in examples.folds:
        coefficients, bias = _solve_dual(gram, examples, train, shrinkage)
        held_out[test] = gram[test].take(train, axis=1) @ coefficients + bias
    return held_out


def _penalty(system: Floats, clips: int, shrinkage: float) -> float:
    total = max(float(system.trace(dtype=np.float64)), 1e-6)
    # Single precision cannot hold a penalty that is much smaller than the entries.
    return total * max(shrinkage / clips, 1e-6)


def _truth(examples: Examples) -> Floats:
    return np.eye(examples.class_count, dtype=np.float32)[examples.targets]


def _solve(system: Floats, sides: Floats) -> Floats:
    """Overwrites the upper triangle of `system`, and reads no more."""
    factor = cho_factor(system, overwrite_a=True, check_finite=False)
    solution: Floats = cho_solve(factor, sides, check_finite=False)
    return solution


def _solve_dual(
    gram: Floats, examples: Examples, train: Indices, shrinkage: float
) -> tuple[Floats, Floats]:
    """The coefficients of the `train` clips, clips x classes, and the biases."""
    system = gram[train].take(train, axis=1)
    system[np.diag_indices(len(train))] += _penalty(gram, len(gram), shrinkage)
    # The last column finds the biases, which go unpenalised.
    ones = np.ones(len(train), np.float32)
    solved = _solve(system.T, np.column_stack([_truth(examples)[train], ones]))
    bias = solved[:, :-1].sum(axis=0) / solved[:, -1].sum()
    return solved[:, :-1] - solved[:, -1:] * bias, bias


def _solve_primal(
    features: Floats, examples: Examples, shrinkage: float
) -> tuple[Floats, Floats, Floats]:
    """The weights, the biases and the held-out scores, where clips outnumber features."""
    truth = _truth(examples)
    scatter = ssyrk(1.0, features.T)
    scatter[np.diag_indices(len(scatter))] += _penalty(scatter, len(features), shrinkage)

    def solve_without(test: Indices) -> tuple[Floats, Floats]:
        kept = np.ones(len(truth), np.float32)
        kept[test] = 0
        count = len(truth) - len(test)
        mean, shares = kept @ features / count, kept @ truth / count
        system = sger(-count, mean, mean, a=scatter)
        for first in range(0, len(test), _CHUNK_CLIPS):
            rows = features[test[first : first + _CHUNK_CLIPS]]
            system = ssyrk(-1.0, rows.T, 1.0, system, overwrite_c=True)
        weights = _solve(system, features.T @ ((truth - shares) * kept[:, None])).T
        return weights, shares - weights @ mean

    held_out = np.zeros_like(truth)
    for _, test in examples.folds:
        weights, bias = solve_without(test)
        held_out[test] = features[test] @ weights.T + bias
    return *solve_without(np.empty(0, np.intp)), held_out
