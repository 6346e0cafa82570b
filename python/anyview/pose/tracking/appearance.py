"""What the pixels themselves say: the colours that a person wears, and whether anything moves."""

import math

import numpy as np
from numpy.typing import NDArray

from anyview.pose.regions import Region
from anyview.video import Frame

Look = NDArray[np.float32]

SAME_LOOK = 0.12
_MOVEMENT = 0.08
# In a region 100 pixels wide, a grid of 12 x 4 points from the chest down to the thighs.
_STRIP = np.array([[2.0, 0, 47], [0, 2.5, 34], [0, 0, 1]])


def look_of(frame: Frame, region: Region) -> Look:
    """The mean colours of the upper and the lower body."""
    strip = np.empty((3, 12, 4), np.float32)
    frame.sample(region.to_frame(100) @ _STRIP, strip)
    return np.asarray(strip.reshape(6, 24).sum(axis=1) / 24)


def difference(a: Look, b: Look) -> float:
    """Zero for equal looks and one for black against white."""
    return math.dist(a.tolist(), b.tolist()) / math.sqrt(len(a))


class Snapshot:
    """A coarse picture of a region, in which sensor noise averages out."""

    def __init__(self, frame: Frame, region: Region) -> None:
        self.seconds = frame.seconds
        self._to_frame = region.nudged(0, 0.8).to_frame(64)
        self._cells = self._take(frame)

    def has_changed(self, frame: Frame) -> bool:
        return bool(np.abs(self._take(frame) - self._cells).max() > _MOVEMENT)

    def _take(self, frame: Frame) -> NDArray[np.float32]:
        pixels = np.empty((3, 64, 64), np.float32)
        frame.sample(self._to_frame, pixels)
        cells = pixels.reshape(3, 16, 4, 16, 4).mean(axis=(2, 4))
        return np.asarray(cells - cells.mean())  # A change of exposure is no movement.
