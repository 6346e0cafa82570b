"""The colours that a person wears."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from anyview.layouts import Layout
from anyview.pose.estimators.estimator import Pose
from anyview.video import Frame

Look = NDArray[np.float32]
"""Colours on the torso and on the legs, of shape (2, samples, 3); NaN outside the picture."""

_STEPS = np.linspace(0.2, 0.8, 6)  # Along each line.
# Brightness counts for less than hue, since it changes with every shadow.
_TO_LOOK = np.float32([[0.25, 0.25, 0.25], [0.6, -0.6, 0], [0.35, 0.35, -0.7]]).T


@lru_cache(maxsize=16)
def _lines(layout: Layout) -> NDArray[np.intp]:
    """The joints at the ends of four lines across the torso, and of four along the legs."""
    hips, shoulders = layout.torso[:2], layout.torso[2:]
    torso = [(hip, shoulder) for hip in hips for shoulder in shoulders]
    bones = [(parent, joint) for joint, parent in layout.parents.items() if joint in layout.names]
    thighs = [bone for bone in bones if bone[0] in hips and bone[1] not in layout.torso]
    legs = thighs + [bone for bone in bones if bone[0] in dict(thighs).values()]
    lines = torso + (legs * 4 or torso)[:4]
    return np.array([[layout.names.index(name) for name in line] for line in lines])


def look_of(frame: Frame, pose: Pose, layout: Layout, white: float) -> Look:
    """Colours are shares of `white`, so that they stay as they are when the light changes."""
    ends = pose.pixels[_lines(layout)].astype(float)
    ends[:4] = (ends[:4] + ends[:4].mean(axis=0)) / 2  # The torso's outline is half background.
    points = ends[:, :1] + _STEPS[:, None] * (ends[:, 1:] - ends[:, :1])
    maps = np.tile(np.eye(3), (len(points), 1, 1))
    maps[:, :2, 0], maps[:, :2, 2] = points[:, 1] - points[:, 0], points[:, 0]
    colours = np.empty((len(points), 3, 1, len(_STEPS)), np.float32)
    for to_frame, line in zip(maps, colours, strict=True):
        frame.sample(to_frame, line, high=1 / white)
    look = np.minimum(colours[:, :, 0].transpose(0, 2, 1), 1.2) @ _TO_LOOK
    look[~((points >= 0) & (points < frame.size)).all(axis=2)] = np.nan
    return np.asarray(look.reshape(2, -1, 3))


def difference(a: Look, b: Look) -> float:
    """How unlike two looks are, torso to torso and legs to legs; NaN if they share no part."""
    return float(np.fmax.reduce([_unexplained(a, b), _unexplained(b, a)], axis=None))


def novelty(known: Look, seen: Look) -> NDArray[np.float32]:
    """How new each part's colours are to the whole body, since legs can hide their own torso."""
    return _unexplained(known.reshape(1, -1, 3), seen)


def _unexplained(known: Look, seen: Look) -> NDArray[np.float32]:
    """The distance within which a third of each part is known. The rest may be an arm or a wall."""
    apart = np.square(seen[:, :, None] - known[:, None]) @ np.ones(3, np.float32)
    nearest = np.sort(np.sort(apart)[..., known.shape[1] // 12])  # A stray sample explains none.
    return np.asarray(nearest[:, seen.shape[1] // 3] ** 0.5)


def blended(known: Look, seen: Look, turn: int) -> Look:
    """`known` with one sample of each part renewed, so that it spans the last second or two."""
    look = np.where(np.isnan(known), seen, known)
    sample = 7 * turn % look.shape[1]
    look[:, sample] = np.where(np.isnan(seen), look, seen)[:, sample]
    return look
