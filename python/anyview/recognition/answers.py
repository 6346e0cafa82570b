"""What a model answers."""

from dataclasses import dataclass, field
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


NOBODY = Result(None, 0.0, "nobody", None)


@dataclass(frozen=True)
class Segment:
    """One occurrence of an action in a recording, on the recording's clock."""

    start: float
    end: float
    label: Any
    score: float
    person: int
    """0 for a skeleton recording, and for a video's main person."""
    partner: int | None = None
    """The other person of an action between two, whose number is the higher."""
    turn: float | None = field(default=None, compare=False)
    """When a repetition was farthest from its first pose."""
    extent: float | None = field(default=None, compare=False)
    """How far it went: 1 is as far as the training clips or, with no model, its set's median."""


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
