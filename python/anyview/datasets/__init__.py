"""Labelled clips: the user's own, and published data sets in the form they are distributed in."""

import re
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.excerpt import Excerpt
from anyview.datasets.dataset import Dataset, Recording, Sample
from anyview.datasets.folders import folder
from anyview.datasets.ixmas_clips import CLIP_NAME as _IXMAS
from anyview.datasets.ixmas_clips import ixmas
from anyview.datasets.lists import clip_list
from anyview.datasets.msr import SKELETON_NAME as _MSR
from anyview.datasets.msr import msr_action3d
from anyview.datasets.northwestern import SKELETON_NAME as _NUCLA
from anyview.datasets.northwestern import nucla, nucla_rgb
from anyview.datasets.ntu_rgbd import SKELETON_NAME as _NTU
from anyview.datasets.ntu_rgbd import VIDEO_NAME as _NTU_RGB
from anyview.datasets.ntu_rgbd import ntu, ntu_rgb
from anyview.datasets.sbu_kinect import PAIR_NAME as _SBU
from anyview.datasets.sbu_kinect import sbu
from anyview.datasets.ut import RECORDING_NAME as _UTKINECT
from anyview.datasets.ut import utkinect, utkinect_recordings
from anyview.video.sources import VIDEO_SUFFIXES, is_photo

__all__ = [
    "READERS",
    "Dataset",
    "Excerpt",
    "Recording",
    "Sample",
    "clip_list",
    "folder",
    "ixmas",
    "load",
    "msr_action3d",
    "ntu",
    "ntu_rgb",
    "nucla",
    "nucla_rgb",
    "sbu",
    "utkinect",
    "utkinect_recordings",
]

READERS: dict[str, Callable[[Path], Dataset]] = {
    "folder": folder,
    "list": clip_list,
    "nucla": nucla,
    "nucla-rgb": nucla_rgb,
    "ixmas": ixmas,
    "utkinect": utkinect,
    "msr-action3d": msr_action3d,
    "ntu": ntu,
    "ntu-rgb": ntu_rgb,
    "sbu": sbu,
}
_FILE_NAMES = {
    "nucla": _NUCLA,
    "ixmas": _IXMAS,
    "utkinect": _UTKINECT,
    "msr-action3d": _MSR,
    "ntu": _NTU,
    "ntu-rgb": _NTU_RGB,
    "sbu": _SBU,
}


def load(path: str | PathLike[str], kind: str | None = None) -> Dataset:
    """Read ``path`` with one of ``READERS``.

    Without ``kind``, a file is a clip list. A folder is a published data set if that set's files
    lie directly in it, and otherwise has one subfolder per action.
    """
    path = Path(path)
    kind = kind or _kind_of(path)
    if kind not in READERS:
        raise InputError(f"There is no reader '{kind}'. Choose from {', '.join(READERS)}.")
    return READERS[kind](path)


def _kind_of(path: Path) -> str:
    if is_photo(path) or (path.suffix.lower() in VIDEO_SUFFIXES and path.is_file()):
        kind = "photo" if is_photo(path) else "video"
        raise InputError(
            f"{path} is one {kind}. Give a folder with a subfolder per action, or a CSV list."
        )
    if not path.is_dir():
        return "list"
    for entry in sorted(path.iterdir()):
        for kind, pattern in _FILE_NAMES.items():
            if re.fullmatch(pattern, entry.name, re.IGNORECASE):
                return kind
    return "folder"
