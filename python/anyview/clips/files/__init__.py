"""Skeleton files: NPZ and CSV in both directions, and those of other tools to read."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

import numpy as np

from anyview._support.arrays import checked_rate
from anyview._support.atomic import atomic_path
from anyview._support.errors import InputError
from anyview.clips.files.bvh_clip import read_bvh
from anyview.clips.files.c3d_clip import read_c3d
from anyview.clips.files.csv_clip import read_csv
from anyview.clips.files.csv_writing import write_csv
from anyview.clips.files.json_clip import read_json
from anyview.clips.files.npy_clip import NO_PICKLES, read_npy
from anyview.clips.files.npz_clip import read_npz, write_npz
from anyview.clips.files.ntu_clip import read_ntu
from anyview.clips.files.openpose_clip import is_openpose_folder, read_openpose
from anyview.clips.files.trc_clip import read_trc
from anyview.clips.scene import Scene, Skeletons, everybody_in
from anyview.clips.up import native_up
from anyview.layouts import Layout, get_layout

__all__ = [
    "SKELETON_SUFFIXES",
    "WRITABLE_SUFFIXES",
    "holds_skeletons",
    "is_openpose_folder",
    "read_clip",
    "read_scene",
    "read_skeletons",
    "write_clip",
]

_READERS: dict[str, Callable[[Path, Layout | None, float | None, str | None], Skeletons]] = {
    ".npz": read_npz,
    ".npy": read_npy,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".json": read_json,
    ".skeleton": read_ntu,
    ".trc": read_trc,
    ".bvh": read_bvh,
    ".c3d": read_c3d,
}
_WRITERS: dict[str, Callable[[Skeletons, Path], None]] = {".npz": write_npz, ".csv": write_csv}
_PICKLE_SUFFIXES = frozenset({".pkl", ".pickle", ".joblib", ".pt", ".pth"})
SKELETON_SUFFIXES = frozenset(_READERS)
WRITABLE_SUFFIXES = frozenset(_WRITERS)


def read_clip(
    path: str | PathLike[str],
    layout: str | Layout | None = None,
    fps: float | None = None,
    up: str | None = None,
) -> Skeletons:
    """Read a skeleton file, or a folder of OpenPose's.

    ``layout``, ``fps`` and ``up`` stand in for what it does not say. It gives a `Scene` only if
    the file was written as one; of an NTU file's bodies, it gives the one that moves most.
    """
    return _read_as_expected(path, layout, fps, up, main_only=True)


def read_scene(
    path: str | PathLike[str],
    layout: str | Layout | None = None,
    fps: float | None = None,
    up: str | None = None,
) -> Scene:
    """As `read_clip`, with everybody in an NPZ file of a scene, or both bodies of an NTU file."""
    scene = _read_as_expected(path, layout, fps, up, main_only=False)
    if not isinstance(scene, Scene):
        raise InputError(f"{path} gives one person. Read it with read_clip.")
    return scene


def _read_as_expected(
    path: str | PathLike[str],
    layout: str | Layout | None,
    fps: float | None,
    up: str | None,
    main_only: bool,
) -> Skeletons:
    expected = None if layout is None else get_layout(layout)
    clip = read_skeletons(Path(path), expected, fps, up, main_only)
    if expected is not None and clip.layout != expected:
        raise InputError(
            f"{path} holds {clip.layout.name} skeletons, not {expected.name}. Read it without a "
            "layout and convert it with to_layout."
        )
    return clip


def read_skeletons(
    path: Path, layout: Layout | None, fps: float | None, up: str | None, main_only: bool = True
) -> Skeletons:
    """As `read_clip`, but the file may turn out to have another layout."""
    reader = read_openpose if is_openpose_folder(path) else _READERS.get(path.suffix.lower())
    if reader is None and path.suffix.lower() in _PICKLE_SUFFIXES:
        raise InputError(f"{path} is a pickle. {NO_PICKLES}")
    if reader is None:
        raise InputError(
            f"{path} is not a skeleton file. Those end in {', '.join(_READERS)}, or are a folder "
            "of OpenPose's JSON files."
        )
    native_up(up)
    fps = None if fps is None else checked_rate(fps)
    try:
        with np.errstate(all="ignore"):  # What overflows is infinite, and refused as such.
            clip = reader(path, layout, fps, up)
    except InputError as error:
        if str(error).startswith(str(path)):
            raise
        raise type(error)(f"{path}: {str(error).removeprefix('clip: ')}") from None
    for each in (clip, *everybody_in(clip)):
        each.name = str(path)
    return everybody_in(clip)[0] if main_only and reader is read_ntu else clip


def holds_skeletons(path: Path) -> bool:
    """Pickles count, so that they are refused as such and not as videos."""
    return path.suffix.lower() in SKELETON_SUFFIXES | _PICKLE_SUFFIXES or is_openpose_folder(path)


def write_clip(clip: Skeletons, path: str | PathLike[str]) -> None:
    """Write NPZ or CSV, by the suffix. The file appears only once it is complete."""
    path = Path(path)
    writer = _WRITERS.get(path.suffix.lower())
    if writer is None:
        raise InputError(f"{path}: a skeleton file to write must end in {' or '.join(_WRITERS)}.")
    with atomic_path(path) as temporary:
        writer(clip, temporary)
