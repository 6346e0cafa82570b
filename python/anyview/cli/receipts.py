"""Remembers what a command wrote, to tell it later from a file that has been edited.

A mark inside a skeleton file would not do: CSV has no place for one, and edits keep that of NPZ.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from anyview.pose.folders import cache_folder


def keep_receipt(path: Path) -> None:
    if path.is_file():
        with suppress(OSError):  # Without a receipt, replacing the file takes --force.
            receipt = _receipt_of(path)
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.write_bytes(_digest(path))


def is_as_written(path: Path) -> bool:
    try:
        return _receipt_of(path).read_bytes() == _digest(path)
    except OSError:
        return False


def _receipt_of(path: Path) -> Path:
    return cache_folder("receipts") / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
