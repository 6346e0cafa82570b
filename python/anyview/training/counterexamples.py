"""Movements that are none of the trained actions, from which a model learns to refuse."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Indices
from anyview.clips.clip import Clip
from anyview.training.descriptors.base import Descriptor
from anyview.training.examples import Examples
from anyview.training.gestures import is_gesture, with_other_fingers
from anyview.training.heads import ignores_hands
from anyview.training.poses import moves
from anyview.training.state import State

EVERYDAY = 512
_MAX_BACKWARD, _MAX_FROZEN, _MAX_EXCERPTS = 100, 30, 300
_REFINGERED = 96


class Counterexamples(NamedTuple):
    everyday: list[Clip]
    """From the prior."""
    idle: list[Clip]
    """From the unlabelled time of recordings."""
    derived: list[Clip]
    sources: Indices
    """For each of `derived`, the training clip that it was made from and is held out with."""
    refingered: int = 0
    """How many of the last of `derived` differ from their sources only in the fingers."""

    @property
    def clips(self) -> list[Clip]:
        return [*self.everyday, *self.idle, *self.derived]

    def for_head(self, state: State) -> "Counterexamples":
        """Less those that a head could not tell from the training clips."""
        if not (self.refingered and ignores_hands(state)):
            return self
        kept = slice(-self.refingered)
        return Counterexamples(self.everyday, self.idle, self.derived[kept], self.sources[kept])


def counterexamples(
    descriptor: Descriptor, examples: Examples, unlabelled: Sequence[Clip]
) -> Counterexamples:
    """Everyday movement, parts of what shows no action, and the actions reversed or frozen.

    Gestures also come with other fingers.
    """
    random = np.random.default_rng(examples.seed)
    clips, is_background = examples.clips, examples.targets == examples.background
    everyday = descriptor.everyday(clips, EVERYDAY, random)
    actions = random.permutation(np.flatnonzero(~is_background)).tolist()
    usual = max(float(np.median([clips[index].duration for index in actions])), 0.1)
    # A pose is the same pose backward or frozen.
    moving = [index for index in actions[:_MAX_BACKWARD] if moves(clips[index])]
    derived = [(index, _backward(clips[index])) for index in moving]
    # Lying on the floor is no fall, and a plank is no push-up.
    derived += [(at, pose) for at in moving[:_MAX_FROZEN] for pose in _end_poses(clips[at])]
    derived += _parts({k: clips[k] for k in np.flatnonzero(is_background).tolist()}, usual, random)
    brief = [clip for clip in unlabelled if clip.duration <= usual][:_MAX_EXCERPTS]
    idle = [part for _, part in _parts(dict(enumerate(unlabelled)), usual, random)]
    idle += filter(_shows_somebody, brief)
    gestures = [
        at for at in actions[:_REFINGERED] if descriptor.people == 1 and is_gesture(clips[at])
    ]
    again = np.resize(gestures, _REFINGERED if gestures else 0).tolist()
    changed = ((at, with_other_fingers(clips[at], random)) for at in again)
    refingered = [(at, clip) for at, clip in changed if _shows_somebody(clip)]
    derived += refingered
    sources = np.array([source for source, _ in derived], np.intp)
    return Counterexamples(everyday, idle, [clip for _, clip in derived], sources, len(refingered))


def _parts(
    clips: dict[int, Clip], seconds: float, random: np.random.Generator
) -> Iterator[tuple[int, Clip]]:
    """A long clip holds many movements of an action's length. Each comes with its clip's key."""
    room = np.array([max(clip.duration - seconds, 0) for clip in clips.values()])
    keys = list(clips)
    for _ in range(min(int(4 * room.sum() / seconds), _MAX_EXCERPTS)):
        chosen = random.choice(len(keys), p=room / room.sum())
        clip = clips[keys[chosen]]
        start = clip.times[0] + random.uniform(0, room[chosen])
        first, end = np.searchsorted(clip.times, [start, start + seconds])
        if _shows_somebody(part := clip[first : end + 1]):
            yield keys[chosen], part


def _shows_somebody(clip: Clip) -> bool:
    seen = clip.layout._body.seen_shares(clip._native)
    seen[clip.layout._body.below_hips] = 0
    return bool(seen.max() > 0.5)


def _end_poses(clip: Clip) -> Iterator[Clip]:
    return filter(_shows_somebody, (clip[:1], clip[-1:]))


def _backward(clip: Clip) -> Clip:
    confidence = None if clip.confidence is None else clip.confidence[::-1]
    times = np.linspace(0, clip.duration, len(clip))
    return clip._with(clip.joints[::-1], clip.layout, times, confidence)
