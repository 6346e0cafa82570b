"""A descriptor's settings and what it has learned, in the form that the core and files hold."""

from typing import Any, TypeAlias

import numpy as np

from anyview._support.errors import InputError

State: TypeAlias = dict[str, Any]
"""Text, lists of text, numbers and arrays, by name. Whole numbers and fractions stay apart."""


def to_entries(state: State) -> dict[str, Any]:
    return {name: _entry(name, value) for name, value in state.items()}


def _entry(name: str, value: Any) -> Any:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    array = np.atleast_1d(value)
    if array.dtype.kind in "iub":
        return array.astype(np.int64).clip(-(2**31), 2**31 - 1).astype(np.int32)
    if array.dtype.kind != "f":
        raise InputError(f"'{name}' cannot be {value!r}")
    return array.astype(np.float32, copy=False)
