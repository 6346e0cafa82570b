"""What counts as a video or a photo on disk."""

import os
import re
from pathlib import Path

from anyview._support.errors import InputError

StrPath = str | os.PathLike[str]
Revision = list[tuple[int, int]]

VIDEO_SUFFIXES = frozenset(
    {".3g2", ".3gp", ".264", ".265", ".asf", ".avi", ".dv", ".flv", ".gif", ".h264", ".h265"}
    | {".hevc", ".ivf", ".m2ts", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov", ".mp4", ".mpeg"}
    | {".mpg", ".mts", ".mxf", ".ogv", ".ts", ".vob", ".webm", ".wmv", ".y4m"}
)
_IMAGE_SUFFIXES = frozenset(
    {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}
)
# HEIC is among them so that it gets an explanation, and is not passed over.
PHOTO_SUFFIXES = _IMAGE_SUFFIXES | {".heic", ".heif", ".jfif"}
_NUMBER = re.compile(r"(\d+)")


def is_photo(path: StrPath) -> bool:
    return Path(path).suffix.lower() in PHOTO_SUFFIXES and Path(path).is_file()


def frame_files(folder: StrPath) -> list[Path]:
    """The numbered images directly inside a folder, frame 10 after frame 9."""
    images = [
        path
        for path in Path(folder).iterdir()
        if path.suffix.lower() in _IMAGE_SUFFIXES
        and not path.name.startswith(".")
        and _NUMBER.search(path.stem)
    ]
    return sorted(images, key=_natural_order)


def _natural_order(path: Path) -> list[str | int]:
    parts = _NUMBER.split(path.stem.casefold())
    return [int(part) if part.isdecimal() else part for part in parts]


def is_frame_folder(path: StrPath) -> bool:
    """Whether `path` is a folder of numbered images, and not one of videos with thumbnails."""
    folder = Path(path)
    return (
        folder.is_dir()
        and len(frame_files(folder)) > 1
        and not any(entry.suffix.lower() in VIDEO_SUFFIXES for entry in folder.iterdir())
    )


def files_of(path: StrPath) -> list[Path]:
    """The files that hold a video: itself, or the images of a folder in order."""
    source = Path(path)
    if source.is_file():
        return [source]
    if not source.exists():
        raise InputError(f"{path}: no such file")
    if not is_frame_folder(source):
        raise InputError(f"{path}: neither a video file nor a folder of numbered frames")
    return frame_files(source)


def revision_of(path: StrPath) -> Revision:
    """A value that changes whenever the video is written to."""
    try:
        return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files_of(path))]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
