"""Where the picture has changed lately, by more than its noise."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from anyview.pose.regions import Region
from anyview.pose.tracking.tuning import CHANGE
from anyview.video import Frame

Body = NDArray[np.float32]

_CELLS = 40  # Along the longer side. Each is the mean of 4 x 4 samples.
_MEMORY_SECONDS = 0.5


class Changes:
    """Compares a coarse copy of each frame with the frames just before, and with the empty room.

    A body is given as the pixels of its joints.
    """

    def __init__(self, frame: Frame) -> None:
        self._size = frame.size
        self._cell = max(frame.size) / _CELLS
        columns, rows = (max(round(side / self._cell), 1) for side in frame.size)
        self._samples = np.empty((3, 4 * rows, 4 * columns), np.float32)
        self._mean, self.seconds = self._cells(frame), frame.seconds
        self._room = self._mean.copy()  # NaN where it has not been seen empty.
        self.update(frame, [])

    def update(self, frame: Frame, bodies: Iterable[Body]) -> None:
        """Takes the next frame, and the people who were known before it."""
        self._now = self._cells(frame)
        self.white = max(_quantile(self._now, 0.9), 0.01)
        self._mean *= (self._now.sum() + 1) / (self._mean.sum() + 1)  # Exposure is no change.
        shift = self._now - self._mean
        apart = np.abs(shift).max(axis=0)
        # Most cells hold only noise, and so tell its level.
        self._least = min(max(3.5 * _quantile(apart, 0.7), CHANGE[0] * self.white), CHANGE[1])
        self._changed = apart > self._least
        self._mean += shift * (1 - math.exp((self.seconds - frame.seconds) / _MEMORY_SECONDS))
        self.seconds = frame.seconds
        np.copyto(self._room, self._mean, where=~self._changed & self._outside(bodies))

    def near(self, body: Body) -> bool:
        return bool(self._changed[self._box(body)].any())

    def at(self, body: Body) -> bool:
        return bool(self._changed[self._under(body)].any())

    def is_scenery(self, body: Body) -> bool:
        """Whether there is nothing under this skeleton but the empty room."""
        return self._share_of_room(body) > 0.9

    def mark_occupied(self, body: Body) -> None:
        """Takes a newly found person out of the room, if they kept still enough to pass for it."""
        if self._share_of_room(body) > 0.7:
            self._room[:, *self._box(body)] = np.nan

    def patches(self, bodies: Iterable[Body]) -> list[Region]:
        """A region around each patch of change outside these bodies, turned if it lies flat."""
        changed = self._changed & self._outside(bodies)
        regions = []
        for left, right in _runs(changed.any(axis=0)):
            for top, bottom in _runs(changed[:, left:right].any(axis=1)):
                width, height = right - left, bottom - top
                if width * height > 1:
                    box = (left + right) / 2, (top + bottom) / 2, 1.4 * max(width, height)
                    x, y, side = (self._cell * each for each in box)
                    regions.append(Region(x, y, side, math.pi / 2 * (width > height)))
        return sorted(regions, key=lambda region: -region.side)

    def _share_of_room(self, body: Body) -> float:
        rows, columns = self._under(body)
        apart = np.abs(self._now[:, rows, columns] - self._room[:, rows, columns]).max(axis=0)
        return float((apart < self._least).mean())

    def _outside(self, bodies: Iterable[Body]) -> NDArray[np.bool_]:
        outside = np.ones(self._changed.shape, bool)
        for body in bodies:
            outside[self._box(body)] = False
        return outside

    def _under(self, body: Body) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        cells = body[((body >= 0) & (body < self._size)).all(axis=1)] / self._cell
        rows, columns = np.minimum(cells[:, ::-1], np.subtract(self._changed.shape, 1)).T
        return rows.astype(np.intp), columns.astype(np.intp)

    def _box(self, body: Body) -> tuple[slice, slice]:
        low, high = np.fmin.reduce(body) / self._cell, np.fmax.reduce(body) / self._cell
        margin = 1 + 0.15 * (high - low).max()
        (left, top), (right, bottom) = np.clip([low - margin, high + margin + 1], 0, _CELLS)
        return slice(int(top), int(bottom)), slice(int(left), int(right))

    def _cells(self, frame: Frame) -> NDArray[np.float32]:
        frame.sample(np.diag([self._cell / 4, self._cell / 4, 1]), self._samples, high=1 / 16)
        rows = sum(self._samples[:, k::4] for k in range(4))
        return np.asarray(sum(np.asarray(rows)[..., k::4] for k in range(4)))


def _quantile(values: NDArray[np.float32], share: float) -> float:
    """As NumPy's, which takes ten times as long on so few values."""
    return float(np.sort(values, axis=None)[int(share * values.size)])


def _runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and stop of each run of flags, bridging gaps of up to two."""
    at = np.flatnonzero(flags)
    runs = np.split(at, np.flatnonzero(np.diff(at) > 3) + 1) if len(at) else []
    return [(int(run[0]), int(run[-1]) + 1) for run in runs]
