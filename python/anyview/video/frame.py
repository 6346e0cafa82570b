"""A decoded picture, addressed as a player would show it, without converting it first."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyview import _core
from anyview._support.errors import InputError
from anyview.video.geometry import Placement, check_size

if TYPE_CHECKING:
    from av import VideoFrame

_Standard = _core.Yuv.Standard
# By FFmpeg's colour space number; BT.601 when there is no tag.
_STANDARDS = {1: _Standard.bt709, 7: _Standard.smpte240m, 9: _Standard.bt2020}
_FULL_RANGE = 2
_PLANAR_BITS = {
    f"{family}{chroma}p{suffix}": bits
    for family in ("yuv", "yuvj")
    for chroma in (420, 422, 444)
    for suffix, bits in (("", 8), ("10le", 10), ("12le", 12))
}


class Frame:
    """One picture and its time in seconds.

    `width`, `height` and all coordinates refer to the upright picture with square pixels.
    """

    def __init__(
        self, picture: "VideoFrame | NDArray[np.uint8]", seconds: float, placement: Placement
    ) -> None:
        self._picture = picture
        self._to_stored = placement.to_stored
        self.seconds = seconds
        self.width = placement.width
        self.height = placement.height
        self.size = (self.width, self.height)

    @classmethod
    def from_rgb(cls, rgb: ArrayLike, seconds: float = 0.0) -> "Frame":
        """Wraps a uint8 array of shape (height, width, 3), without copying it."""
        array = np.asarray(rgb)
        if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] != 3 or not array.size:
            raise InputError(
                "a frame must be a uint8 RGB array of shape (height, width, 3), "
                f"not {array.dtype} of shape {array.shape}"
            )
        height, width = array.shape[:2]
        check_size(width, height)
        return cls(array, seconds, Placement(np.eye(3), width, height))

    def rgb(self) -> NDArray[np.uint8]:
        """The whole picture as a new array of shape (height, width, 3)."""
        planes = np.empty((3, self.height, self.width), np.float32)
        self.sample(np.eye(3), planes, low=0.5, high=255.5, black_border=True)
        rgb = np.empty((self.height, self.width, 3), np.uint8)
        for channel, plane in enumerate(planes):
            rgb[..., channel] = plane
        return rgb

    def sample(
        self,
        to_frame: NDArray[np.float64],
        out: NDArray[np.float32],
        *,
        low: float = 0.0,
        high: float = 1.0,
        black_border: bool = False,
    ) -> None:
        """Fills `out`, of shape (3, rows, columns), with RGB from `low` to `high`.

        The 3x3 matrix `to_frame` takes (column, row, 1) of `out` to a position in this frame.
        Outside the frame the border is repeated, or black.
        """
        self._image.sample(to_frame, low, high, black_border, out)

    @cached_property
    def _image(self) -> _core.Image:
        picture, shown = self._picture, (self._to_stored, *self.size)
        if not isinstance(picture, np.ndarray):
            name = picture.format.name
            if bits := _PLANAR_BITS.get(name):
                full_range = picture.color_range == _FULL_RANGE or name.startswith("yuvj")
                yuv = _core.Yuv(_STANDARDS.get(picture.colorspace, _Standard.bt601), full_range)
                planes = [_plane_array(plane, bits) for plane in picture.planes]
                return _core.Image(planes, yuv, bits, *shown)
            picture = picture.to_ndarray(format="rgb24", threads=1).astype(np.uint8, copy=False)
        return _core.Image([picture[..., channel] for channel in range(3)], None, 8, *shown)


def _plane_array(plane: Any, bits: int) -> NDArray[Any]:
    rows = np.frombuffer(plane, np.uint8 if bits == 8 else np.uint16).reshape(plane.height, -1)
    return rows[:, : plane.width]
