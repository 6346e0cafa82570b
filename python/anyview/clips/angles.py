"""The angles of a clip's knees, hips, elbows and shoulders."""

from contextlib import suppress

import numpy as np

from anyview import _core
from anyview._support.arrays import Doubles, Floats
from anyview._support.errors import NoPersonError
from anyview.clips.depth import in_space
from anyview.layouts import Layout

_SIDES = ("left", "right")


def joint_angles(
    native: _core.Clip, joints: Floats, times: Doubles, layout: Layout
) -> dict[str, Floats]:
    """Degrees in each frame, for the joints that the layout has, and NaN where one is missing."""
    points = _points(native, joints, times, layout)
    hips, shoulders = layout.torso[:2], layout.torso[2:]
    # Hips are narrower than shoulders, so either side by itself would slant.
    rises = np.array([points[top] - points[low] for low, top in zip(hips, shoulders, strict=True)])
    trunk = np.nansum(rises, axis=0)
    first_child = {parent: joint for joint, parent in reversed(list(layout.parents.items()))}
    angles = {}
    for outer, inner, roots, inward in (
        ("knee", "hip", hips, trunk),
        ("elbow", "shoulder", shoulders, -trunk),
    ):
        for side, root in zip(_SIDES, roots, strict=True):
            if middle := first_child.get(root):
                limb = points[middle] - points[root]
                angles[f"{side}_{inner}"] = _degrees(inward, limb)
                if end := first_child.get(middle):
                    angles[f"{side}_{outer}"] = _degrees(-limb, points[end] - points[middle])
    return angles


def _points(
    native: _core.Clip, joints: Floats, times: Doubles, layout: Layout
) -> dict[str, Floats]:
    """Cleaning gives stretched axes one unit, but what it fills in was not measured."""
    given = layout._body.mark_lost(in_space(joints))
    points = dict(zip(layout.names, given.swapaxes(0, 1), strict=True))
    with suppress(NoPersonError):
        cleaned, kept = layout._body.clean(native, 0)
        rows = np.searchsorted(kept, times, "right") - 1
        for place, name in enumerate(layout.body_names):
            if name in points:
                is_seen = np.isfinite(points[name]).all(axis=1, keepdims=True)
                points[name] = np.where(is_seen, cleaned[rows, place], np.float32("nan"))
    return points


def _degrees(one: Floats, other: Floats) -> Floats:
    sine, cosine = np.linalg.norm(np.cross(one, other), axis=1), (one * other).sum(axis=1)
    radians = np.where((sine == 0) & (cosine == 0), np.nan, np.arctan2(sine, cosine))
    return np.asarray(np.degrees(radians), np.float32)
