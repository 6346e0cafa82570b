"""The colours that a person wears."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from anyview.layouts import Layout
from anyview.pose.estimators.estimator import Pose
from anyview.pose.tracking.tuning import PATIENCE, SAME_LOOK
from anyview.video import Frame

Look = NDArray[np.float32]
"""Colours on the torso and on the legs, of shape (2, samples, 3); NaN outside the picture."""

_GRID = 32
# Brightness counts for less than hue, since it changes with every shadow.
_TO_LOOK = np.array([[0.25, 0.25, 0.25], [0.6, -0.6, 0], [0.35, 0.35, -0.7]], np.float32).T


@lru_cache(maxsize=16)
def _blend(layout: Layout) -> NDArray[np.float64]:
    """The matrix from joints to points on four lines across the torso, and four along the legs."""
    joint = dict(zip(layout.names, np.eye(len(layout.names)), strict=True))
    hips, shoulders = layout.torso[:2], layout.torso[2:]
    middle = np.mean([joint[name] for name in layout.torso], axis=0)
    inner = {name: (joint[name] + middle) / 2 for name in layout.torso}  # Clear of the outline.
    torso = [(inner[hip], inner[shoulder]) for hip in hips for shoulder in shoulders]
    bones = [(parent, name) for name, parent in layout.parents.items() if name in joint]
    thighs = {name: hip for hip, name in bones if hip in hips and name not in layout.torso}
    legs = [(joint[a], joint[b]) for a, b in bones if a in thighs or b in thighs]
    lines = torso + (legs * 4 or torso)[:4]
    return np.concatenate([np.linspace(a, b, 8)[1:-1] for a, b in lines])


def look_of(frame: Frame, pose: Pose, layout: Layout, white: float) -> Look:
    """Colours are shares of `white`, so that they stay as they are when the light changes."""
    points = _blend(layout) @ np.where(np.isnan(pose.pixels), 0, pose.pixels)
    corner = points.min(axis=0)
    step = (points.max(axis=0) - corner + 1) / (_GRID - 1)
    to_frame = np.array([[step[0], 0, corner[0]], [0, step[1], corner[1]], [0, 0, 1]])
    grid = np.empty((3, _GRID, _GRID), np.float32)
    frame.sample(to_frame, grid, high=1 / white)
    columns, rows = ((points - corner) / step + 0.5).astype(np.intp).T
    look = np.minimum(grid[:, rows, columns].T, 1.2) @ _TO_LOOK
    look[((points < 0) | (points >= frame.size)).any(axis=1)] = np.nan
    return np.asarray(look.reshape(2, -1, 3))


def difference(a: Look, b: Look) -> float:
    """How unlike two looks are, torso to torso and legs to legs; NaN if they share no part."""
    return float(np.fmax.reduce([_unexplained(a, b), _unexplained(b, a)], axis=None))


def is_new(known: Look, seen: Look) -> NDArray[np.bool_]:
    return _novelty(known, seen) > 2 * SAME_LOOK


def _novelty(known: Look, seen: Look) -> NDArray[np.float32]:
    """How new each part's colours are to the whole body, since legs can hide their own torso."""
    return _unexplained(known.reshape(1, -1, 3), seen)


def _unexplained(known: Look, seen: Look) -> NDArray[np.float32]:
    """The distance within which a third of each part is known. The rest may be an arm or a wall."""
    apart = np.square(seen[:, :, None] - known[:, None]) @ np.ones(3, np.float32)
    nearest = np.sort(np.sort(apart)[..., known.shape[1] // 12])  # A stray sample explains none.
    return np.asarray(nearest[:, seen.shape[1] // 3] ** 0.5)


class Clothes:
    """What one person has worn over the last second or two."""

    def __init__(self, look: Look, seconds: float) -> None:
        self.look = self._last = look
        self.unlike = 0.0
        self._alike_at, self._sample = seconds, 0

    @property
    def have_changed(self) -> bool:
        """Whether the person has put on a coat, or the skeleton has slid onto a passer-by."""
        return self.unlike > 2 * SAME_LOOK

    def have_moved_to(self, look: Look) -> bool:
        return self.have_changed and difference(self.look, look) < SAME_LOOK

    def accept(self, look: Look, seconds: float) -> bool:
        """Takes the next look, unless its colours are new all over or all at once."""
        before, self._last = self._last, look
        self.unlike = float(np.fmax.reduce(_novelty(self.look, look)))
        if self.have_changed:
            stranger = is_new(self.look, look).all() or is_new(before, look).any()
            if not stranger and seconds - self._alike_at > PATIENCE:
                self.look = look
            return not stranger
        self._alike_at, self._sample = seconds, (self._sample + 7) % look.shape[1]
        renewed = np.isnan(self.look)
        renewed[:, self._sample] = ~np.isnan(look[:, self._sample])
        self.look = np.where(renewed, look, self.look)
        return True
