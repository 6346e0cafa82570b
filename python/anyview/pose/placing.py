"""Where a person stands in the room, from their pixels and their size in metres."""

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np

from anyview._support.arrays import Doubles, Floats
from anyview._support.errors import InputError
from anyview.layouts import Layout

FIELD_OF_VIEW = 60.0
"""Degrees across the picture's longer side, as of a usual webcam or phone."""

# The size jitters with the pose, and a few per cent of it are a step towards the camera.
_STEADYING_SECONDS = 0.5
_WIDEST = 170
# As a share of the body's reach from the hips.
_CENTRED = 0.1


def checked_field_of_view(degrees: float | None) -> float:
    if degrees is None:
        return FIELD_OF_VIEW
    if not (isinstance(degrees, Real) and 1 <= degrees <= _WIDEST):
        raise InputError(f"the field of view must be from 1 to {_WIDEST} degrees, not {degrees!r}")
    return float(degrees)


class _Ruler:
    """Compares one person's pixels with their size in metres, frame after frame."""

    def __init__(self, layout: Layout) -> None:
        self._hips = [
            layout.names.index(name) for name in layout.torso[:2] or layout.body_names[:1]
        ]
        self._zoom, self._seconds = 0.0, -math.inf

    def _hips_in(self, points: Floats) -> Floats:
        hips: Floats = points[..., self._hips, :].mean(axis=-2, keepdims=True)
        return hips

    def _measure(
        self, joints: Floats, pixels: Floats, trust: Floats | None, times: Sequence[float]
    ) -> tuple[Doubles, Doubles]:
        """For some frames: the steadied pixels a metre, and the origin's pixel with y up.

        Both are NaN in a frame that does not show the person's size.
        """
        both = np.concatenate([pixels * (1, -1), joints[..., :2]], axis=2)
        seen = np.isfinite(both).all(axis=2, keepdims=True)
        weights = seen * (1.0 if trust is None else trust[..., None] + 0.01)
        weights /= weights.sum(axis=1, keepdims=True) + 1e-30
        both = np.where(seen, both, 0)
        means = (weights * both).sum(axis=1)
        shown, metres = np.split(both - means[:, None], 2, axis=2)
        products, squares = ((weights * it * metres).sum(axis=(1, 2)) for it in (shown, metres))
        zooms = np.where(products > 0, products / (squares + 1e-12), np.nan)
        origins = means[:, :2] - zooms[:, None] * means[:, 2:]
        for at in np.flatnonzero(products > 0).tolist():
            kept = math.exp((self._seconds - times[at]) / _STEADYING_SECONDS)
            zooms[at] = self._zoom = kept * self._zoom + (1 - kept) * float(zooms[at])
            self._seconds = times[at]
        return zooms, origins


class Lifter(_Ruler):
    """Lets one person's hips rise and fall as they do in the picture, right above the origin.

    They begin with their lowest joint at a height of zero. Skeletons that are not centred on the
    hips have their place already, and are left alone.
    """

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._lifts = None if layout.torso else False
        self._height, self._row = math.nan, math.nan

    def lift(self, joints: Floats, pixels: Floats, trust: Floats, times: Sequence[float]) -> Floats:
        """Takes the next frames."""
        hips, rows = self._hips_in(joints), self._hips_in(pixels)[:, 0, 1]
        if self._lifts is None and len(seen := np.flatnonzero(np.isfinite(hips).all(axis=(1, 2)))):
            first, origin = joints[seen[0]], hips[seen[0]]
            self._lifts = bool(np.abs(origin).max() < _CENTRED * np.nanmax(np.abs(first - origin)))
            self._height = float(np.nanmax(origin[:, 1] - first[:, 1]))
        if not self._lifts:
            return joints
        zooms = self._measure(joints, pixels, trust, times)[0]
        for at, (row, zoom) in enumerate(zip(rows.tolist(), zooms.tolist(), strict=True)):
            # Step by step, since a change of zoom would move a height that is measured whole.
            if not math.isnan(step := (self._row - row) / zoom):
                self._height += step
            self._row = self._row if math.isnan(row + zoom) else row
            hips[at, 0, 1] -= self._height
        return np.where(np.isnan(hips), joints, joints - hips)


class Placer(_Ruler):
    """Moves one person's skeletons to the camera's space: x right, y up, z back."""

    def __init__(self, layout: Layout, size: tuple[int, int], field_of_view: float) -> None:
        super().__init__(layout)
        self._centre = np.divide(size, 2) * (1, -1)
        self._focal = max(size) / 2 / math.tan(math.radians(field_of_view) / 2)

    def place(self, joints: Floats, pixels: Floats, trust: Floats | None, seconds: float) -> Floats:
        """Frames come in order. One that does not show the person's size gives NaN."""
        joints = joints - np.nan_to_num(self._hips_in(joints))
        rated = None if trust is None else trust[None]
        (zoom,), (origin,) = self._measure(joints[None], pixels[None], rated, [seconds])
        hips = np.append(origin - self._centre, -self._focal)
        # The network sees each person as if the camera were pointed at them.
        back = -hips / np.linalg.norm(hips)
        right = np.array([back[2], 0, -back[0]]) / math.hypot(back[0], back[2])
        axes = np.array([right, np.cross(back, right), back])
        return np.asarray(joints @ axes + hips / zoom, np.float32)
