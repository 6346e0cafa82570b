"""What an evaluation of events found."""

from dataclasses import dataclass
from os import PathLike
from statistics import median
from typing import Any

from anyview.evaluation.events.scores import EventScore, Playback, hours_of, score
from anyview.evaluation.events.timeline import draw_timeline
from anyview.evaluation.protocols import natural_order


@dataclass(frozen=True)
class EventReport:
    """``recordings`` were played at each model's own threshold, and ``replays`` at other ones.

    ``held_out`` is "subjects" or "recordings". ``without_pose`` and ``unreadable`` hold a message
    for each such recording or range. Those are left out of training, but not out of the test.
    """

    dataset: str
    held_out: str
    descriptor: str
    recordings: list[Playback]
    replays: dict[float, list[Playback]]
    without_pose: list[str]
    unreadable: list[str]
    seconds: float

    @property
    def labels(self) -> list[str]:
        return natural_order(truth.label for it in self.recordings for truth in it.ranges)

    @property
    def hours(self) -> float:
        """The length of all that was played."""
        return hours_of(self.recordings)

    @property
    def threshold(self) -> float:
        """The median of the models' own thresholds, over the recordings."""
        return median(it.threshold for it in self.recordings)

    @property
    def total(self) -> EventScore:
        return score(self.recordings, self.labels)

    @property
    def actions(self) -> dict[str, EventScore]:
        return {label: score(self.recordings, [label]) for label in self.labels}

    @property
    def thresholds(self) -> dict[float, EventScore]:
        """The total that each other threshold would give."""
        return {value: score(played, self.labels) for value, played in self.replays.items()}

    def to_dict(self) -> dict[str, Any]:
        """The figures and the recordings, ready for ``json.dump``."""
        return {
            "dataset": self.dataset,
            "held_out": self.held_out,
            "descriptor": self.descriptor,
            "hours": self.hours,
            "threshold": self.threshold,
            "total": self.total._asdict(),
            "actions": {label: it._asdict() for label, it in self.actions.items()},
            "thresholds": [
                {"threshold": value, **it._asdict()} for value, it in self.thresholds.items()
            ],
            "without_pose": self.without_pose,
            "unreadable": self.unreadable,
            "seconds": self.seconds,
            "recordings": _as_json(self.recordings),
        }

    def draw_timeline(self, path: str | PathLike[str]) -> None:
        """Write each recording's truth above its findings as PNG, SVG or PDF, by the suffix."""
        total = self.total
        title = (
            f"Held-out {self.held_out}: {total.found:,} of {total.ranges:,} found, "
            f"{total.false_events:,} false"
        )
        draw_timeline(self.recordings, self.labels, title, path)


def _as_json(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _as_json(field) for key, field in value._asdict().items()}
    return list(map(_as_json, value)) if isinstance(value, list) else value
