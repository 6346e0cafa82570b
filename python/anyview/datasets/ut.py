"""UTKinect-Action3D (Xia, Chen and Aggarwal, 2012)."""

import re
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.clips.files.reading import read_text
from anyview.datasets.dataset import Dataset, Recording, Sample
from anyview.datasets.gaps import with_gaps
from anyview.datasets.release import matching_files, plain_number, read_rows, subject_splits

RECORDING_NAME = r"joints_(s(\d\d)_e\d\d)\.txt"
_NUMBERS_PER_SECOND = 60
_LABEL_LINE = re.compile(r"(s\d\d_e\d\d)|(\w+):\s*(?:(\d{1,9})\s+(\d{1,9})|NaN\s+NaN)", re.ASCII)

_Labelled = tuple[Clip, str, list[tuple[float, float, str]]]  # A recording, its subject and ranges


def utkinect(folder: str | PathLike[str]) -> Dataset:
    """One clip per labelled range.

    It reads ``actionLabel.txt``, and recordings such as ``joints_s01_e01.txt``. Two files by LARP's
    authors are used where they are present: ``actionLabel_modified.txt`` with corrected ranges, and
    ``train_subjects.txt`` with ten splits. Without that, odd subjects train.
    """
    samples = [
        Sample(clip.between(start, end), label, subject, excerpt=Excerpt(clip, start, end))
        for clip, subject, ranges in _read_all(Path(folder))
        for start, end, label in ranges
    ]
    return Dataset("UTKinect", with_gaps(samples), subject_splits(Path(folder)))


def utkinect_recordings(folder: str | PathLike[str]) -> list[Recording]:
    """The uncut recordings, with the ranges as LARP's authors corrected them where present."""
    return utkinect(folder).recordings


def _read_all(folder: Path) -> list[_Labelled]:
    files = matching_files(folder, RECORDING_NAME, "joints_s01_e01.txt")
    label_files = matching_files(folder, r"actionLabel(_modified)?\.txt", "actionLabel.txt")
    label_path, _ = max(label_files, key=lambda found: bool(found[1][1]))
    ranges = read_ranges(label_path)
    recordings = []
    for path, name in files:
        if name[1].lower() not in ranges:
            raise InputError(f"{label_path} has no labels for {path.name}.")
        recordings.append(read_recording(path, plain_number(name[2]), ranges[name[1].lower()]))
    return recordings


def read_ranges(path: Path) -> dict[str, list[tuple[int, int, str]]]:
    """First and last frame number and label of each action, by recording."""
    ranges: dict[str, list[tuple[int, int, str]]] = {}
    current = None
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        if not line.strip():
            continue
        match = _LABEL_LINE.fullmatch(line.strip())
        if match and match[1]:
            current = ranges.setdefault(match[1], [])
        elif match is None or current is None:
            raise InputError(f"{path}, line {number}: expected 's01_e01' or 'walk: 252 390'.")
        elif match[3]:
            current.append((int(match[3]), int(match[4]), match[2]))
    return ranges


def read_recording(path: Path, subject: str, ranges: list[tuple[int, int, str]]) -> _Labelled:
    rows = read_rows(path, 61)
    numbers = rows[:, 0]
    if not np.isfinite(numbers).all() or (numbers[1:] < numbers[:-1]).any():
        raise InputError(f"{path}: the frame numbers in the first column are out of order.")
    times = _spread_repeats(numbers) / _NUMBERS_PER_SECOND
    clip = Clip(rows[:, 1:].reshape(-1, 20, 3), "kinect20", times=times, up="y", name=str(path))
    timed = []
    for first, last, label in sorted(ranges):
        inside = times[(numbers >= first) & (numbers <= last)]
        if not len(inside):
            raise InputError(f"{path} has no frame from {first} to {last}, the range of {label}.")
        timed.append((float(inside[0]), float(inside[-1]), label))
    return clip, subject, timed


def _spread_repeats(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rows that repeat a frame number are different poses, so they share the step that follows."""
    distinct, first_rows = np.unique(numbers, return_index=True)
    rows = np.arange(len(numbers), dtype=np.float64)
    return np.array(np.interp(rows, [*first_rows, len(numbers)], [*distinct, distinct[-1] + 1]))
