"""A clip as NPZ. It keeps everything, and holds plain arrays only, never a pickle.

Every release reads all earlier versions. A change that older readers would misread needs a new
version number; a new entry that they can ignore does not.

Version 1 has no "up", and is read as y if it has a "pose_source".
"""

import json
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

from anyview._support.arrays import Floats
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.npy_clip import numpy_file, read_array
from anyview.clips.files.reading import require_size
from anyview.clips.files.stored import stored_clip
from anyview.clips.scene import Scene, Skeletons, everybody_in
from anyview.layouts import BUILT_IN, Layout, get_layout
from anyview.layouts.layout import RECORD_FIELDS

VERSION = 2

_NUMBERS = ("anyview_version", "joints", "times", "fps", "confidence")
_TEXTS = (*RECORD_FIELDS, "up", "pose_source")
_MAX_PEOPLE = 1000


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
    with numpy_file(path, "NPZ") as file:
        arrays = _read_arrays(file, path)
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
    with zipfile.ZipFile(file) as archive:
        members = {member.filename.removesuffix(".npy"): member for member in archive.infolist()}
        for member in members.values():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("its compression is none that NumPy writes")
            archive.open(member).close()  # Compares the two copies of its name.
        wanted = {key: members[key] for key in _NUMBERS + _TEXTS if key in members}
        require_size(sum(member.file_size for member in wanted.values()), path)
        for key, member in wanted.items():
            with archive.open(member) as entry:
                is_text = key in _TEXTS
                arrays[key] = read_array(entry, f"'{key}'", member.file_size, is_text=is_text)
            if key == "anyview_version" and arrays[key].item() > VERSION:
                raise InputError(f"{path} was written by a later anyview. Upgrade to read it.")
    return arrays


def _layout(texts: dict[str, list[str]]) -> Layout:
    if "layout.parents" in texts:
        return Layout.from_record(texts)
    return get_layout(texts["layout"][0])
