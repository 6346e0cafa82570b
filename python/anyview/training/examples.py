"""A training set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats, Indices
from anyview.clips.clip import Clip
from anyview.training.folds import Fold


@dataclass(frozen=True)
class Examples:
    """Labelled clips, and the means to learn from them."""

    clips: Sequence[Clip]
    targets: Indices
    """Each clip's class, counted from 0. Every class occurs."""
    folds: Sequence[Fold]
    """Empty if a class has a single take."""
    threads: int
    seed: int
    takes: Indices
    """A number for each clip, which duplicates share."""
    background: int | None = None
    """The class that means "no action"."""
    signals: tuple[int, ...] = ()
    """The classes whose clips are moments of something that lasts."""
    weights: Floats | None = None
    """How much each clip counts, at a mean of about one. None if all count the same."""

    def weights_of(self, clips: Indices | slice = slice(None)) -> Floats:
        return (np.ones(len(self.targets), "f4") if self.weights is None else self.weights)[clips]

    @property
    def lasting(self) -> NDArray[np.bool_]:
        return np.isin(range(self.class_count), self.signals)

    @property
    def class_count(self) -> int:
        return int(self.targets.max()) + 1

    @property
    def fold_of(self) -> Indices:
        """The fold that tests each clip."""
        numbers = np.zeros(len(self.targets), np.intp)
        for number, fold in enumerate(self.folds):
            numbers[fold.test] = number
        return numbers

    @property
    def members(self) -> NDArray[np.bool_]:
        """Classes x clips."""
        return np.asarray(self.targets == np.arange(self.class_count)[:, None])

    @property
    def actions(self) -> NDArray[np.bool_]:
        """The same without the background."""
        return np.asarray(self.members[np.arange(self.class_count) != self.background])

    def sample(self, about: int) -> Indices:
        """All the clips, or about so many, with the largest classes cut down at random."""
        if len(self.clips) <= about:
            return np.arange(len(self.clips))
        each = max(about // self.class_count, 10)
        order = np.random.default_rng(self.seed).permutation(len(self.clips))
        members = (order[self.targets[order] == target] for target in range(self.class_count))
        return np.concatenate([clips[:each] for clips in members])

    def with_more(self, clips: Sequence[Clip], sources: Sequence[int]) -> Self:
        """`clips` are these, and then one made from each of `sources`, and held out with it."""
        every = np.r_[np.arange(len(self.clips)), sources].astype(np.intp)
        folds = [Fold.holding_out(np.isin(every, fold.test)) for fold in self.folds]
        return replace(
            self,
            clips=clips,
            targets=self.targets[every],
            takes=self.takes[every],
            folds=folds,
            weights=self.weights_of(every),
        )

    def subset(self, kept: Indices) -> Self:
        """These clips, each in the fold it was in."""
        folds = [Fold.holding_out(np.isin(kept, fold.test)) for fold in self.folds]
        return replace(
            self,
            clips=[self.clips[clip] for clip in kept],
            targets=self.targets[kept],
            takes=self.takes[kept],
            weights=self.weights_of(kept),
            folds=[fold for fold in folds if len(fold.train) and len(fold.test)],
        )
