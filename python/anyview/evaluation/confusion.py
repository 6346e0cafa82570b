"""Which actions were taken for which."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from anyview.evaluation.protocols import natural_order


class Mistake(NamedTuple):
    label: str
    predicted: str
    clips: int


@dataclass(frozen=True)
class Confusion:
    """``counts[i, j]`` clips of class i were taken for class j.

    One more column counts the clips that had no pose. They are wrong answers like any other.
    """

    classes: list[str]
    counts: NDArray[np.int64]

    @classmethod
    def of(cls, labels: Sequence[str], predictions: Sequence[str | None]) -> Self:
        classes = natural_order([*labels, *(name for name in predictions if name is not None)])
        place = {name: index for index, name in enumerate([*classes, None])}
        counts = np.zeros((len(classes), len(place)), dtype=np.int64)
        for label, predicted in zip(labels, predictions, strict=True):
            counts[place[label], place[predicted]] += 1
        return cls(classes, counts)

    @property
    def clips(self) -> int:
        return int(self.counts.sum())

    @property
    def correct(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return self.correct / self.clips

    @property
    def class_accuracy(self) -> dict[str, float]:
        """For the classes that had test clips."""
        totals = zip(self.classes, self.counts.diagonal(), self.counts.sum(axis=1), strict=True)
        return {name: float(correct / total) for name, correct, total in totals if total}

    def most_confused(self, limit: int = 3) -> list[Mistake]:
        mistakes = [
            Mistake(self.classes[row], self.classes[column], int(self.counts[row, column]))
            for row, column in np.argwhere(self.counts[:, :-1])
            if row != column
        ]
        return sorted(mistakes, key=lambda mistake: -mistake.clips)[:limit]
