"""Whatever users pass as numbers, in the form that the core reads."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyview._support.errors import InputError

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[Any]

_Float = TypeVar("_Float", np.float32, np.float64)


def real_array(values: ArrayLike, what: str) -> NDArray[Any]:
    """An array of real numbers, not yet converted. None and masked values become NaN."""
    try:
        array = np.asanyarray(values)
        if array.dtype.kind == "O":
            array = array.astype(np.float64)
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"{what} must be a regular array of numbers ({error})") from None
    if array.dtype.kind not in "fiub":
        raise InputError(f"{what} must be real numbers, not {array.dtype}")
    if type(array) is not np.ndarray and np.ma.isMaskedArray(array):
        return np.ma.filled(array.astype(np.float64), np.nan)
    return np.asarray(array)


def checked_rate(fps: float) -> float:
    rate = real_array(fps, "fps")
    if rate.ndim or not 0 < rate < np.inf:
        raise InputError(f"fps must be a positive number, not {fps!r}")
    return float(rate)


def floats(values: ArrayLike, what: str) -> Floats:
    return _contiguous(values, np.float32, what)


def doubles(values: ArrayLike, what: str) -> Doubles:
    return _contiguous(values, np.float64, what)


def _contiguous(values: ArrayLike, dtype: type[_Float], what: str) -> NDArray[_Float]:
    """A contiguous array of `dtype`, copied only if it is not one already."""
    array = real_array(values, what)
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned:
        return array
    with np.errstate(over="ignore"):  # What overflows is infinite, and refused as such.
        return np.array(array, dtype=dtype, order="C")
