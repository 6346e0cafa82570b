"""How far to trust a label: from the discriminants' scores to log-odds against "something else".

A new person's clip scores lower than the training clips do, and by how much depends on the sensor
and on the number of clips. So scores are judged as a share of what the action's own clips reach
when they are left out of training.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats
from anyview.training.discriminants import Discriminants
from anyview.training.examples import Examples

THRESHOLD = 0.3
"""The score below which a movement is unknown."""

# The share at which the odds are even. Fewer rival classes call for more.
_EVEN_SHARE, _WITHOUT_RIVALS = 0.525, 0.16
_SLOPE = 8.0
# What a left-out clip is taken to reach where none can be, and at least.
_SINGLE_SHARE, _LOWEST = 0.5, 0.2
# Takes of one sitting flatter each other, so what they reach is drawn towards the typical.
_TYPICAL, _PULL = 0.55, 0.15
# An action that keeps less of its score than this without the legs is decided by them.
_KEPT_WITHOUT_LEGS = 0.65


class Calibration(NamedTuple):
    """Each class's log-odds are its score times `scale`, plus `shift`."""

    scale: Floats
    shift: Floats

    def log_odds(self, scores: Floats) -> Floats:
        return scores * self.scale + self.shift


def calibrate(found: Discriminants, examples: Examples) -> Calibration:
    reached = _own_scores(found, examples)
    actions = np.arange(examples.class_count) != examples.background
    overall = np.median(reached[actions[examples.targets]])
    usual = np.where(actions, (_class_means(reached, examples) + overall) / 2, overall)
    even = _EVEN_SHARE + _WITHOUT_RIVALS / np.count_nonzero(actions)
    scale = (_SLOPE / (usual.clip(_LOWEST) * (1 - _PULL) + _TYPICAL * _PULL)).astype(np.float32)
    return Calibration(scale, np.full_like(scale, -_SLOPE * even))


def strength(found: Discriminants, examples: Examples) -> Floats:
    """How well each class stands out. The fitted scores steady the figure when clips are few."""
    fitted = found.fitted[np.arange(len(examples.targets)), examples.targets]
    return _class_means(fitted + _own_scores(found, examples), examples)


def decided_by_legs(whole: Floats, upper: Floats) -> NDArray[np.bool_]:
    """From the classes' `strength` in the two views."""
    return upper < _KEPT_WITHOUT_LEGS * whole


def _own_scores(found: Discriminants, examples: Examples) -> Floats:
    own = np.arange(len(examples.targets)), examples.targets
    single = np.array([np.ptp(examples.takes[clips]) == 0 for clips in examples.members])
    return np.where(
        single[examples.targets], _SINGLE_SHARE * found.fitted[own], found.left_out[own]
    )


def _class_means(values: Floats, examples: Examples) -> Floats:
    means = np.bincount(examples.targets, values) / np.bincount(examples.targets)
    return means.astype(np.float32)
