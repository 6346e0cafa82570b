"""How far to trust a label: from the discriminants' scores to log-odds against "something else".

A new person's clip scores lower than the training clips do, and lower still if those are few. So a
score is judged as a share of what the training clips reach when each is left out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats
from anyview.training.discriminants import Discriminants
from anyview.training.examples import Examples

THRESHOLD = 0.3
"""The score below which a movement is unknown."""

RULE = (25.6, 2.0, -5.2)
"""The log-odds for each of a class's `circumstances`, as `scripts/fit_score.py` fits them."""

# An action that keeps less of its score than this without a part is decided by that part.
_KEPT_WITHOUT_PART = 0.65


class Calibration(NamedTuple):
    """Each class's log-odds are its score times `scale`, plus `shift`."""

    scale: Floats
    shift: Floats

    def log_odds(self, scores: Floats) -> Floats:
        return scores * self.scale + self.shift


def calibrate(found: Discriminants, examples: Examples) -> Calibration:
    terms = circumstances(found, examples) * np.array(RULE, np.float32)
    return Calibration(terms[:, 0], terms[:, 1:].sum(axis=1))


def circumstances(found: Discriminants, examples: Examples) -> Floats:
    """Classes x 3: the share that a score of one is, how few its takes are, and a constant."""
    left_out = _own(found.left_out, examples).clip(0)
    overall, rows = np.median(left_out[examples.targets != examples.background]), []
    for own in examples.members:
        takes = len(np.unique(examples.takes[own]))
        rows.append((1 / (1 + overall + np.median(left_out[own])), takes**-0.5, 1))
    return np.array(rows, np.float32)


def strength(found: Discriminants, examples: Examples) -> Floats:
    """How well each class stands out. The fitted scores steady the figure when clips are few."""
    scores = _own(found.fitted + found.left_out, examples)
    return np.asarray(np.bincount(examples.targets, scores) / np.bincount(examples.targets), "f4")


def lead(found: Discriminants, examples: Examples) -> Floats:
    """As `strength`, less that of the best other class on the same clips."""
    rivals = np.where(examples.members.T, 0, found.fitted + found.left_out).max(axis=1)
    means = np.bincount(examples.targets, rivals) / np.bincount(examples.targets)
    return np.asarray(strength(found, examples) - means, "f4")


def decided_by_part(whole: Floats, without: Floats) -> NDArray[np.bool_]:
    """From the classes' `strength` or `lead` in two heads."""
    return without < _KEPT_WITHOUT_PART * whole


def _own(scores: Floats, examples: Examples) -> Floats:
    return scores[np.arange(len(scores)), examples.targets]
