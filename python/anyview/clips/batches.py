"""Lists of clips, as users give them and as the core takes them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from anyview import _core
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.layouts import Layout

ClipLike: TypeAlias = Clip | Excerpt | str | os.PathLike[str]


def listed(items: Iterable[ClipLike]) -> list[ClipLike]:
    if isinstance(items, Clip | str | bytes | os.PathLike) or not isinstance(items, Iterable):
        raise InputError("expected a list of clips or paths; put a single one in a list")
    items = list(items)
    for index, item in enumerate(items):
        if not isinstance(item, Clip) and not isinstance(item, Excerpt | str | os.PathLike):
            raise InputError(
                f"clip {index}: expected a Clip or a path, not {type(item).__name__}; wrap an "
                "array as anyview.Clip(joints, layout=..., fps=...)"
            )
    return items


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
            if fault := fault_in(clip, index):
                raise fault from None
        raise


def require_layout(clip: Clip, layout: Layout, index: int = 0) -> None:
    if clip.layout != layout:
        raise InputError(
            f"{clip.name or f'clip {index}'}: its layout is {clip.layout}, but {layout} is "
            f"expected; convert it with clip.to_layout({layout.name!r})"
        )


def fault_in(clip: Clip, index: int) -> InputError | None:
    try:
        clip.layout._body.clean(clip._native, 0)
    except InputError as error:
        return type(error)(f"{clip.name or f'clip {index}'}: {error}")
    return None
