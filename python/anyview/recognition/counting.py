"""Counting whatever repeats, with no model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from anyview import _core
from anyview._support.errors import InputError
from anyview.clips.batches import ClipLike, listed
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.clips.scene import Skeletons, everybody_in
from anyview.clips.up import native_up
from anyview.layouts import Layout, get_layout
from anyview.pose.inputs import Content, as_skeletons, each_recording
from anyview.pose.settings import PoseSettings
from anyview.recognition.answers import Segment
from anyview.recognition.entrance import Entrance
from anyview.recognition.receiver import Receiver

_Native = tuple[float, float, float, float, int]


@dataclass(frozen=True)
class Set:
    """Two or more repetitions of one movement, with no unusually long rest between them."""

    person: int
    start: float
    end: float
    repetitions: tuple[Segment, ...]
    """Their label is None, and their score 1."""


def count(
    recording: ClipLike,
    *,
    device: str = "auto",
    cache: bool = True,
    fps: float | None = None,
) -> list[Set]:
    """Each person's sets in a video, a skeleton file, a clip or a scene, in order of time.

    Up to eight people are followed at once. `device`, `cache` and `fps` are as for `estimate_pose`.
    To count what fingers do, give it the clip of `estimate_pose(video, hands=True)`.

    >>> from anyview import mannequin
    >>> [len(it.repetitions) for it in count(mannequin.perform(["squat"] * 5).clip())]
    [5]
    """
    pose = PoseSettings(device=device, cache=cache, fps=fps)
    (item,) = listed([recording])
    if isinstance(item, Excerpt):
        (item,) = as_skeletons([item], pose)
    (content,) = each_recording([item if isinstance(item, Skeletons) else Path(item)], pose)
    return sets_of(people_in(content))


def people_in(content: Content) -> Sequence[Clip]:
    if isinstance(content, InputError):
        raise content
    return everybody_in(content) if isinstance(content, Skeletons) else [it.clip for it in content]


def sets_of(people: Iterable[Clip]) -> list[Set]:
    sets = [
        Set(person, found[0][0], found[-1][1], tuple(_segment(it, person) for it in found))
        for person, clip in enumerate(people)
        for found in _core.count(clip.layout.to_record(), clip._native)
    ]
    return sorted(sets, key=lambda it: (it.start, it.person))


class Tally(NamedTuple):
    """A counter's state after a push."""

    so_far: int
    """The repetitions in the set under way, or 0 between sets."""
    repetitions: tuple[Segment, ...]
    """Those that this call confirmed. An extent is against the set's median so far."""
    numbers: tuple[int, ...]
    """The place of each of them in its set, from 1."""


class Counter(Receiver[Tally]):
    """Counts whatever one person repeats, as their skeletons arrive, in constant memory.

    `layout` and `up` are as for a `Clip`, and `person` is the number that its segments get.
    """

    def __init__(self, layout: Layout | str, *, up: str | None = None, person: int = 0) -> None:
        layout = get_layout(layout)
        self._native = _core.Counter(layout.to_record(), native_up(up))
        self._entrance = Entrance(layout, layout, native_up(up))
        self._person = person

    def _update(self, so_far: int, found: list[_Native]) -> Tally:
        if not found:
            return Tally(so_far, (), ())
        segments = tuple(_segment(it, self._person) for it in found)
        return Tally(so_far, segments, tuple(it[-1] for it in found))


def _segment(found: _Native, person: int) -> Segment:
    start, end, turn, extent, _ = found
    return Segment(start, end, None, 1.0, person, turn=turn, extent=extent)
