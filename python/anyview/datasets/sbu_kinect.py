"""SBU Kinect Interaction (Yun, Honorio, Chattopadhyay, Berg and Samaras, 2012)."""

import re
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.scene import Scene
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.release import matching_files, read_rows

PAIR_NAME = r"s0[1-7]s0[1-7]"
_FPS, _JOINTS = 15, 15
# From shares of the depth picture to metres.
_OFFSET, _SCALE = (1.28, 0.96, 0), (-2.56, -1.92, 1.28)
_ACTIONS = (
    "approaching",
    "departing",
    "kicking",
    "pushing",
    "shaking hands",
    "hugging",
    "exchanging",
    "punching",
)
_FOLDS = (
    "s01s02 s03s04 s05s02 s06s04",
    "s02s03 s02s07 s03s05 s05s03",
    "s01s03 s01s07 s07s01 s07s03",
    "s02s01 s02s06 s03s02 s03s06",
    "s04s02 s04s03 s04s06 s06s02 s06s03",
)


def sbu(folder: str | PathLike[str]) -> Dataset:
    """Scenes of two people. A sample's subject is the pair, and the splits are the five folds.

    The files have paths such as ``s01s02/01/001/skeleton_pos.txt``.
    """
    example = "s01s02/01/001/skeleton_pos.txt"
    samples = []
    for path, _ in matching_files(Path(folder), r"skeleton_pos\.txt", example):
        place = re.search(rf"({PAIR_NAME})/0([1-8])/[^/]+/[^/]+$", path.absolute().as_posix())
        if not place:
            raise InputError(f"{path} should lie in folders named like {example}.")
        samples.append(Sample(_read_scene(path), _ACTIONS[int(place[2]) - 1], place[1]))
    pairs = frozenset(" ".join(_FOLDS).split())
    splits = [pairs - set(fold.split()) for fold in _FOLDS]
    return Dataset("SBU Kinect Interaction", samples, splits, "cross-subject")


def _read_scene(path: Path) -> Scene:
    rows = read_rows(path, 1 + 2 * _JOINTS * 3, ",")[:, 1:].reshape(-1, 2, _JOINTS, 3)
    people = (rows * _SCALE + _OFFSET).swapaxes(0, 1)
    return Scene([Clip(it, "openni15", _FPS, up="y", name=str(path)) for it in people])
