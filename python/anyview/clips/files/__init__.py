"""Skeleton files: NPZ and CSV in both directions, and the JSON and NTU files of data sets."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from anyview._support.atomic import atomic_path
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.csv_clip import read_csv, write_csv
from anyview.clips.files.json_clip import read_json
from anyview.clips.files.npz_clip import read_npz, write_npz
from anyview.clips.files.ntu_clip import read_ntu
from anyview.clips.up import native_up
from anyview.layouts import Layout, get_layout

__all__ = ["SKELETON_SUFFIXES", "WRITABLE_SUFFIXES", "read_clip", "write_clip"]

_READERS: dict[str, Callable[[Path, Layout | None, float | None, str | None], Clip]] = {
    ".npz": read_npz,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".json": read_json,
    ".skeleton": read_ntu,
}
_WRITERS: dict[str, Callable[[Clip, Path], None]] = {".npz": write_npz, ".csv": write_csv}
SKELETON_SUFFIXES = frozenset(_READERS)
WRITABLE_SUFFIXES = frozenset(_WRITERS)


def read_clip(
    path: str | PathLike[str],
    layout: str | Layout | None = None,
    fps: float | None = None,
    up: str | None = None,
) -> Clip:
    """Read a skeleton file. ``layout``, ``fps`` and ``up`` stand in for what it does not say."""
    path = Path(path)
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise InputError(f"{path} is not a skeleton file. Those end in {', '.join(_READERS)}.")
    expected = None if layout is None else get_layout(layout)
    native_up(up)
    clip = reader(path, expected, fps, up)
    if expected is not None and clip.layout != expected:
        raise InputError(
            f"{path} holds {clip.layout.name} skeletons, not {expected.name}. Read it without a "
            "layout and convert it with to_layout."
        )
    return clip


def write_clip(clip: Clip, path: str | PathLike[str]) -> None:
    """Write NPZ or CSV, by the suffix. The file appears only once it is complete."""
    path = Path(path)
    writer = _WRITERS.get(path.suffix.lower())
    if writer is None:
        raise InputError(f"{path}: a skeleton file to write must end in {' or '.join(_WRITERS)}.")
    with atomic_path(path) as temporary:
        writer(clip, temporary)
