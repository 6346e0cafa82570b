"""Clips from whatever stands for one: a Clip, a video, a skeleton file or an excerpt of those."""

import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, fault_in, listed
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.clips.scene import Scene, Skeletons
from anyview.layouts import BUILT_IN, Layout
from anyview.pose.excerpts import cut
from anyview.pose.scenes import pair_in
from anyview.pose.settings import PoseSettings, checked_settings

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson

# What reading a skeleton file or a video gives.
Content: TypeAlias = "Skeletons | list[TrackedPerson] | InputError"


def each_clip(
    items: Iterable[ClipLike],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
    layout: Layout | None = None,
) -> Iterator[Skeletons | InputError]:
    """Yields each item's clip in order, or the error that makes it unusable.

    A range that does not fit its recording raises, since the list needs mending.
    """
    items = listed(items)
    for index, content in enumerate(_contents(items, pose, n_jobs, layout)):
        yield clip_from(items[index], content, index, pose)


def each_recording(
    recordings: Iterable[Skeletons | Path],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
) -> Iterator[Content]:
    """What each recording holds, with everybody in a video followed."""
    return _contents([Excerpt(it, -math.inf, math.inf) for it in recordings], pose, n_jobs, None)


def clip_from(
    item: ClipLike, content: Content, index: int, pose: PoseSettings | None = None
) -> Skeletons | InputError:
    """The item's clip in what its file holds, or the error that makes it unusable."""
    clip = _clip_of(item, content, pose)
    return clip if isinstance(clip, InputError) else fault_in(clip, index) or clip


def as_clips(
    items: Iterable[ClipLike], pose: PoseSettings | None = None, *, n_jobs: int | None = None
) -> list[Clip]:
    """As `as_skeletons`, for what takes one person."""
    read = as_skeletons(items, checked_settings(pose).but(pairs=False), n_jobs=n_jobs)
    clips = [each for each in read if isinstance(each, Clip)]
    if len(clips) < len(read):
        raise InputError("a transformer describes one person; give scenes to a Recognizer")
    return clips


def as_skeletons(
    items: Iterable[ClipLike],
    pose: PoseSettings | None = None,
    *,
    n_jobs: int | None = None,
    layout: Layout | None = None,
) -> list[Skeletons]:
    """Every item's clip or scene. Raises the first error."""
    items = listed(items)
    clips = [item for item in items if isinstance(item, (Clip, Scene))]
    if len(clips) == len(items):
        return clips
    clips.clear()
    for clip in map(_clip_of, items, _contents(items, pose, n_jobs, layout), repeat(pose)):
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
    uses = Counter(os.fspath(source) for source in sources if not isinstance(source, Skeletons))
    poses: Iterator[list[TrackedPerson] | InputError] = iter(())
    if videos := list(filter(is_video, uses)):
        from anyview.pose.many import track_many

        # Who acts in a range need not be the main person of the video.
        ranged = (item.recording for item in items if isinstance(item, Excerpt))
        main_only = not (
            pose.pairs or any(is_video(it) for it in ranged if isinstance(it, str | os.PathLike))
        )
        poses = track_many(videos, pose.extraction(), n_jobs, main_only)
    files: dict[str, Content] = {}
    for source in sources:
        if isinstance(source, Skeletons):
            yield source
            continue
        path = os.fspath(source)
        if path not in files:
            files[path] = next(poses) if is_video(path) else _read_skeletons(path, layout, pose)
        uses[path] -= 1
        yield files[path] if uses[path] else files.pop(path)


def _clip_of(item: ClipLike, content: Content, pose: PoseSettings | None) -> Skeletons | InputError:
    if isinstance(content, InputError):
        return content
    excerpt = item if isinstance(item, Excerpt) else None
    if isinstance(content, Skeletons):
        return cut(excerpt, content) if excerpt else content
    pose = checked_settings(pose)
    main = cut(excerpt, content, bool(pose.pairs)) if excerpt else content[0].clip
    if pose.pairs and len(content) > 1 and isinstance(main, Clip):
        person = excerpt.person if excerpt else None
        return pair_in(content, main, pose.field_of_view, person) or main
    return main


def _read_skeletons(path: str, layout: Layout | None, pose: PoseSettings) -> Skeletons | InputError:
    from anyview.clips.files import read_skeletons

    # Files name built-in layouts by themselves, but a CSV cannot hold a tree of its own.
    own = None if layout in BUILT_IN.values() else layout
    try:
        return read_skeletons(Path(path), own, pose.fps, None, main_only=pose.pairs is False)
    except InputError as error:
        return error
