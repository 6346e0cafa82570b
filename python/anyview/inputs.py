"""Clips from whatever stands for one: a Clip, a video or a skeleton file."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from anyview import _core
from anyview.clip import Clip
from anyview.errors import InputError
from anyview.layouts import BUILT_IN, Layout

ClipLike: TypeAlias = Clip | str | os.PathLike[str]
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
        yield clip if isinstance(clip, InputError) else _fault(clip, index) or clip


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
    from anyview.files import SKELETON_SUFFIXES

    return Path(path).suffix.lower() not in SKELETON_SUFFIXES


@contextmanager
def native_clips(clips: Sequence[Clip], layout: Layout) -> Iterator[tuple[_core.Clip, ...]]:
    """The clips as the core takes them. If the core refuses one, the error says which."""
    for index, clip in enumerate(clips):
        if clip._layout is not layout:
            require_layout(clip, layout, index)
    try:
        yield tuple([clip._native for clip in clips])
    except InputError:
        for index, clip in enumerate(clips):
            if fault := _fault(clip, index):
                raise fault from None
        raise


def require_layout(clip: Clip, layout: Layout, index: int = 0) -> None:
    if clip.layout != layout:
        raise InputError(
            f"{clip.name or f'clip {index}'}: its layout is {clip.layout}, but {layout} is "
            f"expected; convert it with clip.to_layout({layout.name!r})"
        )


def _fault(clip: Clip, index: int) -> InputError | None:
    try:
        clip.layout._body.clean(clip._native, 0)
    except InputError as error:
        return type(error)(f"{clip.name or f'clip {index}'}: {error}")
    return None


def listed(items: Iterable[ClipLike]) -> list[ClipLike]:
    if isinstance(items, Clip | str | bytes | os.PathLike) or not isinstance(items, Iterable):
        raise InputError("expected a list of clips or paths; put a single one in a list")
    items = list(items)
    for index, item in enumerate(items):
        if not isinstance(item, Clip) and not isinstance(item, str | os.PathLike):
            raise InputError(
                f"clip {index}: expected a Clip or a path, not {type(item).__name__}; wrap an "
                "array as anyview.Clip(joints, layout=..., fps=...)"
            )
    return items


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
    from anyview.files import read_clip

    try:
        # Files name built-in layouts by themselves, but a CSV cannot hold a tree of its own.
        return read_clip(path, None if layout in BUILT_IN.values() else layout)
    except InputError as error:
        return error
