"""What a stream finds in a recording, and which of it is true."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from anyview._support.errors import InputError
from anyview.clips.batches import in_layout
from anyview.clips.clip import Clip
from anyview.clips.scene import each_pair
from anyview.recognition.answers import Event
from anyview.recognition.model import Model

MIN_IOU = 0.3


class Finding(NamedTuple):
    """A segment, and the times at which its start event and its end event were given."""

    start: float
    end: float
    label: str
    score: float
    person: int
    alarm_time: float
    end_time: float


class Truth(NamedTuple):
    """A labelled range, and the finding that matches it. Without one, it was missed."""

    start: float
    end: float
    label: str
    finding: Finding | None


def play(model: Model, people: Sequence[Clip], together: Sequence[Clip] = ()) -> list[Finding]:
    """Everybody's findings in order of time, each person and pair through their own stream."""
    findings = []
    alone = [(person, [clip]) for person, clip in enumerate(people) if model._native.knows(1)]
    pairs = each_pair(together if model._native.knows(2) else ())
    for person, clips in chain(alone, ((person, list(pair)) for person, _, pair in pairs)):
        alarms = {}
        for it in _events(model, clips):
            if it.kind == "start":
                alarms[it.label] = it.time
            else:
                times = alarms.pop(it.label), it.time
                findings.append(Finding(it.start, it.end, str(it.label), it.score, person, *times))
    return sorted(findings)


def match(
    ranges: Iterable[tuple[float, float, str]], findings: Iterable[Finding]
) -> tuple[list[Truth], list[Finding]]:
    """Each range with the first free finding of its label that overlaps it enough, and the rest.

    So a second alarm for one action is a false one.
    """
    truths, free = [], list(findings)
    for start, end, label in ranges:
        found = next((it for it in free if it.label == label and _overlaps(it, start, end)), None)
        if found:
            free.remove(found)
        truths.append(Truth(start, end, label, found))
    return truths, free


def _overlaps(finding: Finding, start: float, end: float) -> bool:
    shared = min(finding.end, end) - max(finding.start, start)
    return shared >= MIN_IOU * (max(finding.end, end) - min(finding.start, start))


def _events(model: Model, clips: Sequence[Clip]) -> Iterator[Event]:
    """Of one person, or of two."""
    clips = [in_layout(clip, model.layout_) for clip in clips]
    stream = model.stream(up=clips[0].up, people=len(clips))._expecting_seconds()

    def by_frame(columns: list[Iterable[Any]]) -> Iterable[Any]:
        return zip(*columns, strict=False) if len(clips) == 2 else columns[0]

    joints = by_frame([clip.joints for clip in clips])
    confidence = by_frame(
        [repeat(None) if it.confidence is None else it.confidence for it in clips]
    )
    try:
        for update in map(stream.push, joints, clips[0].times, confidence):
            yield from update.events
    except InputError as error:
        raise InputError(f"{clips[0].name or 'A recording'} cannot be played: {error}") from None
    yield from stream.finish().events
