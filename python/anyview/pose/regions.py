"""Square, turned parts of a frame."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview import _core
from anyview.video import Frame


class Region(NamedTuple):
    """A square with its centre and side in pixels, turned clockwise by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    def to_frame(self, size: int) -> NDArray[np.float64]:
        """The 3x3 map from the pixels of a `size` x `size` crop to those of the frame."""
        return np.reshape([*_core.region_to_frame(self, size), 0, 0, 1], (3, 3))

    def locate(self, points: NDArray[np.floating], size: int) -> NDArray[np.float64]:
        """Where points of shape (n, 2) in a `size` x `size` crop lie in the frame."""
        matrix = self.to_frame(size)
        return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2])

    def upright(self, joints: NDArray[np.floating]) -> NDArray[np.float32]:
        """Turns joints from the crop's axes (x right, y down, z away) to y up, z to the camera."""
        return _core.region_upright(self, joints)

    def distance(self, other: "Region") -> float:
        """How far apart two regions are in place and size, in units of their side."""
        return _core.region_distance(self, other)


def crop(
    frame: Frame,
    regions: Sequence[Region],
    size: int,
    low: float = 0.0,
    high: float = 1.0,
    black_border: bool = False,
) -> NDArray[np.float32]:
    """RGB crops of shape (regions, 3, size, size). A dim crop is brightened."""
    return frame._image.crop(regions, size, low, high, black_border)
