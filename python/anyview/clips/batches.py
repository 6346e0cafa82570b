"""Lists of clips, as users give them and as the core takes them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias, TypeVar, cast

import numpy as np

from anyview import _core
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.clips.scene import Scene, Skeletons, everybody_in, main_pair
from anyview.layouts import Layout
from anyview.layouts.conversion import conversion_fault, unplaced
from anyview.layouts.keypoints import HANDS

ClipLike: TypeAlias = Clip | Scene | Excerpt | str | os.PathLike[str]
_Kind = TypeVar("_Kind", bound=Skeletons)


def listed(items: Iterable[ClipLike]) -> list[ClipLike]:
    if isinstance(items, Skeletons | str | bytes | os.PathLike) or not isinstance(items, Iterable):
        raise InputError("expected a list of clips or paths; put a single one in a list")
    items = list(items)
    for index, item in enumerate(items):
        if not isinstance(item, Clip) and not isinstance(item, Scene | Excerpt | str | os.PathLike):
            raise InputError(
                f"clip {index}: expected a Clip or a path, not {type(item).__name__}; wrap an "
                "array as anyview.Clip(joints, layout=..., fps=...)"
            )
    return items


@contextmanager
def native_clips(clips: Sequence[Clip], layout: Layout) -> Iterator[tuple[_core.Clip, ...]]:
    """The clips as the core takes them. If the core refuses one, the error says which."""
    clips = [clip if clip._layout is layout else in_layout(clip, layout) for clip in clips]
    try:
        yield tuple([clip._native for clip in clips])
    except InputError as error:
        for index, clip in enumerate(clips):
            if fault := fault_in(clip, index):
                raise fault from None
        for index, clip in enumerate(clips):
            if clip.joints.shape[2] == 2:
                raise InputError(f"{clip.name or f'clip {index}'}: {error}") from None
        raise


def in_layout(clip: _Kind, layout: Layout) -> _Kind:
    if clip.layout == layout:
        return clip
    require_convertible(clip.layout, layout, f"{clip.name or 'clip'}: ")
    return cast(_Kind, clip.to_layout(layout))


def require_convertible(source: Layout, target: Layout, subject: str = "") -> None:
    if fault := conversion_fault(source, target):
        raise InputError(subject + fault)


def alike(clips: Sequence[_Kind]) -> list[_Kind]:
    """Training clips, in the one of their layouts in which the fewest joints are missing."""
    kinds = {
        everybody_in(clip)[0].joints.shape[2]: clip.name or f"clip {at}"
        for at, clip in enumerate(clips)
    }
    if len(kinds) > 1:
        raise InputError(
            f"{kinds[2]} has no depth, but {kinds[3]} is 3D, and a model is trained on one kind; "
            "leave out either, or make the 3D clips anew from clip.joints[..., :2]"
        )
    counts = Counter(clip.layout for clip in clips)
    if len(counts) < 2:
        return list(clips)

    def cost(target: Layout) -> tuple[int, int]:
        # A body's hands may be absent, so a few clips without them do not cost the others theirs.
        missing = (n * len(unplaced(it, target) - set(HANDS)) for it, n in counts.items())
        return sum(missing), -counts[target]

    layout = min(counts, key=cost)
    return [in_layout(clip, layout) for clip in clips]


def fault_in(clip: Skeletons, index: int) -> InputError | None:
    try:
        people = everybody_in(main_pair(clip) if isinstance(clip, Scene) else clip)
        seen = [person.layout._body.clean(person._native, 0)[1] for person in people]
        if len(seen) == 2 and not np.isin(seen[0], seen[1]).any():
            raise NoPersonError("no frame of the scene shows both people")
    except InputError as error:
        return type(error)(f"{clip.name or f'clip {index}'}: {error}")
    return None
