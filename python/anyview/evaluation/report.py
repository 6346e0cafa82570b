"""What an evaluation found."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from statistics import fmean
from typing import Any, NamedTuple

from anyview.evaluation.confusion import Confusion
from anyview.evaluation.confusion_figure import draw_confusion
from anyview.recognition.answers import Status


class Prediction(NamedTuple):
    """One test of one clip.

    ``predicted`` is the closest label, and ``status`` is that of ``recognize``. Both are None if
    the clip had no pose.
    """

    column: str
    clip: str
    label: str
    predicted: str | None
    status: Status | None

    @property
    def is_right(self) -> bool:
        return self.status == "known" and self.predicted == self.label

    @property
    def is_unknown(self) -> bool:
        return self.status == "unknown"


@dataclass(frozen=True)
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
            "predictions": [prediction._asdict() for prediction in self.predictions],
        }

    def draw_confusion(self, path: str | PathLike[str]) -> None:
        """Write the confusion matrix as PNG, SVG or PDF, by the suffix."""
        title = f"{self.descriptor}, {self.protocol}: {self.pooled_accuracy:.1%} of all tests"
        draw_confusion(self.confusion, title, path)

    def _class_shares(self, holds: Callable[[Prediction], bool]) -> dict[str, float]:
        return {
            label: fmean(holds(it) for it in self.predictions if it.label == label)
            for label in self.confusion.class_accuracy
        }


def _confusion(predictions: list[Prediction]) -> Confusion:
    return Confusion.of([it.label for it in predictions], [it.predicted for it in predictions])
