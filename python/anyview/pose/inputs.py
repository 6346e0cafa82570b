"""Clips from whatever stands for one: a Clip, a video or a skeleton file."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, fault_in, listed
from anyview.clips.clip import Clip
from anyview.layouts import BUILT_IN, Layout
from anyview.pose.settings import PoseSettings, checked_settings


def each_clip(
    items: Iterable[ClipLike],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
    layout: Layout | None = None,
) -> Iterator[Clip | InputError]:
    """Yields each item's clip in order, or the error that makes it unusable."""
    for index, clip in enumerate(_read(listed(items), pose, n_jobs, layout)):
        yield clip if isinstance(clip, InputError) else fault_in(clip, index) or clip


def as_clips(
    items: Iterable[ClipLike],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
    layout: Layout | None = None,
) -> list[Clip]:
    """Every item's clip. Raises the first error."""
    items = listed(items)
    clips = [item for item in items if isinstance(item, Clip)]
    if len(clips) == len(items):
        return clips
    clips.clear()
    for clip in _read(items, pose, n_jobs, layout):
        if isinstance(clip, InputError):
            raise clip
        clips.append(clip)
    return clips


def is_video(path: str | os.PathLike[str]) -> bool:
    """Whatever is not named like a skeleton file is left to the video decoder to judge."""
    from anyview.clips.files import SKELETON_SUFFIXES

    return Path(path).suffix.lower() not in SKELETON_SUFFIXES


def _read(
    items: list[ClipLike], pose: PoseSettings | None, n_jobs: int | None, layout: Layout | None
) -> Iterator[Clip | InputError]:
    videos = [item for item in items if not isinstance(item, Clip) and is_video(item)]
    poses: Iterator[Clip | InputError] = iter(())
    if videos:
        from anyview.pose.many import estimate_many

        poses = estimate_many(videos, n_jobs=n_jobs, **vars(checked_settings(pose)))
    for item in items:
        if isinstance(item, Clip):
            yield item
        else:
            yield next(poses) if is_video(item) else _read_skeletons(item, layout)


def _read_skeletons(path: str | os.PathLike[str], layout: Layout | None) -> Clip | InputError:
    from anyview.clips.files import read_clip

    try:
        # Files name built-in layouts by themselves, but a CSV cannot hold a tree of its own.
        return read_clip(path, None if layout in BUILT_IN.values() else layout)
    except InputError as error:
        return type(error)(error)  # Without its cause, which may hold a URL's password.
