"""A clip as NPZ. It keeps everything, and holds plain arrays only, never a pickle.

Every release reads all earlier versions. A change that older readers would misread needs a new
version number; a new entry that they can ignore does not.
"""

import json
import math
import warnings
import zipfile
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from anyview._support.arrays import Floats
from anyview._support.errors import InputError
from anyview._support.limits import MAX_JOINTS
from anyview.clips.clip import Clip
from anyview.clips.files.reading import reading, require_size
from anyview.clips.files.stored import stored_clip
from anyview.clips.scene import Scene, Skeletons, everybody_in
from anyview.layouts import BUILT_IN, Layout, get_layout
from anyview.layouts.layout import RECORD_FIELDS

VERSION = 2

_NUMBERS = ("anyview_version", "joints", "times", "fps", "confidence")
_TEXTS = (*RECORD_FIELDS, "up", "pose_source")
_MAX_PEOPLE = 1000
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


def write_npz(clip: Skeletons, path: Path) -> None:
    """A scene's joints and confidence have a first axis of people."""
    people = everybody_in(clip)

    def gather(arrays: list[Floats]) -> Floats:
        return np.stack(arrays) if isinstance(clip, Scene) else arrays[0]

    record = clip.layout.to_record()
    if clip.layout == BUILT_IN.get(clip.layout.name):
        record = {key: record[key] for key in ("layout", "layout.names")}
    entries: dict[str, Any] = {key: np.array(texts, dtype=str) for key, texts in record.items()}
    entries |= {"anyview_version": VERSION, "layout": clip.layout.name}
    if any(it.confidence is not None for it in people):
        sure = np.ones(people[0].joints.shape[:2], np.float32)
        entries["confidence"] = gather(
            [sure if it.confidence is None else it.confidence for it in people]
        )
    if clip.up is not None:
        entries["up"] = clip.up
    if clip.pose_source is not None:
        entries["pose_source"] = json.dumps(clip.pose_source)
    with path.open("wb") as file:
        # The joints go last, so that damage which cuts the list of entries short is noticed.
        np.savez(file, **entries, times=clip.times, joints=gather([it.joints for it in people]))


def read_npz(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Skeletons:
    with reading(path), path.open("rb") as file:
        try:
            arrays = _read_arrays(file, path)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{path} is damaged, or is not an NPZ file: {error}.") from error
    if "joints" not in arrays:
        raise InputError(f"{path} has no array named 'joints', of shape (frames, joints, 3).")
    texts = {key: arrays[key].ravel().tolist() for key in _TEXTS if key in arrays}
    try:
        layout = _layout(texts) if "layout" in texts else layout
        pose_source = json.loads(texts["pose_source"][0]) if "pose_source" in texts else None
    except (LookupError, RecursionError, ValueError) as error:
        raise InputError(f"{path} has an unusable layout or pose source: {error}.") from error
    if not isinstance(pose_source, dict | None):
        raise InputError(f"{path}: 'pose_source' must be a JSON object.")
    version = arrays.get("anyview_version")
    if "up" in texts:
        up = " ".join(texts["up"])
    elif pose_source and version == 1:
        up = "y"  # Version 1 has no such entry, but its pose estimation always gave this.

    def clip_of(own: dict[str, np.ndarray]) -> Clip:
        ours = version is not None
        return stored_clip(path, own["joints"], layout, own, fps, up, pose_source, ours=ours)

    return (
        Scene(map(clip_of, _each_person(arrays))) if arrays["joints"].ndim == 4 else clip_of(arrays)
    )


def _each_person(arrays: dict[str, np.ndarray]) -> list[dict[str, np.ndarray]]:
    own = {key: arrays[key] for key in ("joints", "confidence") if key in arrays}
    count = len(own["joints"])
    if not 2 <= count <= _MAX_PEOPLE or any(it.shape[:1] != (count,) for it in own.values()):
        raise InputError(
            f"the joints must have shape (frames, joints, 3), or for a scene of 2 to {_MAX_PEOPLE} "
            "people (people, frames, joints, 3), and the confidence must match"
        )
    return [arrays | {key: values[at] for key, values in own.items()} for at in range(count)]


def _read_arrays(file: IO[bytes], path: Path) -> dict[str, np.ndarray]:
    arrays = {}
    with zipfile.ZipFile(file) as archive, warnings.catch_warnings(action="ignore"):
        members = {member.filename.removesuffix(".npy"): member for member in archive.infolist()}
        for member in members.values():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("its compression is none that NumPy writes")
            archive.open(member).close()  # Compares the two copies of its name.
        wanted = {key: members[key] for key in _NUMBERS + _TEXTS if key in members}
        require_size(sum(member.file_size for member in wanted.values()), path)
        for key, member in wanted.items():
            with archive.open(member) as entry:
                _check_header(entry, key, member.file_size, path)
                entry.seek(0)
                arrays[key] = npy.read_array(entry, allow_pickle=False)
            if key == "anyview_version" and arrays[key].item() > VERSION:
                raise InputError(f"{path} was written by a later anyview. Upgrade to read it.")
            if key in _TEXTS:  # NumPy takes any code, even one that is no character.
                arrays[key].astype(arrays[key].dtype.newbyteorder("<")).tobytes().decode(
                    "utf-32-le"
                )
    return arrays


def _check_header(entry: IO[bytes], key: str, stored_bytes: int, path: Path) -> None:
    """NumPy would allocate whatever the header claims before it reads any data."""
    first_version = npy.read_magic(entry) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0)(
        entry
    )
    is_text, count = key in _TEXTS, math.prod(shape)
    if dtype.kind not in ("U" if is_text else "fiu"):
        raise InputError(
            f"{path}: '{key}' must hold {'text' if is_text else 'numbers'}, not {dtype}. "
            "Pickled objects are never loaded."
        )
    if count * max(dtype.itemsize, 1) > stored_bytes:
        raise ValueError(f"'{key}' is shorter than its shape {shape} needs")
    if is_text and (count > 2 * MAX_JOINTS or stored_bytes > _MAX_TEXT_BYTES):
        raise ValueError(f"'{key}' holds more text than a layout can")


def _layout(texts: dict[str, list[str]]) -> Layout:
    if "layout.parents" in texts:
        return Layout.from_record(texts)
    return get_layout(texts["layout"][0])
