"""Opening a user's file: the size limit, and messages for what can go wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import orjson

from anyview._support.errors import InputError

MAX_FILE_BYTES = 1 << 30
# Parsed JSON takes over ten times the memory of its text.
MAX_JSON_BYTES = 1 << 27
MAX_LINE_CHARACTERS = 1 << 20
TEXT_ENCODING = "utf-8-sig"


@contextmanager
def reading(path: Path, max_bytes: int = MAX_FILE_BYTES) -> Iterator[None]:
    """Refuses what is too large or no plain file, and explains failures to read or decode."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{path} is not a file.")
        if size == 0:
            raise InputError(f"{path} is empty.")
        require_size(size, path, max_bytes)
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not UTF-8 text. Save it again as UTF-8 (in Excel, 'CSV UTF-8')."
        ) from error


def require_size(size: int, path: Path, max_bytes: int = MAX_FILE_BYTES) -> None:
    if size > max_bytes:
        raise InputError(f"{path} holds {size:,} bytes, and the limit is {max_bytes:,}.")


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    with reading(path, max_bytes):
        return path.read_text(TEXT_ENCODING)


def bounded_lines(file: TextIO, path: Path) -> Iterator[str]:
    while line := file.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise InputError(f"{path} has a line of {MAX_LINE_CHARACTERS:,} characters or more.")
        yield line


def parsed_json(path: Path) -> Any:
    try:
        # Python writes a missing value as NaN, which JSON does not allow.
        return orjson.loads(read_text(path, MAX_JSON_BYTES).replace("NaN", "null"))
    except orjson.JSONDecodeError as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from error


def as_numbers(value: Any, key: str, path: Path) -> np.ndarray:
    try:
        return np.array(value, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f'{path}: "{key}" is not a regular array of numbers.') from error
