"""Finding and reading the files of a published data set."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import InputError
from anyview.clips.files.reading import read_text


def matching_files(folder: Path, pattern: str, example: str) -> list[tuple[Path, re.Match[str]]]:
    """The files at any depth whose whole name matches, in order of their paths."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    expression = re.compile(pattern, re.IGNORECASE | re.ASCII)
    named = ((path, expression.fullmatch(path.name)) for path in sorted(folder.rglob("*")))
    found = [(path, match) for path, match in named if match]
    if not found:
        raise InputError(f"{folder} holds no file named like {example}.")
    return found


def plain_number(digits: str) -> str:
    return digits.lstrip("0") or "0"


def read_rows(path: Path, columns: int, delimiter: str | None = None) -> NDArray[np.float64]:
    """A text file with ``columns`` numbers on each line."""
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} is empty.")
    try:
        rows = np.loadtxt(text.splitlines(), ndmin=2, comments=None, delimiter=delimiter)
    except ValueError as error:
        raise InputError(f"{path} should have {columns} numbers a line: {error}") from error
    if rows.shape[1] != columns:
        raise InputError(f"{path} has {rows.shape[1]} numbers a line, not {columns}.")
    return rows


def subject_splits(folder: Path) -> list[frozenset[str]]:
    """The splits of LARP's authors where their file is present, else odd subjects against even."""
    path = next(folder.rglob("train_subjects.txt"), None)
    rows = [range(1, 11, 2)] if path is None else read_rows(path, 5).tolist()
    return [frozenset(f"{subject:g}" for subject in row) for row in rows]
