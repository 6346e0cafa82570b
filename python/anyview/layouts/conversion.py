"""Skeletons of one layout, expressed in another."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import TypeAlias

import numpy as np

from anyview._support.arrays import Floats
from anyview.layouts.built_in import HAND
from anyview.layouts.layout import TORSO, Layout

# A joint as a weighted sum of others. The weights add up to one, so it moves with the body.
Blend: TypeAlias = dict[str, float]
# The same, with the points' places in a frame for their names.
Parts: TypeAlias = dict[int, float]

_CENTRAL: dict[str, list[Blend]] = {
    "hip_centre": [{"left_hip": 0.5, "right_hip": 0.5}],
    "shoulder_centre": [{"left_shoulder": 0.5, "right_shoulder": 0.5}],
    "spine": [{"torso": 1}, {"hip_centre": 0.5, "shoulder_centre": 0.5}],
    "torso": [{"hip_centre": 0.5, "shoulder_centre": 0.5}],
    "neck": [{"shoulder_centre": 0.7, "head": 0.3}],
    "head": [
        {"left_ear": 0.5, "right_ear": 0.5},
        {"nose": 1},
        {"head_top": 0.65, "shoulder_centre": 0.35},
    ],
    "head_top": [{"head": 1.5, "shoulder_centre": -0.5}],
}
_SIDED: dict[str, list[Blend]] = {
    "{}_wrist": [{"{}_hand": 0.8, "{}_elbow": 0.2}],
    "{}_hand": [
        {"{}_index": 0.5, "{}_pinky": 0.5},
        {"{}_wrist": 1.25, "{}_elbow": -0.25},
    ],
    "{}_hand_tip": [{"{}_hand": 1.8, "{}_wrist": -0.8}],
    "{}_index": [{"{}_hand": 1}],
    "{}_pinky": [{"{}_hand": 1}],
    "{}_thumb": [{"{}_hand": 0.5, "{}_wrist": 0.5}],
    "{}_foot": [{"{}_foot_index": 1}],
    "{}_foot_index": [{"{}_foot": 1}],
    "{}_heel": [{"{}_ankle": 1}],
}
# Which hand a lone one is, names do not tell.
_LONE_HAND: dict[str, list[Blend]] = {
    name: [{other: 1}]
    for own in HAND.names
    for name, other in ((own, f"right_hand_{own}"), (f"right_hand_{own}", own))
}
_RECIPES = (
    _CENTRAL
    | _LONE_HAND
    | {
        name.format(side): [{part.format(side): w for part, w in blend.items()} for blend in blends]
        for side in ("left", "right")
        for name, blends in _SIDED.items()
    }
)


def convert(
    joints: Floats, confidence: Floats | None, source: Layout, target: Layout
) -> tuple[Floats, Floats | None]:
    """Joints that cannot be placed are NaN; a placed one is as sure as its least sure part."""
    given = ~np.isnan(joints).any(axis=2).all(axis=0)
    return _blending(source, target, given.tobytes()).apply(joints, confidence)


def unplaced(source: Layout, target: Layout) -> set[str]:
    """The joints of the target's tree that the source cannot give."""
    placed = _blending(source, target, b"\1" * len(source.names)).placed
    return set(target.parents) - set(compress(target.names, placed))


class Blending:
    """Makes each joint of a layout from some of the given points, or NaN from none."""

    def __init__(self, joints: Sequence[Mapping[int, float]]) -> None:
        # A joint with fewer parts than another repeats its own, with no weight.
        most = max(1, *map(len, joints))
        self._parts = np.array([np.resize(list(it) or 0, most) for it in joints]).T.copy()
        self.placed = np.array([bool(it) for it in joints])
        weights = np.array([[*it.values(), *[0] * (most - len(it))] for it in joints], np.float32)
        weights[~self.placed] = np.nan
        # One for each coordinate, since NumPy is slow to broadcast along so short an axis.
        self._weights = np.repeat(weights.T[..., None], 3, axis=2)

    def apply(self, points: Floats, confidence: Floats | None) -> tuple[Floats, Floats | None]:
        parts = points.take(self._parts, axis=1)
        parts *= self._weights[..., : points.shape[2]]
        if confidence is None:
            return parts.sum(axis=1), None
        return parts.sum(axis=1), confidence.take(self._parts, axis=1).min(axis=1) * self.placed


def place(name: str, known: Mapping[str, Parts], pending: frozenset[str] = frozenset()) -> Parts:
    """A joint from the `known` ones. Empty if they do not place it."""
    if name in known or name in pending:
        return known.get(name, {})
    for blend in _RECIPES.get(name, []):
        neighbours = [place(part, known, pending | {name}) for part in blend]
        if all(neighbours):
            total: Parts = {}
            for parts, share in zip(neighbours, blend.values(), strict=True):
                total |= {at: total.get(at, 0) + share * weight for at, weight in parts.items()}
            return total
    return {}


@lru_cache(maxsize=256)
def _blending(source: Layout, target: Layout, given: bytes) -> Blending:
    known: dict[str, Parts] = {n: {j: 1} for j, n in enumerate(common_names(source)) if given[j]}
    return Blending([place(name, known) for name in common_names(target)])


def common_names(layout: Layout) -> list[str]:
    """The layout's names, with the usual words in place of its own."""
    usual = dict(zip(layout.torso, TORSO, strict=False))
    if "shoulder_centre" not in layout.body_names:
        usual["neck"] = "shoulder_centre"
    if "left_ankle" not in layout.names:
        usual |= {"left_foot": "left_ankle", "right_foot": "right_ankle"}
    return [usual.get(name, name) for name in layout.names]
