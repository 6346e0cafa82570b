"""Tells people apart by the colours that they wear."""

import numpy as np
from numpy.typing import NDArray

from anyview.pose.regions import Region
from anyview.video import Frame

Look = NDArray[np.float32]

SAME_LOOK = 0.12
# In a region 100 pixels wide, a grid of 12 x 4 points from the chest down to the thighs.
_STRIP = np.array([[2.0, 0, 47], [0, 2.5, 34], [0, 0, 1]])


def look_of(frame: Frame, region: Region) -> Look:
    """The mean colours of the upper and the lower body."""
    strip = np.empty((3, 12, 4), np.float32)
    frame.sample(region.to_frame(100) @ _STRIP, strip)
    return np.asarray(strip.reshape(6, -1).mean(axis=1))


def difference(a: Look, b: Look) -> float:
    """Zero for equal looks and one for black against white."""
    return float(np.sqrt(np.square(a - b).mean()))
