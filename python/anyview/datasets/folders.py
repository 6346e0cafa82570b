"""A user's own folder, with one subfolder per action."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.files import SKELETON_SUFFIXES, is_openpose_folder
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.labels import require_an_action, tidy_label
from anyview.video.sources import PHOTO_SUFFIXES, VIDEO_SUFFIXES, is_frame_folder

_SYSTEM_NAMES = {
    "$recycle.bin",
    "@eadir",
    "__macosx",
    "desktop.ini",
    "icon\r",
    "system volume information",
    "thumbs.db",
}
# What media players and downloaders call the picture that stands for a video or its folder.
_ARTWORK = re.compile(r"(^|[-_. ])(cover|folder|poster|preview|thumb|thumbnail)$")


def folder(path: str | PathLike[str]) -> Dataset:
    """Each subfolder names an action; videos, photos and skeleton files lie at any depth in it.

    Links are followed. Files outside the subfolders are ignored, and so is a picture that is named
    after another clip or like cover art. Of files with one name, only the video is used, or else
    the NPZ, so that no performance counts twice.
    """
    root = Path(path)
    if not root.is_dir():
        raise InputError(f"{root} is not a folder.")
    entries = _visible_entries(root)
    actions = [entry for entry in entries if entry.is_dir()]
    if not actions:
        raise InputError(
            f"{root} has no subfolders. Make one per action and move the clips into them, as in "
            f"{root / 'wave' / '1.mp4'}."
        )
    ignored = [entry for entry in entries if not entry.is_dir()]
    samples = []
    for action in actions:
        clips, others = _sort_out(list(_walk(action, {root.resolve()})))
        if not clips:
            raise InputError(
                f"{action} holds no video, photo, skeleton file or folder of frames. Add clips "
                f"of that action to it, or move it out of {root}."
            )
        samples += [Sample(clip, tidy_label(action.name)) for clip in clips]
        ignored += others
    require_an_action((sample.label for sample in samples), root)
    return Dataset(str(root), samples, ignored=ignored)


def _visible_entries(parent: Path) -> list[Path]:
    try:
        entries = sorted(parent.iterdir())
    except OSError as error:
        raise InputError(f"{parent} cannot be listed: {error.strerror}.") from error
    return [
        entry
        for entry in entries
        if not entry.name.startswith((".", "~$")) and entry.name.lower() not in _SYSTEM_NAMES
    ]


def _walk(parent: Path, visited: set[Path]) -> Iterator[Path]:
    """Files, and folders that are one clip. Links are followed, but into each folder only once."""
    visited.add(parent.resolve())
    for entry in _visible_entries(parent):
        if not entry.is_dir() or is_frame_folder(entry) or is_openpose_folder(entry):
            yield entry
        elif entry.resolve() not in visited:
            yield from _walk(entry, visited)


def _sort_out(paths: list[Path]) -> tuple[list[Path], list[Path]]:
    """Clips, and the rest.

    ``1.npz`` beside ``1.mp4`` is the same performance, and counting it twice would let it leak
    between folds.
    """
    clips = {path for path in paths if path.is_dir() or path.suffix.lower() in VIDEO_SUFFIXES}
    taken = {path if path.is_dir() else path.with_suffix("") for path in clips}
    # An NPZ comes first, since it is what the others are converted to.
    for path in sorted(paths, key=lambda it: it.suffix.lower() != ".npz"):
        if path.suffix.lower() in SKELETON_SUFFIXES and path.with_suffix("") not in taken:
            clips.add(path)
            taken.add(path.with_suffix(""))
    clips |= _photos(paths, clips | taken)
    return [path for path in paths if path in clips], [path for path in paths if path not in clips]


def _photos(paths: list[Path], taken: set[Path]) -> set[Path]:
    """One for each name, without those that stand for another clip or for a folder of them."""
    names = {(path.parent, path.name.casefold()) for path in taken}
    names |= {(path.parent, "") for path in taken}
    photos = set()
    # A HEIC comes last, since its export can be read.
    for path in sorted(paths, key=lambda it: it.suffix.lower() in (".heic", ".heif")):
        stem = path.stem.casefold()
        meanings = {(path.parent, stem), (path.parent, _ARTWORK.sub("", stem))}
        if path.suffix.lower() in PHOTO_SUFFIXES and names.isdisjoint(meanings):
            photos.add(path)
            names.add((path.parent, stem))
    return photos
