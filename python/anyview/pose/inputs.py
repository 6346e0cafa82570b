"""Clips from whatever stands for one: a Clip, a video or a skeleton file."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, fault_in, listed
from anyview.clips.clip import Clip
from anyview.layouts import BUILT_IN, Layout

PoseSource: TypeAlias = Mapping[str, Any] | None


def each_clip(
    items: Iterable[ClipLike],
    *,
    pose_source: PoseSource = None,
    n_jobs: int | None = None,
    device: str = "auto",
    cache: bool = True,
    layout: Layout | None = None,
) -> Iterator[Clip | InputError]:
    """Yields each item's clip in order, or the error that makes it unusable."""
    for index, clip in enumerate(_read(listed(items), pose_source, n_jobs, device, cache, layout)):
        yield clip if isinstance(clip, InputError) else fault_in(clip, index) or clip


def as_clips(
    items: Iterable[ClipLike],
    *,
    pose_source: PoseSource = None,
    n_jobs: int | None = None,
    layout: Layout | None = None,
) -> list[Clip]:
    """Every item's clip. Raises the first error."""
    items = listed(items)
    clips = [item for item in items if isinstance(item, Clip)]
    if len(clips) == len(items):
        return clips
    clips.clear()
    for clip in _read(items, pose_source, n_jobs, device="auto", cache=True, layout=layout):
        if isinstance(clip, InputError):
            raise clip
        clips.append(clip)
    return clips


def pose_options(source: PoseSource) -> dict[str, Any]:
    """The `estimate_pose` options in a pose source, which may have come from a file."""
    options = dict(source or {})
    if strangers := options.keys() - {"max_fps", "estimator"}:
        raise InputError(f"the pose source has unknown options: {sorted(strangers)}")
    return options


def is_video(path: str | os.PathLike[str]) -> bool:
    """Whatever is not named like a skeleton file is left to the video decoder to judge."""
    from anyview.clips.files import SKELETON_SUFFIXES

    return Path(path).suffix.lower() not in SKELETON_SUFFIXES


def _read(
    items: list[ClipLike],
    pose_source: PoseSource,
    n_jobs: int | None,
    device: str,
    cache: bool,
    layout: Layout | None,
) -> Iterator[Clip | InputError]:
    videos = [item for item in items if not isinstance(item, Clip) and is_video(item)]
    poses: Iterator[Clip | InputError] = iter(())
    if videos:
        from anyview.pose import estimate_many

        options = pose_options(pose_source)
        poses = estimate_many(videos, device=device, cache=cache, n_jobs=n_jobs, **options)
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
        return error
