"""Square, turned parts of a frame."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Region(NamedTuple):
    """A square with its centre and side in pixels, turned clockwise by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    def to_frame(self, size: int) -> NDArray[np.float64]:
        """The 3x3 map from the pixels of a `size` x `size` crop to those of the frame."""
        step = self.side / size
        cos, sin = step * math.cos(self.angle), step * math.sin(self.angle)
        left, top = self.x - (cos - sin) * size / 2, self.y - (sin + cos) * size / 2
        return np.array([[cos, -sin, left], [sin, cos, top], [0.0, 0.0, 1.0]])

    def locate(self, points: NDArray[np.floating], size: int) -> NDArray[np.float64]:
        """Where points of shape (n, 2) in a `size` x `size` crop lie in the frame."""
        matrix = self.to_frame(size)
        return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2])

    def upright(self, joints: NDArray[np.floating]) -> NDArray[np.float32]:
        """Turns joints from the crop's axes (x right, y down, z away) to y up, z to the camera."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        turn = np.array([[cos, -sin, 0], [-sin, -cos, 0], [0, 0, -1]])
        return np.asarray(joints @ turn, np.float32)

    def distance(self, other: "Region") -> float:
        """How far apart two regions are in place and size, in units of their side."""
        shift = math.hypot(self.x - other.x, self.y - other.y) / max(self.side, other.side)
        return math.hypot(shift, math.log(self.side / other.side) / 2)

    def is_apart_from(self, others: Iterable["Region"]) -> bool:
        """Whether this region frames somebody whom none of the others does."""
        return all(self.distance(other) > 0.2 for other in others)

    def nudged(self, turn: float, zoom: float) -> "Region":
        return Region(self.x, self.y, self.side * zoom, self.angle + turn)

    def prominence(self, frame_size: tuple[int, int]) -> float:
        """The size as a share of the frame's, lowered by up to half towards the frame's edges."""
        width, height = frame_size
        off_centre = math.hypot(2 * self.x / width - 1, 2 * self.y / height - 1)
        return min(self.side / max(frame_size), 1.1) * (1 - 0.5 * min(off_centre, 1))
