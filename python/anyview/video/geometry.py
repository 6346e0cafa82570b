"""Where stored pixels appear on screen: rotation, mirroring, pixel aspect and size changes."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import InputError
from anyview._support.limits import MAX_PIXELS

if TYPE_CHECKING:
    from av import VideoFrame


class Placement(NamedTuple):
    """The upright picture's size, and the 3x3 map from its pixels to the stored ones."""

    to_stored: NDArray[np.float64]
    width: int
    height: int


def check_size(width: float, height: float) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(
            f"frames of {width:.0f} x {height:.0f} pass the limit of {MAX_PIXELS:,} pixels"
        )


def place(picture: "VideoFrame", pixel_aspect: float, canvas: Placement | None) -> Placement:
    """Places a picture upright; with a `canvas`, centred in that size and scaled to fit."""
    to_screen = _display_turn(picture) @ np.diag([pixel_aspect, 1.0])
    stored = np.array([picture.width, picture.height])
    shown = np.abs(to_screen) @ stored
    check_size(*shown)
    size = np.maximum(shown.round(), 1)
    if canvas is not None:
        size = np.array([canvas.width, canvas.height])
        to_screen *= (size / shown).min()
    to_stored = np.eye(3)
    to_stored[:2, :2] = np.linalg.inv(to_screen)
    to_stored[:2, 2] = (stored - 1) / 2 - to_stored[:2, :2] @ (size - 1) / 2
    return Placement(to_stored, int(size[0]), int(size[1]))


def _display_turn(picture: "VideoFrame") -> NDArray[np.float64]:
    """The rotation or reflection in the display matrix, without its scale."""
    matrix = picture.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return np.eye(2)
    left, scales, right = np.linalg.svd(np.frombuffer(matrix, np.int32).reshape(3, 3)[:2, :2].T)
    return np.round(left @ right, 12) if scales.all() else np.eye(2)
