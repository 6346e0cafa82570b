"""Keeps estimated poses on disk, by the video's content and everything that shapes the result."""

import hashlib
import io
import json
import os
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from anyview import _core
from anyview._support.atomic import atomic_path
from anyview._support.errors import InputError, SetupError
from anyview.pose.folders import cache_folder
from anyview.pose.stretches import Trajectory
from anyview.video.sources import StrPath, files_of

_DEFAULT_MEGABYTES = "2000"
_DIGEST_BYTES = 32
_ABANDONED_SECONDS = 3600
_sweeping = threading.Lock()
_room: defaultdict[tuple[Path, float], float] = defaultdict(float)


def entry_for(video: StrPath, settings: dict[str, Any]) -> Path:
    key = hashlib.sha256(json.dumps([_core.POSE_FINGERPRINT, settings], sort_keys=True).encode())
    for path in files_of(video):
        try:
            with path.open("rb") as file:
                key.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
    return cache_folder("poses") / f"{key.hexdigest()}.poses"


def load(entry: Path) -> list[Trajectory] | None:
    """The people in an entry; None if it is absent or damaged."""
    try:
        content = entry.read_bytes()
    except OSError:
        return None
    arrays = io.BytesIO(content[_DIGEST_BYTES:])
    if hashlib.sha256(arrays.getbuffer()).digest() != content[:_DIGEST_BYTES]:
        return None
    with suppress(OSError):
        entry.touch()  # Marks it as recently used.
    people = []
    while arrays.tell() < len(content) - _DIGEST_BYTES:
        people.append(Trajectory(*(np.load(arrays) for _ in Trajectory._fields)))
    return people


def store(entry: Path, people: list[Trajectory], limit: float) -> None:
    """Writes an entry if the disk lets it; the result is good without."""
    arrays = io.BytesIO()
    for person in people:
        for array in person:
            np.save(arrays, array, allow_pickle=False)
    content = hashlib.sha256(arrays.getbuffer()).digest() + arrays.getvalue()
    if len(content) > limit:
        return
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with atomic_path(entry) as temporary:
            temporary.write_bytes(content)
        with _sweeping:
            # Listing the folder after every write would make large collections quadratic.
            _room[entry.parent, limit] -= len(content)
            if _room[entry.parent, limit] < 0:
                _room[entry.parent, limit] = min(limit - _sweep(entry, limit), limit / 10)


def size_limit() -> float:
    """In bytes; it may be infinite."""
    megabytes = os.environ.get("ANYVIEW_CACHE_MB") or _DEFAULT_MEGABYTES
    with suppress(ValueError):
        if float(megabytes) >= 0:
            return float(megabytes) * 1e6
    raise SetupError(f"ANYVIEW_CACHE_MB must be a number from 0, or inf, not {megabytes!r}")


def _sweep(newest: Path, limit: float) -> int:
    """Deletes what killed writers left and, past the limit, the least recently used entries."""
    entries = []
    for path in newest.parent.glob("*.poses"):
        with suppress(FileNotFoundError):  # Another process may be sweeping too.
            status = path.stat()
            if not path.name.startswith("."):
                entries.append((status.st_mtime_ns, status.st_size, path))
            elif time.time() - status.st_mtime > _ABANDONED_SECONDS:
                path.unlink()
    total = sum(size for _, size, _ in entries)
    if total > limit:
        for _, size, path in sorted(entries):
            if total > 0.9 * limit and path != newest:
                path.unlink(missing_ok=True)
                total -= size
    return total
