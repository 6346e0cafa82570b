"""The relational descriptor's channels: where a layout's landmarks are, and what is measured."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from anyview._support.arrays import Doubles, Floats, Indices
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.training.descriptors.base import describe
from anyview.training.descriptors.state import State

_STEPS = 16
PACES = 2

# The landmarks, as in the core: three central ones, then the left side, then the right.
_HIPS, _NECK, _HEAD, _SHOULDER, _ELBOW, _HAND, _HIP, _KNEE, _ANKLE = range(9)
_SIDE = 6
_PARENTS = (0, 0, 1, 1, 3, 4, 0, 6, 7, 1, 9, 10, 0, 12, 13)
_ALL = range(len(_PARENTS))
_TORSO = {_HIPS, _NECK, _SHOULDER, _SHOULDER + _SIDE, _HIP, _HIP + _SIDE}
_LONG_BONES = [_NECK, *(landmark for landmark in _ALL if landmark not in _TORSO)]

_ANGLES = list(combinations(_LONG_BONES, 2))
_DISTANCES = [(a, b) for a, b in combinations(_ALL, 2) if _PARENTS[b] != a and not {a, b} <= _TORSO]

_VECTORS = [(landmark, landmark) for landmark in _ALL for _ in "xyz"]
# The two landmarks that each channel is about, in the order in which the core writes them.
_FAMILIES = {
    "bone directions": _VECTORS[3:],
    "angles": _ANGLES,
    "distances": _DISTANCES,
    "changes of distance": _DISTANCES,
    "velocities as the body faces": _VECTORS[3:],
    "velocities relative to the clip's": _VECTORS[3:],
    "velocities relative to the step's": _VECTORS[3:],
    "velocities with travel": _VECTORS,
    "heights": _VECTORS[::3],
    "travel": [(_HIPS, _HIPS)] * 6,
}

FAMILY: Indices = np.repeat(np.arange(len(_FAMILIES)), [len(ends) for ends in _FAMILIES.values()])
"""Each channel's family. The channels of a family share a unit of measure."""


def state_for(layout: Layout) -> State:
    return {
        "landmarks": _landmarks(layout),
        "angles": np.array(_ANGLES),
        "distances": np.array(_DISTANCES),
    }


def measure(state: State, clips: Sequence[Clip], threads: int) -> tuple[Floats, Floats]:
    """The clips' paces, and the channels of each clip and its mirror image, by step."""
    rows = describe(state | {"descriptor": "relational_channels"}, clips, threads)
    return rows[:, :PACES], rows[:, PACES:].reshape(-1, len(FAMILY), _STEPS)


def channel_odds() -> Doubles:
    """How likely a unit is to read each channel. Hands and small families count for more."""
    ends = np.concatenate(list(_FAMILIES.values()))
    emphasis = np.where(np.isin(ends, (_HAND, _HAND + _SIDE)), 3.0, 1.0).prod(axis=1)
    odds: Doubles = np.sqrt(emphasis / np.bincount(FAMILY)[FAMILY])
    return odds / np.sum(odds)


def _landmarks(layout: Layout) -> Indices:
    """For each landmark, the two body joints that it lies midway between.

    They follow from the layout's tree, so any names will do. A limb that is too short, or
    absent, repeats its last joint.
    """
    parents, mirror = layout._body.parents, layout._body.mirror
    torso = [layout.body_names.index(name) for name in layout.torso]
    left_hip, right_hip, left_shoulder, right_shoulder = torso

    # Children come after their parents, so each joint's longest branch is known when it is needed.
    branches = [[joint] for joint in range(len(parents))]
    for joint in reversed(range(1, len(parents))):
        parent = parents[joint]
        in_pair_with_sibling = mirror[joint] != joint and parents[mirror[joint]] == parent
        if joint not in torso and not in_pair_with_sibling:
            branches[parent] = max([parent, *branches[joint]], branches[parent], key=len)

    def along(start: int, *steps: int) -> list[int]:
        return [branches[start][min(step, len(branches[start]) - 1)] for step in steps]

    joints = [
        branches[0][-1],
        *along(left_shoulder, 0, 1, 3),
        *along(left_hip, 0, 1, 2),
        *along(right_shoulder, 0, 1, 3),
        *along(right_hip, 0, 1, 2),
    ]
    centres = [(left_hip, right_hip), (left_shoulder, right_shoulder)]
    return np.array([*centres, *zip(joints, joints, strict=True)])
