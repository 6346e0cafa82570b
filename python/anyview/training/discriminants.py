"""Ridge regression of each class against the other classes and the counterexamples.

It whitens the features by what all those rows have in common, so what is particular to an action
stands out. It has a closed form, and so has the score of a clip that is held out.
"""

from collections.abc import Sequence
from functools import reduce
from operator import iadd
from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.lapack import spotri

from anyview._support.arrays import Floats, Indices
from anyview.training.examples import Examples
from anyview.training.matrices import centre, rounded_gram_matrix
from anyview.training.scatter import Scatter
from anyview.training.threads import blas_threads

# Past this many rows the factorisations are worth BLAS's own threads, and their rounding.
_MAX_SERIAL_ROWS = 4000
# A counterexample made from a clip may be the action after all, so it is fitted more loosely.
_SLACK = 6


class Emphasis(NamedTuple):
    """Cuts the features into blocks, and says how much each class heeds each."""

    sizes: Sequence[int]
    gains: Floats
    """Classes x blocks."""

    @property
    def columns(self) -> Floats:
        """Classes x features."""
        return np.repeat(self.gains, self.sizes, axis=1)

    def alike(self) -> list[Indices]:
        """The classes, in groups that have the same gains."""
        options = np.unique(self.gains, axis=0)
        return [np.flatnonzero((self.gains == it).all(axis=1)) for it in options]


class Discriminants(NamedTuple):
    """A linear score for each class, near one on its clips and near zero on all else.

    All after `bias` are scores, clips x classes.
    """

    weights: Floats
    """Classes x features."""
    bias: Floats
    fitted: Floats
    held_out: Floats
    """From the fold that did not train on the clip; zero if there are no folds."""
    left_out: Floats
    """From all the other takes."""
    untrained: Floats
    """From the other classes' clips alone. NaN where rows outnumber features."""


def fit_discriminants(
    features: Floats,
    sources: Indices,
    examples: Examples,
    shrinkage: float,
    emphasis: Emphasis | None = None,
    certain: int = 0,
) -> Discriminants:
    """`features` is centred and may be rounded, in place. `shrinkage` is a share of its variance.

    Its rows are counterexamples, then one more counterexample for each clip in `sources`, which is
    held out with that clip, and then the clips. So many of the last counterexamples are `certain`.
    """
    clips, classes = len(examples.targets), examples.class_count
    emphasis = emphasis or Emphasis([features.shape[1]], np.ones((classes, 1), np.float32))
    mean = centre(features)
    truth = np.zeros((len(features), classes), np.float32)
    truth[np.arange(-clips, 0), examples.targets] = 1
    problem = _Problem(examples, np.r_[sources, np.arange(clips)], shrinkage, certain)

    with blas_threads(1 if len(features) <= _MAX_SERIAL_ROWS else examples.threads):
        solve = _from_rows if len(features) <= features.shape[1] else _from_scatter
        weights, bias, scores = solve(problem, features, truth, emphasis)
    return Discriminants(weights, bias - weights @ mean, *scores)


def _from_rows(
    problem: "_Problem", features: Floats, truth: Floats, emphasis: Emphasis
) -> tuple[Floats, Floats, Floats]:
    """Where the rows are fewer than the features, the weights are a mix of them."""
    examples, (sizes, gains) = problem.examples, emphasis
    grams = _grams_by_gain(features, sizes, gains, examples.threads)
    mixes, bias = np.zeros_like(truth.T), np.zeros(len(gains), np.float32)
    scores = np.zeros((4, len(examples.targets), len(gains)), np.float32)
    for own in emphasis.alike():
        heeded = ((key[own[0]], it) for key, it in grams.items() if key[own[0]])
        gram = reduce(iadd, (gain**2 * it for gain, it in heeded))
        mixes[own], bias[own], scores[..., own] = problem.dual(gram, truth[:, own])
    return mixes @ features * emphasis.columns**2, bias, scores


def _from_scatter(
    problem: "_Problem", features: Floats, truth: Floats, emphasis: Emphasis
) -> tuple[Floats, Floats, Floats]:
    """With so many clips, leaving out one is little different from leaving out a fold."""
    examples, clips = problem.examples, slice(-len(problem.examples.targets), None)
    folds = np.r_[
        np.full(len(features) - len(problem.sources), -1), examples.fold_of[problem.sources]
    ]
    scatter = Scatter(features, problem.weights(len(features)), folds, examples.threads)
    columns = emphasis.columns
    weights, bias = np.zeros_like(columns), np.zeros(truth.shape[1], np.float32)
    fitted, held_out = np.zeros((2, *truth.shape), np.float32)
    for own in emphasis.alike():
        gains = columns[own[0]]
        ridge = scatter.ridge(gains, problem.penalty(scatter.total(gains), len(features)))
        weights[own], bias[own], fitted[:, own] = ridge.fit(truth[:, own])
        if examples.folds:
            held_out[:, own] = truth[:, own] - ridge.held_out_errors((truth - fitted)[:, own])
    return weights, bias, np.array([fitted, held_out, held_out, fitted * np.nan])[:, clips]


