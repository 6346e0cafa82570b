"""A training set."""

from collections.abc import Sequence
from dataclasses import dataclass

from anyview.arrays import Indices
from anyview.clip import Clip
from anyview.training.folds import Fold


@dataclass(frozen=True)
class Examples:
    """Labelled clips, and the means to learn from them."""

    clips: Sequence[Clip]
    targets: Indices
    """Each clip's class, counted from 0. Every class occurs."""
    folds: Sequence[Fold]
    """Empty if a class has a single clip."""
    threads: int
    seed: int

    @property
    def class_count(self) -> int:
        return int(self.targets.max()) + 1
