"""How far to trust a label: from the discriminants' scores to log-odds against "something else".

A new person's clip scores lower than the training clips do. What those score when each is left out
says how much to ask of it, and more surely the more there are.

`scripts/fit_score.py` fits the rule.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats
from anyview.training.discriminants import Discriminants
from anyview.training.examples import Examples

THRESHOLD = 0.3
"""The score below which a movement is unknown."""

RULE = np.array([13.7, -8.3, 12.3, -2.8], np.float32)
"""The log-odds for each unit of a clip's score, and then of each of a class's `circumstances`."""

# An action that keeps less of its score than this without a part is decided by that part.
_KEPT_WITHOUT_PART = 0.65


class Calibration(NamedTuple):
    """Each class's log-odds are its score times `scale`, plus its `shift`."""

    scale: float
    shifts: Floats

    def log_odds(self, scores: Floats) -> Floats:
        return scores * self.scale + self.shifts


def calibrate(found: Discriminants, examples: Examples) -> Calibration:
    return Calibration(float(RULE[0]), circumstances(found, examples) @ RULE[1:])


def circumstances(found: Discriminants, examples: Examples) -> Floats:
    """Classes x 3: its clips' median when left out, that over the root of its takes, and one."""
    left_out, rows = _own(found.left_out, examples), []
    for own in examples.members:
        usual, takes = np.median(left_out[own]), len(np.unique(examples.takes[own]))
        rows.append((usual, usual / np.sqrt(takes), 1))
    return np.array(rows, np.float32)


def strength(found: Discriminants, examples: Examples) -> Floats:
    """How well each class stands out. The fitted scores steady the figure when clips are few."""
    scores = _own(found.fitted + found.left_out, examples)
    return np.asarray(np.bincount(examples.targets, scores) / np.bincount(examples.targets), "f4")


def decided_by_part(whole: Floats, without: Floats) -> NDArray[np.bool_]:
    """From the classes' `strength` in two heads."""
    return without < _KEPT_WITHOUT_PART * whole


def _own(scores: Floats, examples: Examples) -> Floats:
    return scores[np.arange(len(scores)), examples.targets]
