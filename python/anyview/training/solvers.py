"""Two ways to have scikit-learn fit one-against-all machines on several training sets at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC

from anyview._support.arrays import Doubles, Floats, Indices
from anyview.training.matrices import gram_matrix, products
from anyview.training.threads import in_threads

# The exact solver's cost grows with the square of the clips that it works on.
MAX_WORKING_CLIPS = 4000
_FIRST_CLIPS = 100
_TOLERANCE = 0.01


class Side(NamedTuple):
    """One machine's view of the clips."""

    own: NDArray[np.bool_]
    kinds: Indices
    """Clips of each kind weigh the same in total."""
    heft: Floats | float = 1.0
    """Each clip's own weight, on top of that."""

    def weights(self, train: NDArray[np.bool_]) -> Doubles:
        """One for each clip, and zero outside `train`."""
        counts = np.bincount(self.kinds[train])
        return np.asarray(train * (counts.sum() / len(counts) / counts)[self.kinds] * self.heft)


class Solution(NamedTuple):
    weights: Floats
    """Training sets x machines x features."""
    bias: Floats
    margins: Floats
    """Clips x training sets x machines."""


@dataclass(frozen=True)
class Problem:
    features: Floats
    sides: list[Side]
    trains: NDArray[np.bool_]
    """Training sets x clips."""
    C: float
    threads: int
    seed: int

    def solution(self, weights: Floats, bias: Floats) -> Solution:
        margins = products(self.features, weights.reshape(bias.size, -1), self.threads)
        return Solution(weights, bias, margins.reshape(-1, *bias.shape) + bias)


def solve_exactly(problem: Problem) -> Solution | None:
    """The squared hinge, or None if that takes more than `MAX_WORKING_CLIPS`.

    Clips beyond the margin do not move a machine. So it is fitted on a few clips, and those that
    fall inside its margin join them, until none is left.
    """
    working, joining = np.empty(0, np.intp), _first_clips(problem)
    blocks: list[Floats] = []
    gram = np.empty((0, 0))
    while len(working) + len(joining) <= MAX_WORKING_CLIPS:
        working = np.r_[working, joining]
        rows = problem.features[joining]
        earlier = [products(rows, block, problem.threads) for block in blocks]
        across = np.hstack([*earlier, gram_matrix(rows, problem.threads)])
        gram = np.block([[gram, across.T[: len(gram)]], [across]])
        blocks.append(rows)
        coefficients, bias = _solve_dual(problem, working, gram)
        ends = np.cumsum([len(block) for block in blocks])
        parts = np.split(coefficients.reshape(bias.size, -1), ends[:-1], axis=1)
        weights = np.sum([part @ block for part, block in zip(parts, blocks, strict=True)], axis=0)
        solution = problem.solution(weights.reshape(*bias.shape, -1), bias)
        joining = _inside_margins(problem, solution, working)[: len(working) // 2 + 1]
        if not len(joining):
            return solution
    return None


def _first_clips(problem: Problem) -> Indices:
    """Some from each side of every machine. Many machines need most clips between them."""
    order = np.random.default_rng(problem.seed).permutation(len(problem.features))
    chosen = np.zeros(len(order), bool)
    for train in problem.trains:
        for side in problem.sides:
            for clips in (train & side.own, train & ~side.own):
                chosen[order[clips[order]][: _FIRST_CLIPS * len(problem.sides)]] = True
    return np.flatnonzero(chosen)


def _inside_margins(problem: Problem, solution: Solution, working: Indices) -> Indices:
    """The other clips that some machine would move for, those deepest inside first."""
    signs = np.where(np.transpose([side.own for side in problem.sides]), 1, -1).astype(np.float32)
    depths = ((1 - solution.margins * signs[:, None]).max(axis=2) * problem.trains.T).max(axis=1)
    depths[working] = 0
    return np.argsort(-depths, kind="stable")[: np.count_nonzero(depths > _TOLERANCE)]


def _solve_dual(problem: Problem, working: Indices, gram: Doubles) -> tuple[Floats, Floats]:
    """Coefficients, training sets x machines x working clips, and the biases."""
    bias = np.zeros((len(problem.trains), len(problem.sides)), np.float32)
    coefficients = np.zeros((*bias.shape, len(working)), np.float32)

    def solve(index: int) -> None:
        train = problem.trains[index]
        places = np.flatnonzero(train[working])
        clips, kernel = working[places], gram[np.ix_(places, places)]
        lengths = kernel.diagonal().copy()
        # The machines of the folds only judge held-out clips.
        machine = SVC(
            kernel="precomputed", C=1e9, tol=_TOLERANCE if index else 1e-3, shrinking=False
        )
        for row, side in enumerate(problem.sides):
            # A hard margin on this kernel is the squared hinge on the plain one.
            np.fill_diagonal(kernel, lengths + 1 / (2 * problem.C * side.weights(train)[clips]))
            with config_context(assume_finite=True, skip_parameter_validation=True):
                machine.fit(kernel, side.own[clips])
            coefficients[index, row, places[machine.support_]] = machine.dual_coef_[0]
            bias[index, row] = machine.intercept_[0]

    in_threads(solve, range(len(bias)), problem.threads)
    return coefficients, bias


def solve_stochastically(problem: Problem) -> Solution:
    """The hinge, by averaged gradient descent, in a fixed number of passes over the clips."""
    count = len(problem.features)
    bias = np.zeros((len(problem.trains), len(problem.sides)), np.float32)
    weights = np.zeros((*bias.shape, problem.features.shape[1]), np.float32)

    def solve(place: tuple[int, ...]) -> None:
        train, side = problem.trains[place[0]], problem.sides[place[1]]
        # Held-out clips get no weight, which spares a copy of the features for each fold.
        machine = SGDClassifier(
            "hinge",
            alpha=1 / (2 * problem.C * count),
            learning_rate="constant",
            eta0=0.1,
            max_iter=2 if place[0] else 5,  # The folds only judge held-out clips.
            tol=None,
            average=count,
            random_state=problem.seed,
        ).fit(problem.features, side.own, sample_weight=side.weights(train))
        weights[place], bias[place] = machine.coef_[0], machine.intercept_[0]

    in_threads(solve, np.ndindex(bias.shape), problem.threads)
    return problem.solution(weights, bias)
