"""What an evaluation found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from statistics import fmean
from typing import Any, NamedTuple

from anyview._support.tables import Block, Table, html_of
from anyview._support.text import counted
from anyview.evaluation.confusion import Confusion
from anyview.evaluation.confusion_figure import draw_confusion
from anyview.evaluation.protocols import WHOLE, natural_order
from anyview.recognition.answers import Status
from anyview.recognition.labels import BACKGROUND

_WRONG_SHOWN, _FEWEST_ACROSS = 10, 4


class Prediction(NamedTuple):
    """One test of one clip.

    ``predicted`` is the closest label, and ``status`` and ``score`` are those of ``recognize``.
    All are None if the clip had no pose. ``trained`` is False for a label that a saved model lacks.
    """

    column: str
    clip: str
    label: str
    predicted: str | None
    status: Status | None
    score: float | None = None
    subject: str | None = None
    trained: bool = True

    @property
    def is_right(self) -> bool:
        if self.trained:
            return self.status == "known" and self.predicted == self.label
        return self.is_unknown or (self.status, self.predicted) == ("known", BACKGROUND)

    @property
    def is_unknown(self) -> bool:
        return self.status == "unknown"


@dataclass(frozen=True, repr=False)
class Report:
    """Accuracies are shares from 0 to 1.

    ``without_pose`` and ``unreadable`` hold a message for each such clip. These clips are left
    out of training, and count as wrong when tested.
    """

    dataset: str
    protocol: str
    descriptor: str
    predictions: list[Prediction]
    without_pose: list[str]
    unreadable: list[str]
    seconds: float

    @cached_property
    def confusion(self) -> Confusion:
        """Over all tests. ``confusion.accuracy`` is the pooled accuracy."""
        return _confusion(self.predictions)

    @cached_property
    def columns(self) -> dict[str, Confusion]:
        """By column of the table, such as "{1,2}|3"."""
        grouped: dict[str, list[Prediction]] = {}
        for prediction in self.predictions:
            grouped.setdefault(prediction.column, []).append(prediction)
        return {column: _confusion(predictions) for column, predictions in grouped.items()}

    @property
    def mean_accuracy(self) -> float:
        """The plain mean of the columns, as papers print it."""
        return fmean(column.accuracy for column in self.columns.values())

    @property
    def pooled_accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def right(self) -> float:
        """The share of tests in which ``recognize`` gave the right label. A refusal is wrong."""
        return fmean(it.is_right for it in self.predictions)

    @property
    def unknown(self) -> float:
        """The share of tests that ``recognize`` answered with "unknown"."""
        return fmean(it.is_unknown for it in self.predictions)

    @property
    def class_right(self) -> dict[str, float]:
        return self._class_shares(lambda it: it.is_right)

    @property
    def class_unknown(self) -> dict[str, float]:
        return self._class_shares(lambda it: it.is_unknown)

    @property
    def wrong(self) -> list[Prediction]:
        """The tests that are not ``right``, the surest mistakes first."""
        wrong = (it for it in self.predictions if not it.is_right)
        return sorted(wrong, key=lambda it: (it.status != "known", -(it.score or 0)))

    def to_dict(self) -> dict[str, Any]:
        """Everything, ready for ``json.dump``."""
        return {
            "dataset": self.dataset,
            "protocol": self.protocol,
            "descriptor": self.descriptor,
            "mean_accuracy": self.mean_accuracy,
            "pooled_accuracy": self.pooled_accuracy,
            "right": self.right,
            "unknown": self.unknown,
            "columns": [
                {"name": name, "accuracy": it.accuracy, "correct": it.correct, "clips": it.clips}
                | {"subjects": self._subjects(name)}
                for name, it in self.columns.items()
            ],
            "class_accuracy": self.confusion.class_accuracy,
            "class_right": self.class_right,
            "class_unknown": self.class_unknown,
            "classes": self.confusion.classes,
            "confusion": self.confusion.counts.tolist(),
            "without_pose": self.without_pose,
            "unreadable": self.unreadable,
            "seconds": self.seconds,
            "wrong": [prediction._asdict() for prediction in self.wrong],
            "predictions": [prediction._asdict() for prediction in self.predictions],
        }

    def draw_confusion(self, path: str | PathLike[str]) -> None:
        """Write the confusion matrix as PNG, SVG or PDF, by the suffix."""
        title = f"{self.descriptor}, {self.protocol}: {self.pooled_accuracy:.1%} of all tests"
        draw_confusion(self.confusion, title, path)

    def __repr__(self) -> str:
        tests = counted(len(self.predictions), "test")
        figures = f"{self.right:.1%} right and {self.pooled_accuracy:.1%} closest of {tests}"
        return f"<Report {self.dataset!r}, {self.protocol}, {self.descriptor}: {figures}>"

    def _repr_html_(self) -> str:
        return html_of(self._blocks())

    def _blocks(self, width: int = 100) -> Iterator[Block]:
        """``width`` is in characters."""
        pooled = self.confusion
        yield f"{self.dataset}, {self.protocol}: accuracy of the closest label (%)"
        if self.protocol != WHOLE:
            yield from self._column_tables(width)
        tests = dict(zip(pooled.classes, pooled.counts.sum(axis=1), strict=True))
        shares = pooled.class_accuracy, self.class_right, self.class_unknown
        rows = [(name, tests[name], *(_percent(it[name]) for it in shares)) for name in shares[0]]
        yield Table([("Action", "Tests", "Closest", "Right", "Unknown"), *rows])
        yield f"Pooled: {_percent(pooled.accuracy)} ({pooled.correct:,} of {pooled.clips:,} tests)"
        yield f"Right, with a refusal counted as wrong: {_percent(self.right)}"
        yield f'Answered "unknown": {_percent(self.unknown)}'
        if untrained := natural_order(it.label for it in self.predictions if not it.trained):
            yield f"""Not trained, so that "unknown" is right: '{"', '".join(untrained)}'"""
        yield f"Without a pose, counted as wrong: {counted(len(self.without_pose), 'clip')}"
        if self.unreadable:
            yield f"Unreadable, counted as wrong: {counted(len(self.unreadable), 'clip')}"
        # A clip may be tested more than once.
        if wrong := list(dict.fromkeys(_mistake(it) for it in self.wrong if it.status)):
            heading = f"Wrong ({min(len(wrong), _WRONG_SHOWN)} of {len(wrong):,})"
            yield Table([(heading, "Label", "Answer", "Score"), *wrong[:_WRONG_SHOWN]], range(3, 4))

    def _column_tables(self, width: int) -> Iterator[Table]:
        """A row of figures as papers print it, continued below if need be. Long names get rows."""
        columns = [(name, _percent(it.accuracy)) for name, it in self.columns.items()]
        columns.append(("Mean", _percent(self.mean_accuracy)))
        corner = "{Source}|{Target}" if self.protocol in ("cross-view", "view-pairs") else "Test"
        cell_width = 2 + max(len("100.0"), *(len(name) for name, _ in columns))
        across = (width - max(len(corner), len(self.descriptor))) // cell_width
        if across < min(len(columns), _FEWEST_ACROSS):
            yield Table([(corner, self.descriptor), *columns])
            return
        for first in range(0, len(columns), across):
            names, figures = zip(*columns[first : first + across], strict=True)
            yield Table([(corner, *names), (self.descriptor, *figures)])

    def _subjects(self, column: str) -> list[str]:
        own = (it.subject for it in self.predictions if it.column == column)
        return natural_order(subject for subject in own if subject is not None)

    def _class_shares(self, holds: Callable[[Prediction], bool]) -> dict[str, float]:
        return {
            label: fmean(holds(it) for it in self.predictions if it.label == label)
            for label in self.confusion.class_accuracy
        }


def _confusion(predictions: list[Prediction]) -> Confusion:
    return Confusion.of([it.label for it in predictions], [it.predicted for it in predictions])


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _mistake(it: Prediction) -> tuple[str, ...]:
    answer = it.predicted if it.status == "known" else f"{it.status} ({it.predicted})"
    return it.clip, it.label, str(answer), "-" if it.score is None else f"{it.score:.2f}"
