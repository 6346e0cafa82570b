"""MSR Action3D (Li, Zhang and Liu, 2010)."""

from os import PathLike
from pathlib import Path

import numpy as np

from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.reading import read_text
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.release import matching_files, plain_number, read_rows, subject_splits

SKELETON_NAME = r"(a(0[1-9]|1\d|20)_s(\d\d)_e\d\d)_skeleton3D\.txt"
_FPS = 15
_KINECT_JOINT_OF_ROW = (4, 8, 2, 1, 12, 16, 0, 5, 9, 6, 10, 7, 11, 13, 17, 14, 18, 15, 19, 3)
_ACTIONS = (
    "high arm wave",
    "horizontal arm wave",
    "hammer",
    "hand catch",
    "forward punch",
    "high throw",
    "draw x",
    "draw tick",
    "draw circle",
    "hand clap",
    "two hand wave",
    "side boxing",
    "bend",
    "forward kick",
    "side kick",
    "jogging",
    "tennis swing",
    "tennis serve",
    "golf swing",
    "pick up and throw",
)


def msr_action3d(folder: str | PathLike[str]) -> Dataset:
    """The metric skeletons: the usual 557 where the authors' list of them is present.

    That list is ``files_used_in_cvpr12_paper.txt``. The clips have names such as
    ``a01_s01_e01_skeleton3D.txt``, and are read at 15 frames a second. Splits are as for
    `utkinect`.
    """
    folder = Path(folder)
    files = matching_files(folder, SKELETON_NAME, "a01_s01_e01_skeleton3D.txt")
    if listing := next(folder.rglob("files_used_in_cvpr12_paper.txt"), None):
        usual = set(read_text(listing).lower().split())
        files = [(path, name) for path, name in files if name[1].lower() in usual]
    samples = [
        Sample(read_skeletons(path), _ACTIONS[int(name[2]) - 1], plain_number(name[3]))
        for path, name in files
    ]
    return Dataset("MSR Action3D", samples, subject_splits(folder))


def read_skeletons(path: Path) -> Clip:
    # The fourth column is dropped: it gives no confidence to torso joints that are well placed.
    rows = read_rows(path, 4)[:, :3]
    joint_count = len(_KINECT_JOINT_OF_ROW)
    if len(rows) % joint_count:
        raise InputError(f"{path} has {len(rows)} lines, but a frame takes {joint_count}.")
    joints = rows.reshape(-1, joint_count, 3)[:, np.argsort(_KINECT_JOINT_OF_ROW)]
    return Clip(joints, "kinect20", fps=_FPS, up="y", name=str(path))
