"""The axis that points against gravity."""

import numpy as np

from anyview import _core
from anyview._support.arrays import Floats
from anyview._support.errors import InputError

_AXES = {
    "x": _core.Up.x,
    "y": _core.Up.y,
    "z": _core.Up.z,
    "-x": _core.Up.minus_x,
    "-y": _core.Up.minus_y,
    "-z": _core.Up.minus_z,
}
UP_AXES = tuple(_AXES)


def vertical(up: str | None) -> Floats:
    """The axis as a unit vector, or zero for None."""
    return np.array([(up == axis) - (up == f"-{axis}") for axis in "xyz"], np.float32)


def native_up(up: object) -> _core.Up:
    """The core's value for "y", "-z" and so on, or for None."""
    if up is None:
        return _core.Up.unknown
    if not isinstance(up, str) or up not in _AXES:
        raise InputError(f"up must be one of {', '.join(map(repr, _AXES))} or None, not {up!r}")
    return _AXES[up]
