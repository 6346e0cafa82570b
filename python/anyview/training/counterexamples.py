"""Movements that are none of the trained actions, from which a model learns to refuse."""

from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Indices
from anyview.clips.clip import Clip
from anyview.training.descriptors.base import Descriptor
from anyview.training.examples import Examples

EVERYDAY = 512
_MAX_BACKWARD, _MAX_EXCERPTS = 100, 300


class Counterexamples(NamedTuple):
    clips: list[Clip]
    """The prior's come first."""
    sources: Indices
    """For each of the rest, the training clip that it was made from and is held out with."""

    @property
    def everyday(self) -> list[Clip]:
        return self.clips[: len(self.clips) - len(self.sources)]


def counterexamples(examples: Examples, descriptor: Descriptor) -> Counterexamples:
    """Everyday movement, the actions run backward, and parts of the background clips."""
    random = np.random.default_rng(examples.seed)
    clips, idle = examples.clips, examples.targets == examples.background
    made = descriptor.everyday(clips, EVERYDAY, random)
    actions = random.permutation(np.flatnonzero(~idle))
    sources = list(actions[:_MAX_BACKWARD])
    made += [_backward(clips[index]) for index in sources]

    # A long background clip holds many movements of an action's length.
    durations = np.array([clip.duration for clip in clips])
    usual = max(float(np.median(durations[actions])), 0.1)
    room = (durations - usual).clip(0) * idle
    for _ in range(min(int(4 * room.sum() / usual), _MAX_EXCERPTS)):
        source = random.choice(len(clips), p=room / room.sum())
        start = clips[source].times[0] + random.uniform(0, room[source])
        first, end = np.searchsorted(clips[source].times, [start, start + usual])
        part = clips[source][first : end + 1]
        if part.layout._body.seen_shares(part._native).max() > 0.5:
            made.append(part)
            sources.append(source)
    return Counterexamples(made, np.array(sources, np.intp))


def _backward(clip: Clip) -> Clip:
    confidence = None if clip.confidence is None else clip.confidence[::-1]
    fps = (len(clip) - 1) / clip.duration if clip.duration else 1
    return Clip(clip.joints[::-1], clip.layout, fps, confidence=confidence, up=clip.up)
