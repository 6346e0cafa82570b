"""Clips from whatever stands for one: a Clip, a video, a skeleton file or an excerpt of those."""

import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, fault_in, listed
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.layouts import BUILT_IN, Layout
from anyview.pose.excerpts import cut, people_in
from anyview.pose.settings import PoseSettings, checked_settings

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson

# What reading a skeleton file or a video gives.
Content: TypeAlias = "Clip | list[TrackedPerson] | InputError"


def each_clip(
    items: Iterable[ClipLike],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
    layout: Layout | None = None,
) -> Iterator[Clip | InputError]:
    """Yields each item's clip in order, or the error that makes it unusable.

    A range that does not fit its recording raises, since the list needs mending.
    """
    items = listed(items)
    for index, content in enumerate(_contents(items, pose, n_jobs, layout)):
        yield clip_from(items[index], content, index)


def each_recording(
    recordings: Iterable[Clip | Path],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
) -> Iterator[Content]:
    """What each recording holds, with everybody in a video followed."""
    return _contents([Excerpt(it, -math.inf, math.inf) for it in recordings], pose, n_jobs, None)


def clip_from(item: ClipLike, content: Content, index: int) -> Clip | InputError:
    """The item's clip in what its file holds, or the error that makes it unusable."""
    clip = _clip_of(item, content)
    return clip if isinstance(clip, InputError) else fault_in(clip, index) or clip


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
    for clip in map(_clip_of, items, _contents(items, pose, n_jobs, layout)):
        if isinstance(clip, InputError):
            raise clip
        clips.append(clip)
    return clips


def is_video(path: str | os.PathLike[str]) -> bool:
    """Whatever is not named like a skeleton file is left to the video decoder to judge."""
    from anyview.clips.files import holds_skeletons

    return not holds_skeletons(Path(path))


def _contents(
    items: list[ClipLike], pose: PoseSettings | None, n_jobs: int | None, layout: Layout | None
) -> Iterator[Content]:
    """Each file is read once, and let go after the last item that needs it."""
    pose = checked_settings(pose)
    sources = [item.recording if isinstance(item, Excerpt) else item for item in items]
    uses = Counter(os.fspath(source) for source in sources if not isinstance(source, Clip))
    poses: Iterator[list[TrackedPerson] | InputError] = iter(())
    if videos := list(filter(is_video, uses)):
        from anyview.pose.estimate import Extraction
        from anyview.pose.many import track_many

        # Who acts in a range need not be the main person of the video.
        ranged = (item.recording for item in items if isinstance(item, Excerpt))
        main_only = not any(is_video(it) for it in ranged if not isinstance(it, Clip))
        poses = track_many(videos, Extraction.of(**vars(pose)), n_jobs, main_only)
    files: dict[str, Content] = {}
    for source in sources:
        if isinstance(source, Clip):
            yield source
            continue
        path = os.fspath(source)
        if path not in files:
            files[path] = next(poses) if is_video(path) else _read_skeletons(path, layout, pose.fps)
        uses[path] -= 1
        yield files[path] if uses[path] else files.pop(path)


def _clip_of(item: ClipLike, content: Content) -> Clip | InputError:
    if isinstance(content, InputError):
        return content
    if isinstance(item, Excerpt):
        return cut(item, content)
    return people_in(content)[0]


def _read_skeletons(path: str, layout: Layout | None, fps: float | None) -> Clip | InputError:
    from anyview.clips.files import read_skeletons

    # Files name built-in layouts by themselves, but a CSV cannot hold a tree of its own.
    own = None if layout in BUILT_IN.values() else layout
    try:
        return read_skeletons(Path(path), own, fps, None)
    except InputError as error:
        return error
