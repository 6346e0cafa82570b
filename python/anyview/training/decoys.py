"""Movements that are none of the trained actions, made from the frames of those that are."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from anyview import stages
from anyview._support.arrays import Indices
from anyview.clips.clip import Clip

_Cut = Callable[[Indices, np.random.Generator], list[Indices]]


def _backward(frames: Indices, random: np.random.Generator) -> list[Indices]:
    return [frames[::-1]]


def _out_of_order(frames: Indices, random: np.random.Generator) -> list[Indices]:
    middle = len(frames) // 2
    return [frames[middle:], frames[: middle + 1]]


def _undone(frames: Indices, random: np.random.Generator) -> list[Indices]:
    there = frames if random.random() < 0.5 else frames[: len(frames) // 2 + 1]
    return [there, there[::-1]]


def _fragment(frames: Indices, random: np.random.Generator) -> list[Indices]:
    count = max(2, int(len(frames) * random.uniform(0.15, 0.4)))
    return [frames[:count] if random.random() < 0.5 else frames[-count:]]


def _frozen(frames: Indices, random: np.random.Generator) -> list[Indices]:
    return [np.full_like(frames, random.choice([frames[0], frames[-1], random.choice(frames)]))]


_CUTS: Sequence[_Cut] = (_backward, _out_of_order, _undone, _fragment, _backward, _frozen)
_SKEW = 0.1
KINDS = len(_CUTS)


def decoy(clip: Clip, kind: int, random: np.random.Generator) -> Clip:
    """The clip run backward, out of order, there and back, only in part, or frozen."""
    return _joined(clip, _CUTS[kind](_usable_frames(clip), random))


def recut(clip: Clip, random: np.random.Generator) -> Clip:
    """The same action as another window and another camera might give it.

    Each end is trimmed or held longer. Space is skewed, as a pose network skews it differently
    from each side.
    """
    frames = _usable_frames(clip)
    early, late = (len(frames) * random.uniform(-0.15, 0.25, 2)).astype(int)
    copy = _joined(clip, [frames.take(np.arange(-early, len(frames) + late), mode="clip")])
    skewed = copy.joints @ (np.eye(3) + random.normal(0, _SKEW, (3, 3)))
    return copy._with(skewed.astype(np.float32), copy.layout, copy.times, copy.confidence)


def _joined(clip: Clip, pieces: list[Indices]) -> Clip:
    parts = [clip.joints[piece] for piece in pieces]
    for before, after in pairwise(parts):
        # A jump across the room would give the join away.
        steps = before[-1] - after[0]
        steps = steps[np.isfinite(steps).all(axis=1)]
        after += steps.sum(axis=0) / max(len(steps), 1)
    order = np.concatenate(pieces)
    confidence = None if clip.confidence is None else clip.confidence[order]
    fps = (len(clip) - 1) / clip.duration if clip.duration else 1
    return Clip(np.concatenate(parts), clip.layout, fps, confidence=confidence, up=clip.up)


def excerpt(clip: Clip, seconds: float, random: np.random.Generator) -> Clip:
    """A stretch of the clip, such as a stream's window might hold."""
    frames = _usable_frames(clip)
    fitting = np.searchsorted(clip.times[frames], clip.times[-1] - seconds, side="right")
    first = frames[random.integers(max(fitting, 1))]
    return clip[first : np.searchsorted(clip.times, clip.times[first] + seconds, side="right")]


def _usable_frames(clip: Clip) -> Indices:
    """The frames that hold a person."""
    times = stages.clean(clip)[1]
    if len(times) == len(clip):
        return np.arange(len(clip))
    frames = np.flatnonzero(np.isin(clip.times, times))
    return np.compress((np.abs(clip.joints[frames]).sum(axis=2) > 0).any(axis=1), frames)
