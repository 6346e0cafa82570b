"""What a model answers."""

from typing import Any, Literal, NamedTuple, TypeAlias

Status: TypeAlias = Literal["known", "unknown", "too_short", "nobody"]
STATUSES: tuple[Status, ...] = ("known", "unknown", "too_short", "nobody")


class Result(NamedTuple):
    """What `recognize` makes of a clip."""

    label: Any
    """A trained label, or None unless the status is "known"."""
    score: float
    """From 0 to 1: how likely it is that `closest` is right."""
    status: Status
    closest: Any
    """The best trained label, whatever the status."""


class _SegmentFields(NamedTuple):
    start: float
    end: float
    label: Any
    score: float
    person: int
    """0 for a skeleton recording, and for a video's main person."""


class Segment(_SegmentFields):
    """One occurrence of an action in a recording, on the recording's clock.

    It unpacks as `start, end, label, score, person`. An action between two people also has a
    `partner`, whose number is the higher.
    """

    partner: int | None = None

    def __repr__(self) -> str:
        partner = "" if self.partner is None else f", partner={self.partner}"
        return f"{super().__repr__()[:-1]}{partner})"


class Event(NamedTuple):
    """An action has started or ended. The end event has the final word on its times and score."""

    kind: Literal["start", "end"]
    label: Any
    start: float
    end: float
    score: float
    time: float
    """When the event was given: the time of its push, or of the last push for `finish`."""


class Update(NamedTuple):
    """A stream's state after a push."""

    label: Any
    """The action under way, or None."""
    score: float
    status: Status
    events: tuple[Event, ...]
    progress: float | None
    """From 0 to 1 through the action under way, or None."""
