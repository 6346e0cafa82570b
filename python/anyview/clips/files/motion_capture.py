"""The step that TRC, BVH and C3D share: named points to a clip."""

import numpy as np

from anyview._support.arrays import Doubles, Floats
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.layouts.matching import Match


def captured_clip(
    match: Match, points: np.ndarray, times: Doubles, up: str | None, usual_up: str
) -> Clip:
    """Writers do not all keep to their format's `usual_up`, so the body must bear it out."""
    joints, _ = match.joints(points)
    if up is None and _starts_upright(joints, match.layout, usual_up):
        up = usual_up
    return Clip(joints, match.layout, times=times, up=up, sparse=True)


def _starts_upright(joints: Floats, layout: Layout, up: str) -> bool:
    torsos = joints[:, [layout.names.index(name) for name in layout.torso]]
    seen = torsos[np.all(np.abs(torsos).sum(axis=2) > 0, axis=1)]
    if not len(seen):
        return False
    rise = seen[0, 2:].sum(axis=0) - seen[0, :2].sum(axis=0)
    axis = np.abs(rise).argmax()
    return up == "-" * int(rise[axis] < 0) + "xyz"[axis]
