"""IXMAS (Weinland, Ronfard and Boyer, 2006), as cut into one clip per action."""

from os import PathLike
from pathlib import Path

from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.release import matching_files

CLIP_NAME = r"([a-z]+)\d_\d+_([a-z-]+)_cam(\d)_frames_\d+_\d+\.(?:avi|mp4)"


def ixmas(folder: str | PathLike[str]) -> Dataset:
    """Videos in one folder or in several. Subjects are the actors' names.

    The files have names such as ``alba1_01_check-watch_cam0_frames_0053_0097.avi``.
    """
    example = "alba1_01_check-watch_cam0_frames_0053_0097.avi"
    files = matching_files(Path(folder), CLIP_NAME, example)
    return Dataset("IXMAS", [Sample(path, name[2], name[1], name[3]) for path, name in files])
