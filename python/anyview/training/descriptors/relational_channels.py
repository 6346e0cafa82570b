"""What the relational descriptor measures. The core computes the channels and orders them."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from anyview import _core
from anyview._support.arrays import Doubles, Floats, Indices
from anyview.clips.batches import native_clips
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.layouts.landmarks import HAND, NECK, PARENTS, SIDE, TORSO, landmarks_of
from anyview.training.state import State, to_entries

_ALL = range(len(PARENTS))
_LONG_BONES = [NECK, *(landmark for landmark in _ALL if landmark not in TORSO)]
_ANGLES = list(combinations(_LONG_BONES, 2))
_DISTANCES = [(a, b) for a, b in combinations(_ALL, 2) if PARENTS[b] != a and {a, b} - {*TORSO}]

# The families that are also features as they stand, and how much each counts.
_PATH_GAINS = {"bone directions": 0.014, "velocities relative to the clip's": 0.002}


class Channels(NamedTuple):
    families: Indices
    """The channels of a family share a unit of measure."""
    odds: Doubles
    """How likely a unit is to read each channel. Hands and small families count for more."""
    path_gains: Doubles
    names: Sequence[str]
    """Each channel's family."""


def state_for(layout: Layout) -> State:
    return {
        "landmarks": landmarks_of(layout),
        "angles": np.array(_ANGLES),
        "distances": np.array(_DISTANCES),
        "focus": True,
    }


def channels_of(state: State) -> Channels:
    names, *ends = zip(*_core.RelationalChannels(to_entries(state)).channels(), strict=True)
    _, families, sizes = np.unique(names, return_inverse=True, return_counts=True)
    emphasis = np.where(np.isin(ends, (HAND, HAND + SIDE)), 3.0, 1.0).prod(axis=0)
    odds = np.sqrt(emphasis / sizes[families])
    return Channels(
        families, odds / odds.sum(), np.array([_PATH_GAINS.get(n, 0) for n in names]), names
    )


def measure(state: State, clips: Sequence[Clip], threads: int) -> tuple[Floats, Floats]:
    """The clips' paces, and the channels of each clip and its mirror image, by step."""
    with native_clips(clips, Layout.from_record(state)) as batch:
        rows = _core.RelationalChannels(to_entries(state)).describe(batch, False, threads)
    return rows[:, : _core.PACES], rows[:, _core.PACES :].reshape(2 * len(rows), -1, _core.STEPS)
