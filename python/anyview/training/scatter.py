"""Ridge regression for more rows than features, in a time that grows in step with the rows."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.blas import sger
from scipy.sparse.linalg import LinearOperator, cg

from anyview._support.arrays import Floats, Indices
from anyview.training.matrices import rounded_gram_matrix

# Held-out errors are found to this share of their size, which mostly takes some 15 steps.
_TOLERANCE, _MOST_STEPS = 2e-4, 100


class _Part(NamedTuple):
    """The rows of one fold, each times the root of its weight."""

    rows: Indices
    roots: Floats
    """Rows x 1."""
    features: Floats
    """Features x rows."""


class Scatter:
    """The features' weighted products with each other. A row in fold -1 is never held out."""

    def __init__(self, features: Floats, weights: Floats, folds: Indices, threads: int) -> None:
        self.parts: dict[int, _Part] = {}
        self.matrix = np.zeros((features.shape[1],) * 2, np.float32)
        for fold in np.unique(folds).tolist():
            rows = np.flatnonzero(folds == fold)
            roots = np.sqrt(weights[rows, None])
            own = np.multiply(features[rows].T, roots.T, order="C")
            rounded_gram_matrix(own, threads, onto=self.matrix)
            self.parts[fold] = _Part(rows, roots, own)
        self.count = float(weights.sum())
        sums = [it.features @ it.roots for it in self.parts.values()]
        self.mean: Floats = np.sum(sums, axis=0) / self.count

    def total(self, gains: Floats) -> float:
        return float(self.matrix.diagonal().astype(float) @ gains**2)

    def ridge(self, gains: Floats, penalty: float) -> "Ridge":
        """With each feature multiplied by its gain."""
        system = sger(-self.count, self.mean, self.mean, a=self.matrix.T)
        system *= gains
        system *= gains[:, None]
        system[np.diag_indices(len(system))] += penalty
        return Ridge(self, gains[:, None], cho_factor(system, True, True, check_finite=False))


class Ridge(NamedTuple):
    scatter: Scatter
    gains: Floats
    factor: tuple[Floats, bool]

    def fit(self, truth: Floats) -> tuple[Floats, Floats, Floats]:
        """The weights and the bias for each column of the truth, and the rows' scores."""
        parts = self.scatter.parts.values()
        sums = [self._sums(it, truth[it.rows] * it.roots) for it in parts]
        weights, bias = self._solve(np.sum(sums, axis=0))
        scores = np.empty_like(truth)
        for rows, roots, features in parts:
            scores[rows] = features.T @ weights / roots + bias
        return weights.T, bias, scores

    def held_out_errors(self, errors: Floats) -> Floats:
        """Each row's errors if its fold had not been trained on, from those of the whole fit.

        A fold's rows draw the fit towards themselves. Conjugate gradients undo that for all the
        folds at once, where a fit for each would need its own factorisation.
        """
        parts = [part for fold, part in self.scatter.parts.items() if fold >= 0]
        roots = np.ones((len(errors), 1), np.float32)
        for part in parts:
            roots[part.rows] = part.roots

        def less_own_pull(flat: Floats) -> Floats:
            rest = flat.reshape(errors.shape).copy()
            weights, bias = self._solve(np.hstack([self._sums(it, rest[it.rows]) for it in parts]))
            each = np.hsplit(weights, len(parts)), np.hsplit(bias, len(parts))
            for part, own_weights, own_bias in zip(parts, *each, strict=True):
                rest[part.rows] -= part.features.T @ own_weights + part.roots * own_bias
            return rest.ravel()

        system = LinearOperator((errors.size,) * 2, less_own_pull, dtype=np.float32)
        found, _ = cg(system, (errors * roots).ravel(), rtol=_TOLERANCE, maxiter=_MOST_STEPS)
        return np.asarray(found.reshape(errors.shape) / roots, np.float32)

    @staticmethod
    def _sums(part: _Part, targets: Floats) -> Floats:
        """The targets' products with each feature, and last with a constant."""
        return np.vstack([part.features @ targets, part.roots.T @ targets])

    def _solve(self, sums: Floats) -> tuple[Floats, Floats]:
        mean, count = self.scatter.mean, self.scatter.count
        sides = self.gains * (sums[:-1] - mean * sums[-1])
        weights = self.gains * cho_solve(self.factor, sides, check_finite=False)
        return weights, sums[-1] / count - mean[:, 0] @ weights
