"""Where a person stands in the room, from their pixels and their size in metres."""

import math
from numbers import Real

import numpy as np

from anyview._support.arrays import Floats
from anyview._support.errors import InputError

FIELD_OF_VIEW = 60.0
"""Degrees across the picture's longer side, as of a usual webcam or phone."""

# The size jitters with the pose, and a few per cent of it are a step towards the camera.
_STEADYING_SECONDS = 0.5
_WIDEST = 170


def checked_field_of_view(degrees: float | None) -> float:
    if degrees is None:
        return FIELD_OF_VIEW
    if not (isinstance(degrees, Real) and 1 <= degrees <= _WIDEST):
        raise InputError(f"the field of view must be from 1 to {_WIDEST} degrees, not {degrees!r}")
    return float(degrees)


class Placer:
    """Moves one person's hip-centred skeletons to the camera's space: x right, y up, z back."""

    def __init__(self, size: tuple[int, int], field_of_view: float) -> None:
        self._centre = np.divide(size, 2)
        self._focal = max(size) / 2 / math.tan(math.radians(field_of_view) / 2)
        self._zoom, self._seconds = 0.0, -math.inf

    def place(self, joints: Floats, pixels: Floats, trust: Floats | None, seconds: float) -> Floats:
        """Frames come in order. One that does not show the person's size gives NaN."""
        seen = np.isfinite(joints).all(axis=1) & np.isfinite(pixels).all(axis=1)
        if np.count_nonzero(seen) < 2:
            return np.full_like(joints, np.nan)
        weights = np.ones(len(joints))[seen] if trust is None else trust[seen] + 0.01
        weights /= weights.sum()
        shown, metres = (pixels[seen] - self._centre) * (1, -1), joints[seen, :2]
        middle, centre = weights @ shown, weights @ metres
        shown, metres = shown - middle, metres - centre
        zoom = weights @ (shown * metres).sum(axis=1) / (weights @ np.square(metres).sum(1) + 1e-12)
        if not zoom > 0:
            return np.full_like(joints, np.nan)
        kept = math.exp((self._seconds - seconds) / _STEADYING_SECONDS)
        self._zoom, self._seconds = kept * self._zoom + (1 - kept) * zoom, seconds

        hips = np.append(middle - zoom * centre, -self._focal)
        # The network sees each person as if the camera were pointed at them.
        back = -hips / np.linalg.norm(hips)
        right = np.array([back[2], 0, -back[0]]) / math.hypot(back[0], back[2])
        axes = np.array([right, np.cross(back, right), back])
        return np.asarray(joints @ axes + hips / self._zoom, np.float32)
