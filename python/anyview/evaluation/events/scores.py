"""From played recordings to figures."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple, Self

from anyview.evaluation.events.findings import Finding, Truth


class Playback(NamedTuple):
    """One held-out recording, played from ``start`` to ``end``.

    One that could not be played has no length, and all its ranges are missed.
    """

    recording: str
    start: float
    end: float
    threshold: float
    ranges: list[Truth]
    false_events: list[Finding]

    @property
    def findings(self) -> list[Finding]:
        return sorted([*(it.finding for it in self.ranges if it.finding), *self.false_events])

    def only(self, label: str) -> Self:
        return self._replace(
            ranges=[it for it in self.ranges if it.label == label],
            false_events=[it for it in self.false_events if it.label == label],
        )


class EventScore(NamedTuple):
    """The figures of one action or of all. Those with nothing to measure are None."""

    ranges: int
    found: int
    recall: float | None
    false_events: int
    false_per_hour: float | None
    count_error: float | None
    """By how many the count of an action is off, on average, in a recording that has it."""
    counted_within_one: float | None
    """The share of those counts that are off by one at most."""
    delay_after_start: float | None
    """The median of the seconds from the start of a range to its start event."""
    delay_after_end: float | None
    """The same from the end of the range. It is negative if the alarm comes before that."""


def hours_of(playbacks: Sequence[Playback]) -> float:
    return sum(it.end - it.start for it in playbacks) / 3600


def score(playbacks: Sequence[Playback], labels: Sequence[str]) -> EventScore:
    """Over the actions with these labels."""
    parts = [playback.only(label) for playback in playbacks for label in labels]
    ranges = [truth for part in parts for truth in part.ranges]
    hits = [(truth, truth.finding.alarm_time) for truth in ranges if truth.finding]
    false_events, hours = sum(len(part.false_events) for part in parts), hours_of(playbacks)
    errors = [abs(len(part.findings) - len(part.ranges)) for part in parts if part.ranges]
    return EventScore(
        ranges=len(ranges),
        found=len(hits),
        recall=len(hits) / len(ranges) if ranges else None,
        false_events=false_events,
        false_per_hour=false_events / hours if hours else None,
        count_error=fmean(errors) if errors else None,
        counted_within_one=fmean(error <= 1 for error in errors) if errors else None,
        delay_after_start=median(alarm - it.start for it, alarm in hits) if hits else None,
        delay_after_end=median(alarm - it.end for it, alarm in hits) if hits else None,
    )
