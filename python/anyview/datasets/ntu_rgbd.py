"""NTU RGB+D 60 and 120 (Shahroudy, Liu, Ng and Wang, 2016; Liu et al., 2020)."""

from os import PathLike
from pathlib import Path

from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.release import matching_files, plain_number

_STEM = r"S\d{3}C(\d{3})P(\d{3})R\d{3}A(\d{3})"
SKELETON_NAME = _STEM + r"\.skeleton"
VIDEO_NAME = _STEM + r"_rgb\.avi"

# The published split of the 120 actions. Its subjects up to 38 are the split of the first 60.
_TRAINING_SUBJECTS = (
    "1 2 4 5 8 9 13 14 15 16 17 18 19 25 27 28 31 34 35 38 45 46 47 49 50 52 53 54 55 56 57 58 59 "
    "70 74 78 80 81 82 83 84 85 86 89 91 92 93 94 95 97 98 100 103"
)


def ntu(folder: str | PathLike[str]) -> Dataset:
    """The ``.skeleton`` files, left unread until they are needed. Labels are "A001" and so on."""
    return _load("NTU RGB+D", Path(folder), SKELETON_NAME, "S001C001P001R001A001.skeleton")


def ntu_rgb(folder: str | PathLike[str]) -> Dataset:
    """The ``_rgb.avi`` videos."""
    return _load("NTU RGB+D videos", Path(folder), VIDEO_NAME, "S001C001P001R001A001_rgb.avi")


def _load(title: str, folder: Path, pattern: str, example: str) -> Dataset:
    samples = [
        Sample(path, f"A{name[3]}", plain_number(name[2]), plain_number(name[1]))
        for path, name in matching_files(folder, pattern, example)
    ]
    return Dataset(title, samples, [frozenset(_TRAINING_SUBJECTS.split())], "cross-subject")