def _grams_by_gain(
    features: Floats, sizes: Sequence[int], gains: Floats, threads: int
) -> dict[tuple[float, ...], Floats]:
    """The rows' products, added up over the blocks that every class heeds alike."""
    grams: dict[tuple[float, ...], Floats] = {}
    blocks = np.split(features, np.cumsum(sizes)[:-1], axis=1)
    for block, key in zip(blocks, map(tuple, gains.T.tolist()), strict=True):
        if block.size:
            grams[key] = rounded_gram_matrix(block, threads, grams.get(key))
    return grams


def held_out_scores(gram: Floats, examples: Examples, shrinkage: float) -> Floats:
    """`Discriminants.held_out` without counterexamples, from the centred features' products."""
    problem = _Problem(examples, np.arange(len(gram)), shrinkage)
    truth = np.eye(examples.class_count, dtype=np.float32)[examples.targets]
    return problem.without_each(examples.fold_of, truth, problem.invert(gram, truth))


class _Inverted(NamedTuple):
    coefficients: Floats
    inverse: Floats
    """The upper triangle of its block of the last rows."""
    constant: float
    penalty: float


class _Problem(NamedTuple):
    examples: Examples
    sources: Indices
    """The clip that each of the last rows is held out with."""
    shrinkage: float
    certain: int = 0

    def penalty(self, total: float, rows: int) -> float:
        # Single precision cannot hold a penalty that is much smaller than the entries.
        return max(total, 1e-6) * max(self.shrinkage / rows, 1e-6)

    def weights(self, rows: int) -> Floats:
        """What is made from a clip counts as the clip does."""
        return np.r_[
            np.ones(rows - len(self.sources), "f4"), self.examples.weights_of(self.sources)
        ]

    def invert(self, gram: Floats, truth: Floats) -> _Inverted:
        """Overwrites `gram`."""
        total = float(gram.trace(dtype=np.float64))
        # A constant feature, as strong as the others together, stands in for the bias.
        constant, penalty = max(total, 1e-6) / len(gram), self.penalty(total, len(gram))
        gram += constant
        slack = np.ones(len(gram))
        slack[len(gram) - len(self.sources) : -len(self.examples.targets) - self.certain] = _SLACK
        gram[np.diag_indices(len(gram))] += slack * penalty / self.weights(len(gram))
        factor = cho_factor(gram.T, lower=True, overwrite_a=True, check_finite=False)
        coefficients = cho_solve(factor, truth, check_finite=False)
        last = slice(-len(self.sources), None)
        inverse = spotri(factor[0][last, last], lower=True, overwrite_c=True)[0].T
        return _Inverted(coefficients, inverse, constant, penalty)

    def without_each(self, parts: Indices, truth: Floats, solved: _Inverted) -> Floats:
        """Each clip's scores if its part, one number a clip, had not been trained on."""
        last = slice(-len(self.sources), None)
        scores, coefficients = truth[last].copy(), solved.coefficients[last]
        part_of_row = parts[self.sources]
        order, sizes = np.argsort(part_of_row, kind="stable"), np.bincount(part_of_row)
        for size in np.unique(sizes[sizes > 0]):
            rows = order[sizes[part_of_row[order]] == size].reshape(-1, size)
            upper = np.triu(solved.inverse[rows[:, :, None], rows[:, None]])
            scores[rows] -= np.linalg.solve(upper + np.triu(upper, 1).mT, coefficients[rows])
        return scores[-len(parts) :]

    def dual(self, gram: Floats, truth: Floats) -> tuple[Floats, Floats, Floats]:
        solved, examples = self.invert(gram, truth), self.examples
        errors = solved.penalty * solved.coefficients / self.weights(len(gram))[:, None]
        fitted = (truth - errors)[-len(examples.targets) :]
        scores = [
            self.without_each(parts, truth, solved)
            for parts in (examples.fold_of, examples.takes, examples.targets)
        ]
        bias = solved.constant * solved.coefficients.sum(axis=0)
        return solved.coefficients.T, bias, np.array([fitted, *scores])
