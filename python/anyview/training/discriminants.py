"""Regularised linear discriminants: whitening that keeps only what separates the classes.

Regressing the classes' indicators on the features spans the same directions as Fisher's analysis
with a shrunk within-class covariance, and has a closed form.
"""

from collections.abc import Callable
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.blas import sger, ssyrk
from threadpoolctl import threadpool_limits

from anyview.arrays import Floats, Indices
from anyview.training.examples import Examples

# Up to this many clips one thread is quick enough, and rounds the same way whatever n_jobs is.
_MAX_SERIAL_CLIPS = 2000
_CHUNK_CLIPS = 2048

_Solver: TypeAlias = Callable[[Indices], tuple[Floats, Floats]]
"""The weights, classes x features, and the biases that are learned without the given clips."""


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
    variance = float(np.einsum("ij,ij->i", features, features).mean(dtype=np.float64))
    truth = np.eye(examples.class_count, dtype=np.float32)[examples.targets]
    clips, width = features.shape
    with threadpool_limits(1 if clips <= _MAX_SERIAL_CLIPS else examples.threads, "blas"):
        prepare = _dual_solver if clips <= width else _primal_solver
        solve_without = prepare(features, truth, shrinkage * max(variance, 1e-6))
        held_out = np.zeros_like(truth)
        for _, test in examples.folds:
            weights, bias = solve_without(test)
            held_out[test] = features[test] @ weights.T + bias
        weights, bias = solve_without(np.empty(0, np.intp))
        return Discriminants(weights, bias - weights @ mean, features @ weights.T + bias, held_out)


def _dual_solver(features: Floats, truth: Floats, penalty: float) -> _Solver:
    gram = features @ features.T

    def solve_without(test: Indices) -> tuple[Floats, Floats]:
        train = np.delete(np.arange(len(gram)), test)
        system = gram[np.ix_(train, train)].astype(np.float64)
        system[np.diag_indices(len(train))] += penalty
        # The last column finds the biases, which go unpenalised.
        sides = np.column_stack([truth[train], np.ones(len(train))])
        solved = cho_solve(cho_factor(system.T, overwrite_a=True), sides, check_finite=False)
        bias = solved[:, :-1].sum(axis=0) / solved[:, -1].sum()
        coefficients = np.zeros_like(truth)
        coefficients[train] = solved[:, :-1] - solved[:, -1:] * bias
        return coefficients.T @ features, bias.astype(np.float32)

    return solve_without


def _primal_solver(features: Floats, truth: Floats, penalty: float) -> _Solver:
    scatter = ssyrk(1.0, features.T)
    # Single precision cannot hold a penalty that is much smaller than the scatter.
    scatter[np.diag_indices(len(scatter))] += max(penalty, 1e-7 * float(scatter.trace()))

    def solve_without(test: Indices) -> tuple[Floats, Floats]:
        kept = np.ones(len(truth), np.float32)
        kept[test] = 0
        count = len(truth) - len(test)
        mean, shares = kept @ features / count, kept @ truth / count
        system = sger(-count, mean, mean, a=scatter)
        for first in range(0, len(test), _CHUNK_CLIPS):
            rows = features[test[first : first + _CHUNK_CLIPS]]
            system = ssyrk(-1.0, rows.T, 1.0, system, overwrite_c=True)
        sides = ((truth - shares) * kept[:, None]).T @ features
        factor = cho_factor(system, overwrite_a=True, check_finite=False)
        weights = cho_solve(factor, sides.T, check_finite=False).T
        return weights, shares - weights @ mean

    return solve_without
