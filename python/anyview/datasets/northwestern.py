"""Northwestern-UCLA Multiview Action3D (Wang, Nie, Xia, Wu and Zhu, 2014)."""

import re
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.files import read_clip
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.release import matching_files, plain_number

SKELETON_NAME = r"(?P<action>a\d\d)_s(?P<subject>\d\d)_e\d\d_v(?P<view>\d\d)\.json"
_VIDEO_NAME = r"v(?P<view>\d\d)_s(?P<subject>\d\d)_e\d\d\.avi"
_ACTIONS = {
    "a01": "pick up with one hand",
    "a02": "pick up with two hands",
    "a03": "drop trash",
    "a04": "walk around",
    "a05": "sit down",
    "a06": "stand up",
    "a08": "donning",
    "a09": "doffing",
    "a11": "throw",
    "a12": "carry",
}


def nucla(folder: str | PathLike[str]) -> Dataset:
    """The Kinect skeletons, one JSON file per clip. Cameras are "1", "2" and "3".

    The files have names such as ``a01_s01_e00_v01.json``, and are read at 15 frames a second.
    """
    files = matching_files(Path(folder), SKELETON_NAME, "a01_s01_e00_v01.json")
    samples = [
        _sample(path, name["action"], name)._replace(clip=read_clip(path, up="y"))
        for path, name in files
    ]
    return Dataset("N-UCLA", samples, protocol="cross-view")


def nucla_rgb(folder: str | PathLike[str]) -> Dataset:
    """The RGB release: ``a01/v01_s01_e00.avi`` and so on."""
    files = matching_files(Path(folder), _VIDEO_NAME, "a01/v01_s01_e00.avi")
    samples = [_sample(path, path.parent.name, name) for path, name in files]
    return Dataset("N-UCLA RGB", samples, protocol="cross-view")


def _sample(path: Path, action: str, name: re.Match[str]) -> Sample:
    label = _ACTIONS.get(action.lower())
    if label is None:
        raise InputError(f"{path}: {action} is none of N-UCLA's actions, {', '.join(_ACTIONS)}.")
    return Sample(path, label, plain_number(name["subject"]), plain_number(name["view"]))
