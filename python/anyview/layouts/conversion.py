"""Skeletons of one layout, expressed in another."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np

from anyview._support.arrays import Floats
from anyview.layouts.layout import TORSO, Layout

# A joint as a weighted sum of others. The weights add up to one, so it moves with the body.
Blend: TypeAlias = dict[str, float]

_CENTRAL: dict[str, list[Blend]] = {
    "hip_centre": [{"left_hip": 0.5, "right_hip": 0.5}],
    "shoulder_centre": [{"left_shoulder": 0.5, "right_shoulder": 0.5}],
    "spine": [{"torso": 1}, {"hip_centre": 0.5, "shoulder_centre": 0.5}],
    "torso": [{"hip_centre": 0.5, "shoulder_centre": 0.5}],
    "neck": [{"shoulder_centre": 0.7, "head": 0.3}],
    "head": [{"left_ear": 0.5, "right_ear": 0.5}, {"nose": 1}],
    "head_top": [{"head": 1.5, "shoulder_centre": -0.5}],
}
_SIDED: dict[str, list[Blend]] = {
    "{}_wrist": [{"{}_hand": 0.8, "{}_elbow": 0.2}],
    "{}_hand": [{"{}_index": 0.5, "{}_pinky": 0.5}, {"{}_wrist": 1.25, "{}_elbow": -0.25}],
    "{}_hand_tip": [{"{}_hand": 1.8, "{}_wrist": -0.8}],
    "{}_index": [{"{}_hand": 1}],
    "{}_pinky": [{"{}_hand": 1}],
    "{}_thumb": [{"{}_hand": 0.5, "{}_wrist": 0.5}],
    "{}_foot": [{"{}_foot_index": 1}],
    "{}_foot_index": [{"{}_foot": 1}],
    "{}_heel": [{"{}_ankle": 1}],
}
_RECIPES = _CENTRAL | {
    name.format(side): [{part.format(side): w for part, w in blend.items()} for blend in blends]
    for side in ("left", "right")
    for name, blends in _SIDED.items()
}


def convert(
    joints: Floats, confidence: Floats | None, source: Layout, target: Layout
) -> tuple[Floats, Floats | None]:
    """Joints that cannot be placed are NaN; a placed one is as sure as its least sure part."""
    joints = source._body.mark_lost(joints)  # Or their zeros would be blended into others.
    placed = np.full((len(joints), len(target.names), 3), np.nan, np.float32)
    trust = None if confidence is None else np.zeros(placed.shape[:2], np.float32)
    for j, weights in enumerate(_weights(source, target)):
        parts = np.flatnonzero(weights)
        if len(parts):
            placed[:, j] = weights[parts] @ joints[:, parts]
            if trust is not None and confidence is not None:
                trust[:, j] = confidence[:, parts].min(axis=1)
    return placed, trust


@lru_cache(maxsize=64)
def _weights(source: Layout, target: Layout) -> Floats:
    given = _common_names(source)
    known = dict(zip(given, np.eye(len(given), dtype=np.float32), strict=True))

    def place(name: str, pending: frozenset[str]) -> Floats | None:
        if name in known or name in pending:
            return known.get(name)
        for blend in _RECIPES.get(name, []):
            parts = [place(part, pending | {name}) for part in blend]
            if all(part is not None for part in parts):
                return np.asarray(np.dot(list(blend.values()), np.array(parts)), np.float32)
        return None

    rows = (place(name, frozenset()) for name in _common_names(target))
    return np.array([np.zeros(len(given)) if row is None else row for row in rows], np.float32)


def _common_names(layout: Layout) -> list[str]:
    """The layout's names, with the usual words in place of its own."""
    usual = dict(zip(layout.torso, TORSO, strict=True))
    if "shoulder_centre" not in layout.body_names:
        usual["neck"] = "shoulder_centre"
    if "left_ankle" not in layout.names:
        usual |= {"left_foot": "left_ankle", "right_foot": "right_ankle"}
    return [usual.get(name, name) for name in layout.names]
