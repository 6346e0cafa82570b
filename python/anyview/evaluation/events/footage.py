"""A data set's recordings, each read once for both training and playing."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Self

from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.excerpt import name_of
from anyview.clips.scene import Scene
from anyview.datasets import Dataset, Excerpt, Recording
from anyview.evaluation.events.findings import match, play
from anyview.evaluation.events.scores import Playback
from anyview.pose.excerpts import people_in
from anyview.pose.inputs import Content
from anyview.pose.scenes import placed
from anyview.pose.settings import PoseSettings
from anyview.recognition.labels import BACKGROUND, plain
from anyview.recognition.model import Model


class Footage(NamedTuple):
    """Everybody in a recording, and the ranges of its actions."""

    name: str
    start: float
    end: float
    people: list[Clip]
    together: list[Clip]
    """The same people in one space, where that is known."""
    ranges: list[tuple[float, float, str]]

    @classmethod
    def of(cls, recording: Recording, content: Content, pose: PoseSettings) -> Self:
        people = [] if isinstance(content, InputError) else people_in(content)
        together = people if isinstance(content, Scene) else []
        if isinstance(content, list) and pose.pairs:
            together = placed(content, pose.field_of_view)
        first = min((float(clip.times[0]) for clip in people), default=0.0)
        last = max((float(clip.times[-1]) for clip in people), default=0.0)
        ranges = [
            (first if math.isinf(start) else start, last if math.isinf(end) else end, str(label))
            for start, end, label in recording.ranges
            if plain(label) != BACKGROUND
        ]
        return cls(name_of(recording.clip), first, last, people, together, ranges)

    def played_to(self, model: Model) -> Playback:
        outcome = match(self.ranges, play(model, self.people, self.together))
        return Playback(self.name, self.start, self.end, model.threshold_, *outcome)


def require_ranges(dataset: Dataset) -> None:
    if not any(sample.excerpt or isinstance(sample.clip, Excerpt) for sample in dataset):
        raise InputError(
            f"{dataset.name} has no ranges. Events are tested on uncut recordings: give a list "
            "with the columns 'path', 'label', 'start' and 'end'."
        )


def excerpts_of(dataset: Dataset) -> list[Excerpt]:
    """Where each sample lies. One without times is the whole of its file."""
    return [
        it.excerpt
        or (it.clip if isinstance(it.clip, Excerpt) else Excerpt(it.clip, -math.inf, math.inf))
        for it in dataset
    ]


def recordings_of(dataset: Dataset, excerpts: Iterable[Excerpt]) -> list[Recording]:
    samples = [it._replace(excerpt=excerpt) for it, excerpt in zip(dataset, excerpts, strict=True)]
    return replace(dataset, samples=samples).recordings
