"""Ridge regression from a frame's units to the phase of the action that it shows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.sparse import csr_array

from anyview._core import PHASES
from anyview._support.arrays import Doubles, Floats, Indices

_SHRINKAGE = 0.1
# The frames of no action weigh as much as those of this many actions.
_IDLE_WEIGHT = 6
# A frame counts for a phase from this share of what the phase's own frames score.
_NEUTRAL = 0.35
# Phases are in a steady order if held-out frames agree with them this well, from 0 by chance to 1.
_ORDERED = 0.43


class PhaseScores(NamedTuple):
    weights: Doubles
    """Classes x PHASES x (units, then the bias)."""
    targets: Indices
    held_out: Doubles
    """Frames x PHASES: the scores of the frame's own class, from the other half where it can be."""

    def in_order(self) -> NDArray[np.bool_]:
        """For each class, whether its frames can be told early from late."""
        return np.array([self._agreement(target) > _ORDERED for target in range(len(self.weights))])

    def evidence(self, ordered: NDArray[np.bool_]) -> Doubles:
        """A row of weights for each phase, or one for a class without order. Zero is neutral."""
        rows = []
        for target, weights in enumerate(self.weights):
            phases, scores = self._of(target)
            if ordered[target]:
                reached = scores[np.arange(len(scores)), phases]
            else:
                weights, reached = weights.sum(axis=0, keepdims=True), scores.sum(axis=1)
            scaled = weights / max(reached.mean() if len(reached) else 0, 0.05)
            scaled[:, -1] -= _NEUTRAL
            rows.append(scaled)
        return np.concatenate(rows)

    def _of(self, target: int) -> tuple[Indices, Doubles]:
        own = self.targets // PHASES == target
        return self.targets[own] % PHASES, self.held_out[own]

    def _agreement(self, target: int) -> float:
        phases, scores = self._of(target)
        if len(set(phases.tolist())) < PHASES:
            return 0
        # Each pass through a phase votes once. The first is left out: any clip's start shows.
        passes = np.flatnonzero(np.diff(phases, prepend=-1))
        later = phases[passes] > 0
        true, found = phases[passes][later], np.add.reduceat(scores, passes).argmax(axis=1)[later]
        # On a circle too, since the first and the last phase are often the same pose.
        circular = np.cos(2 * np.pi * (true - found) / PHASES).mean()
        return float(circular + (np.corrcoef(true, found)[0, 1] if np.ptp(found) else 0)) / 2


def fit_phase_scores(units: Floats, targets: Indices, halves: Indices, classes: int) -> PhaseScores:
    """`targets` is a frame's class times PHASES, plus its phase, or -1 for no action.

    All phases weigh the same. `halves` splits the frames in two, for the held-out scores.
    """
    weight = np.where(targets < 0, _IDLE_WEIGHT * PHASES, 1)
    shares = (weight / np.bincount(targets + 1)[targets + 1]).astype(np.float32)
    mean = shares @ units / shares.sum()
    units = np.column_stack([units - mean, np.ones(len(units), np.float32)])
    parts = (units[own] * np.sqrt(shares[own, None]) for own in (halves == 0, halves == 1))
    scatters = np.array([part.T @ part for part in parts], np.float64)
    rows = classes * PHASES + 1
    members = (shares, (halves * rows + targets % rows, np.arange(len(units))))
    sums = (csr_array(members, (2 * rows, len(units))) @ units).reshape(2, rows, -1)[:, :-1]
    penalty = np.eye(len(mean) + 1) * (_SHRINKAGE * scatters.sum(axis=0).trace() / len(mean) + 1e-9)

    def solved(scatter: Doubles, sides: Floats) -> Doubles:
        weights: Doubles = solve(scatter + penalty, sides.T, assume_a="pos").T
        return weights.reshape(classes, PHASES, -1)

    weights = solved(scatters.sum(axis=0), sums.sum(axis=0))
    from_other_half = solved(scatters[1], sums[1]), solved(scatters[0], sums[0])
    held_out = np.zeros((len(units), PHASES))
    for target in range(classes):
        own = targets // PHASES == target
        for half, partial in enumerate(from_other_half):
            tested = own & (halves == half)
            fitted = partial if (own & ~tested).any() else weights
            held_out[tested] = units[tested] @ fitted[target].T
    weights[..., -1] -= weights[..., :-1] @ mean
    return PhaseScores(weights, targets, held_out)
