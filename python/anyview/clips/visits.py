"""People who come and go: their common clock, and when two of them are there together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Doubles
from anyview.clips.clip import Clip

# By then a stream has ended their action, and loses nothing by starting anew.
_GONE_SECONDS = 2.0


class _Visit(NamedTuple):
    """From its `first` frame of the common clock until `stop`."""

    first: int
    stop: int
    person: int


def with_common_clock(clips: Sequence[Clip]) -> tuple[tuple[Clip, ...], Doubles]:
    """All the clips' times, and the clips with times that are exactly among those."""
    if all(np.array_equal(clip.times, clips[0].times) for clip in clips):
        return tuple(clips), clips[0].times
    rounded = []
    for clip in clips:
        times, frames = np.unique(clip.times.round(6), return_index=True)
        confidence = None if clip.confidence is None else clip.confidence[frames]
        rounded.append(clip._with(clip.joints[frames], clip.layout, times, confidence))
    clock = np.unique(np.concatenate([clip.times for clip in rounded]))
    clock.setflags(write=False)
    return tuple(rounded), clock


def spread(clip: Clip, clock: Doubles, frames: slice = slice(None)) -> Clip:
    """The clip at these frames of the common clock. It is missing at those that it lacks."""
    times = clock[frames]
    if len(clip) == len(clock):
        return clip if len(times) == len(clock) else clip[frames]
    own = slice(*np.searchsorted(clip.times, [times[0], np.nextafter(times[-1], np.inf)]))
    rows = np.searchsorted(times, clip.times[own])
    joints = np.full((len(times), *clip.joints.shape[1:]), np.nan, np.float32)
    joints[rows] = clip.joints[own]
    confidence = None
    if clip.confidence is not None:
        confidence = np.zeros(joints.shape[:2], np.float32)
        confidence[rows] = clip.confidence[own]
    return clip._with(joints, clip.layout, times, confidence)


def meetings(people: Sequence[Clip], clock: Doubles) -> Iterator[tuple[int, int, tuple[Clip, ...]]]:
    """Each time that two are there together: their positions, and their clips for that time."""
    present: list[_Visit] = []
    for visit in sorted(it for at, clip in enumerate(people) for it in _visits(clip, at, clock)):
        present = [it for it in present if it.stop > visit.first]
        for other in present:
            frames = slice(visit.first, min(visit.stop, other.stop))
            two = sorted((visit.person, other.person))
            yield two[0], two[1], tuple(spread(people[at], clock, frames) for at in two)
        present.append(visit)


def _visits(clip: Clip, person: int, clock: Doubles) -> list[_Visit]:
    frames = np.flatnonzero((np.abs(clip.joints) > 0).any(axis=(1, 2)))
    if len(clip) < len(clock):
        frames = np.searchsorted(clock, clip.times[frames])
    leaves = (np.diff(frames) > 1) & (np.diff(clock[frames]) > _GONE_SECONDS)
    runs = np.split(frames, np.flatnonzero(leaves) + 1)
    return [_Visit(int(run[0]), int(run[-1]) + 1, person) for run in runs if len(run)]
