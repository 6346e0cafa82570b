"""What an evaluation of events found."""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from statistics import median
from typing import Any

from anyview._support.tables import Block, html_of
from anyview._support.text import counted
from anyview.evaluation.events.scores import EventScore, Playback, hours_of, score
from anyview.evaluation.events.table import score_table
from anyview.evaluation.events.timeline import draw_timeline
from anyview.evaluation.protocols import natural_order


@dataclass(frozen=True, repr=False)
class EventReport:
    """``recordings`` were played at each model's own threshold, and ``replays`` at other ones.

    ``held_out`` is "subjects" or "recordings", or None for a saved model. ``without_pose`` and
    ``unreadable`` hold a message for each such recording or range. Those are left out of
    training, but not out of the test.
    """

    dataset: str
    held_out: str | None
    descriptor: str
    recordings: list[Playback]
    replays: dict[float, list[Playback]]
    without_pose: list[str]
    unreadable: list[str]
    seconds: float

    @property
    def labels(self) -> list[str]:
        """Those of the ranges, and any others that a saved model has found."""
        truths = (truth.label for it in self.recordings for truth in it.ranges)
        others = (event.label for it in self.recordings for event in it.false_events)
        return natural_order([*truths, *others])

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
        title = f"{self._tested.capitalize()}: {self._tally}"
        draw_timeline(self.recordings, self.labels, title, path)

    def __repr__(self) -> str:
        return f"<EventReport {self.dataset!r}, {self._tested}, {self.descriptor}: {self._tally}>"

    def _repr_html_(self) -> str:
        return html_of(self._blocks())

    @property
    def _tested(self) -> str:
        return f"held-out {self.held_out}" if self.held_out else "all recordings"

    @property
    def _tally(self) -> str:
        total = self.total
        return f"{total.found:,} of {total.ranges:,} found, {total.false_events:,} false"

    def _blocks(self) -> Iterator[Block]:
        footage = f"{counted(len(self.recordings), 'recording')}, {60 * self.hours:,.1f} minutes"
        yield f"{self.dataset}: events on {self._tested} ({footage})"
        actions, total = list(self.actions.items()), self.total
        yield score_table("Action", [*actions, ("All", total)] if len(actions) > 1 else actions)
        others = [(f"{threshold:.2f}", it) for threshold, it in self.thresholds.items()]
        yield score_table("Threshold", sorted([*others, (f"{self.threshold:.2f} (own)", total)]))
        yield "Delays are medians. An action that happens without a label counts as a false event."
        if self.without_pose or self.unreadable:
            fate = "Tested, but not trained on" if self.held_out else "Counted as missed"
            yield (
                f"{fate}: {len(self.without_pose):,} without a pose, "
                f"{len(self.unreadable):,} unreadable"
            )


def _as_json(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _as_json(field) for key, field in value._asdict().items()}
    return list(map(_as_json, value)) if isinstance(value, list) else value
