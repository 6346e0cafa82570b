"""NTU RGB+D 60 and 120 (Shahroudy, Liu, Ng and Wang, 2016; Liu et al., 2020)."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError, NoPersonError
from anyview.clips.files import read_clip
from anyview.clips.files.reading import read_text
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.release import matching_files, plain_number

_STEM = r"S\d{3}C(\d{3})P(\d{3})R\d{3}A(\d{3})"
SKELETON_NAME = _STEM + r"\.skeleton"
VIDEO_NAME = _STEM + r"_rgb\.avi"
_MISSING_LISTS = "*samples_with_missing_skeletons.txt"
# A frame without a body takes three bytes, and the longest files have 300 frames.
_SMALL_FILE_BYTES = 4096

# The published split of the 120 actions. Its subjects up to 38 are the split of the first 60.
_TRAINING_SUBJECTS = (
    "1 2 4 5 8 9 13 14 15 16 17 18 19 25 27 28 31 34 35 38 45 46 47 49 50 52 53 54 55 56 57 58 59 "
    "70 74 78 80 81 82 83 84 85 86 89 91 92 93 94 95 97 98 100 103"
)


def ntu(folder: str | PathLike[str]) -> Dataset:
    """The ``.skeleton`` files, left unread until they are needed. Labels are "A001" and so on.

    Files without a body are ``ignored``, and so are those in the authors' lists of samples with
    missing skeletons, where such a list lies in the folder or beside it.

    The clips have names such as ``S001C001P001R001A001.skeleton``, and the lists have names that
    end in ``samples_with_missing_skeletons.txt``.
    """
    folder = Path(folder)
    dataset = _load("NTU RGB+D", folder, SKELETON_NAME, "S001C001P001R001A001.skeleton")
    lists = [*folder.rglob(_MISSING_LISTS), *folder.resolve().parent.glob(_MISSING_LISTS)]
    listed = {word for path in lists for word in read_text(path).upper().split()}
    kept, skipped = [], []
    for sample in dataset:
        if sample.path.stem.upper() in listed or _is_bodiless(sample.path):
            skipped.append(sample.path)
        else:
            kept.append(sample)
    return replace(dataset, samples=kept, ignored=skipped)


def setup_of(sample: Sample) -> int | None:
    """The number of the arrangement of cameras, if this is one of NTU's files."""
    name = sample.path.name
    return int(name[1:4]) if re.match(_STEM, name, re.IGNORECASE | re.ASCII) else None


def _is_bodiless(path: Path) -> bool:
    try:
        if path.stat().st_size < _SMALL_FILE_BYTES:
            read_clip(path)
    except (InputError, OSError) as error:  # Other faults are reported when the clip is needed.
        return isinstance(error, NoPersonError)
    return False


def ntu_rgb(folder: str | PathLike[str]) -> Dataset:
    """The videos, with names such as ``S001C001P001R001A001_rgb.avi``."""
    return _load("NTU RGB+D videos", Path(folder), VIDEO_NAME, "S001C001P001R001A001_rgb.avi")


def _load(title: str, folder: Path, pattern: str, example: str) -> Dataset:
    samples = [
        Sample(path, f"A{name[3]}", plain_number(name[2]), plain_number(name[1]))
        for path, name in matching_files(folder, pattern, example)
    ]
    return Dataset(title, samples, [frozenset(_TRAINING_SUBJECTS.split())], "cross-subject")
