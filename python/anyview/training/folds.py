"""Inner folds: where a model's settings and scores are tried without touching test clips."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyview._support.arrays import Indices
from anyview._support.errors import InputError

FOLDS = 5


class Fold(NamedTuple):
    train: Indices
    test: Indices

    @classmethod
    def holding_out(cls, tested: NDArray[np.bool_]) -> Self:
        return cls(np.flatnonzero(~tested), np.flatnonzero(tested))


def inner_folds(targets: Indices, groups: ArrayLike | None, seed: int) -> list[Fold]:
    """Up to five folds. Each clip is tested once, and each training side has every class.

    A group stays on one side, unless it holds all the clips of a class: these are then dealt
    out singly. There are no folds if a class has a single clip.
    """
    random = np.random.default_rng(seed)
    fold_of = np.zeros(len(targets), np.intp)
    count = FOLDS
    if groups is not None:
        members = np.unique(_group_names(groups, len(targets)), return_inverse=True)[1]
        if members.max() > 0:
            count = min(FOLDS, int(members.max()) + 1)
            fold_of = random.permutation(members.max() + 1)[members] % count
    if np.bincount(targets).min() < 2:
        return []
    dealt = 0
    for target in range(targets.max() + 1):
        clips = np.flatnonzero(targets == target)
        if (fold_of[clips] == fold_of[clips[0]]).all():
            fold_of[random.permutation(clips)] = (dealt + np.arange(len(clips))) % count
            dealt += len(clips)
    return [Fold.holding_out(fold_of == fold) for fold in np.unique(fold_of)]


def _group_names(groups: ArrayLike, count: int) -> list[str]:
    names = np.asarray(groups, dtype=object)
    if names.shape[:1] != (count,):
        raise InputError(f"groups needs one entry for each of the {count} clips")
    return [str(name) for name in names]
