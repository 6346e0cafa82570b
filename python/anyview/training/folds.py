"""Inner folds: where a model's settings and scores are tried without touching test clips."""

from itertools import product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from anyview._support.arrays import Indices
from anyview._support.errors import InputError
from anyview.recognition.labels import plain

FOLDS = 5


class Fold(NamedTuple):
    train: Indices
    test: Indices

    @classmethod
    def holding_out(cls, tested: NDArray[np.bool_]) -> Self:
        return cls(np.flatnonzero(~tested), np.flatnonzero(tested))


def inner_folds(
    targets: Indices, groups: ArrayLike | None, seed: int, takes: Indices | None = None
) -> list[Fold]:
    """About five folds. Each clip is tested once, and each training side has every class.

    Clips that share a number in `takes` stay on one side. So does a group, unless it holds all the
    clips of a class: these are then dealt out. There are no folds if a class has a single take.
    """
    random = np.random.default_rng(seed)
    takes = np.arange(len(targets)) if takes is None else takes
    names = [""] * len(targets) if groups is None else group_names(groups, len(targets))
    units = _joined(np.unique(names, return_inverse=True)[1], takes)
    classes = [np.flatnonzero(targets == target) for target in range(targets.max() + 1)]
    if any(np.ptp(takes[clips]) == 0 for clips in classes):
        return []
    count = min(FOLDS, int(units.max()) + 1) if units.max() else FOLDS
    fold_of_take = np.zeros(takes.max() + 1, np.intp)
    fold_of_take[takes] = _balanced(units, targets, count, random)[units]
    dealt = 0
    for clips in classes:
        if np.ptp(units[clips]) == 0:
            own = random.permutation(np.unique(takes[clips]))
            fold_of_take[own] = (dealt + np.arange(len(own))) % count
            dealt += len(own)
    # Moving a whole group may gather another class in one fold. Moving a take does not.
    for moves_groups, clips in product((True, False), classes):
        if np.ptp(fold_of_take[takes[clips]]) == 0:
            # The class's groups happen to share a fold, so one of them gets a fold of its own.
            apart = units if moves_groups and np.ptp(units[clips]) else takes
            fold_of_take[takes[apart == apart[clips[0]]]] = fold_of_take.max() + 1
    fold_of = fold_of_take[takes]
    return [Fold.holding_out(fold_of == fold) for fold in np.unique(fold_of)]


def _balanced(units: Indices, targets: Indices, count: int, random: np.random.Generator) -> Indices:
    """Each unit's fold. Two people who share most of a class would leave little to train on."""
    sizes = np.bincount(targets)
    members = np.split(targets[np.argsort(units)], np.cumsum(np.bincount(units))[:-1])
    shares = [(np.bincount(own) / sizes[: own.max() + 1]).max() for own in members]
    folds, loads = np.zeros(len(members), np.intp), np.zeros((count, len(sizes)))
    for unit in np.lexsort((random.permutation(len(members)), np.negative(shares))):
        own = members[unit]
        folds[unit] = np.lexsort((loads.sum(axis=1), loads[:, own] @ sizes[own] ** -2.0))[0]
        np.add.at(loads[folds[unit]], own, 1)
    return folds


def _joined(groups: Indices, takes: Indices) -> Indices:
    """Groups that share a take become one."""
    size = groups.max() + takes.max() + 2
    links = coo_array((np.ones(len(groups)), (groups, groups.max() + 1 + takes)), (size, size))
    joined: Indices = connected_components(links, directed=False)[1][groups]
    return np.unique(joined, return_inverse=True)[1]


def group_names(groups: ArrayLike, count: int) -> list[str]:
    names = np.asarray(groups, dtype=object)
    if names.shape[:1] != (count,):
        raise InputError(f"groups needs one entry for each of the {count} clips")
    return [str(plain(name)) for name in names]
