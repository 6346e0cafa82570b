"""NumPy's file of one array, by itself or as an entry of an NPZ file.

A flat row for each frame is read too, if it holds MediaPipe's 33 or 75 landmarks or the layout is
given. A bare array of 21 joints needs its layout.
"""

import math
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import IO

import numpy as np
from numpy.lib import format as npy

from anyview._support.errors import InputError
from anyview._support.limits import MAX_JOINTS
from anyview.clips.clip import Clip
from anyview.clips.files.numbers import as_shares
from anyview.clips.files.reading import reading
from anyview.clips.files.stored import stored_clip
from anyview.layouts import BUILT_IN, Layout

NO_PICKLES = (
    "Pickled objects are never loaded, since they can run code. If you trust the file, load it in "
    "Python and save its frames x joints x 3 numbers with "
    "numpy.save('take.npy', numpy.array(joints, float))."
)
_MAX_TEXT_BYTES = 1 << 20
# What zipfile, zlib and NumPy's header parser raise on a damaged file.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    MemoryError,  # Python's parser, on a header that is nested too deeply
    OSError,
    OverflowError,
    RuntimeError,
    SyntaxError,
    TokenError,
    TypeError,
    ValueError,
)


def read_npy(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    with numpy_file(path, "NPY") as file:
        joints = read_array(file, "the array", path.stat().st_size, is_text=False)
    for usual in [layout] if layout else [BUILT_IN["blazepose33"], BUILT_IN["blazepose75"]]:
        count = len(usual.names)
        if joints.ndim == 2 and joints.shape[1] in (2 * count, 3 * count, 4 * count):
            joints = joints.reshape(len(joints), count, joints.shape[1] // count)
    if joints.ndim == 4 and 1 in joints.shape[:2]:  # An axis of people, before or after the frames
        joints = joints.squeeze(joints.shape.index(1))
    if joints.ndim != 3 or joints.shape[2] not in (2, 3, 4):
        raise InputError(
            f"its shape is {joints.shape}, but must be one person's (frames, joints, 3). The last "
            "may be 2, or 4 with a confidence."
        )
    arrays = {}
    if joints.shape[2] == 4:
        arrays["confidence"] = as_shares(np.nan_to_num(joints[..., 3].astype(float)))
    return stored_clip(path, joints[..., :3], layout, arrays, fps, up, ours=False)


@contextmanager
def numpy_file(path: Path, kind: str) -> Iterator[IO[bytes]]:
    with reading(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            yield file
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{path} is damaged, or is not an {kind} file: {error}.") from error


def read_array(file: IO[bytes], name: str, stored_bytes: int, *, is_text: bool) -> np.ndarray:
    """NumPy by itself would allocate whatever the header claims before it reads any data."""
    first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.kind not in ("U" if is_text else "fiu"):
        cause = f"{name} must hold {'text' if is_text else 'numbers'}, not {dtype}."
        raise InputError(f"{cause} {NO_PICKLES}" if dtype.hasobject else cause)
    if math.prod(shape) * max(dtype.itemsize, 1) > stored_bytes:
        raise ValueError(f"{name} is shorter than its shape {shape} needs")
    if is_text and (math.prod(shape) > 2 * MAX_JOINTS or stored_bytes > _MAX_TEXT_BYTES):
        raise ValueError(f"{name} holds more text than a layout can")
    file.seek(0)
    array = npy.read_array(file, allow_pickle=False)
    if is_text:  # NumPy takes any code, even one that is no character.
        array.astype(dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    return array
