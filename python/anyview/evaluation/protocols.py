"""Ways to divide a data set into training and test clips."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import compress, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import InputError
from anyview.datasets import Dataset
from anyview.datasets.dataset import part_of_split
from anyview.datasets.ntu_rgbd import setup_of

WHOLE = "whole"
"""In place of a protocol: a saved model is tested on every clip."""

_MAX_GROUPS, _MAX_NAMED = 10, 4
_CLIP_FOLDS = 5

Mask = NDArray[np.bool_]


class Fold(NamedTuple):
    """Folds with the same ``column`` are pooled into one figure of the table."""

    column: str
    train: Mask
    test: Mask


def natural_order(names: Iterable[str]) -> list[str]:
    """The distinct names, with "10" after "9"."""
    return sorted(set(names), key=lambda name: (re.sub(r"\d+", _pad, name), name))


def make_folds(dataset: Dataset, protocol: str) -> list[Fold]:
    """The folds of one of ``PROTOCOLS``.

    More than ten subjects are held out in ten groups. "k-fold" goes in file order, and keeps an
    action's ranges from one recording together, unless the action has no other recording.

    For "split", rows that say "val" are tested only if none says "test", and an empty cell leaves
    its row out. Such cells may have any heading. Columns "split1", "split2" and so on each give a
    figure. Of a column "fold", each value is held out in turn.
    """
    if protocol not in PROTOCOLS:
        raise InputError(f"There is no protocol '{protocol}'. Choose from {', '.join(PROTOCOLS)}.")
    return [fold for fold in PROTOCOLS[protocol](dataset) if fold.test.any()]


def whole_fold(dataset: Dataset) -> Fold:
    return Fold("All", np.zeros(len(dataset), bool), np.ones(len(dataset), bool))


def tested_part(dataset: Dataset, folds: list[Fold]) -> tuple[Dataset, list[Fold]]:
    """Without the clips that no fold tests, which a saved model need not have read."""
    kept = np.logical_or.reduce([fold.test for fold in folds])
    part = replace(dataset, samples=list(compress(dataset, kept)))
    return part, [Fold(column, train[kept], test[kept]) for column, train, test in folds]


def default_protocol(dataset: Dataset, trains: bool = True) -> str:
    """A list's own splits or a published set's usual one; else the strictest that is possible."""
    if any(sample.splits for sample in dataset):
        return "split"
    if not trains:
        return WHOLE
    subjects, cameras = (len(set(names or ())) > 1 for names in (dataset.subjects, dataset.cameras))
    strictest = {
        (True, True): "cross-subject-view",
        (True, False): "cross-subject",
        (False, True): "cross-view",
        (False, False): "k-fold",
    }
    return dataset.protocol or strictest[subjects, cameras]


def _split(dataset: Dataset) -> Iterator[Fold]:
    rows = [dict(sample.splits) for sample in dataset]
    if not any(rows):
        raise InputError(
            f"This protocol needs a list with a 'split' column, and {dataset.name} has none."
        )
    for heading in dict.fromkeys(heading for row in rows for heading in row):
        cells = [row.get(heading, "") for row in rows]
        parts = np.array([part_of_split(cell) or "other" for cell in cells])
        train, test = parts == "train", parts == ("test" if "test" in parts else "validation")
        if train.any() and test.any() and "other" not in parts:
            yield Fold(heading, train, test)
        elif heading.casefold().startswith("fold") and set(parts) <= {"other", "unused"}:
            used = parts == "other"
            for name, held_out in _masks(cells, heading, dataset).items():
                yield Fold(f"{heading} {name}", used & ~held_out, used & held_out)
        else:
            found = ", ".join(f"'{cell[:40]}'" for cell in natural_order(cells)[:6])
            raise InputError(
                f"The column '{heading}' of {dataset.name} holds {found}. A split needs both "
                "'train' and 'test', and may have 'val' and empty cells. To hold out each value in "
                "turn, call the column 'fold'."
            )


def _cross_view(dataset: Dataset) -> Iterator[Fold]:
    cameras = _masks(dataset.cameras, "camera", dataset)
    for target in reversed(cameras):
        sources = ",".join(camera for camera in cameras if camera != target)
        yield Fold(f"{{{sources}}}|{target}", ~cameras[target], cameras[target])


def _view_pairs(dataset: Dataset) -> Iterator[Fold]:
    cameras = _masks(dataset.cameras, "camera", dataset)
    for source, target in permutations(cameras, 2):
        yield Fold(f"{source}|{target}", cameras[source], cameras[target])


def _cross_subject(dataset: Dataset) -> Iterator[Fold]:
    if not dataset.splits:
        for names, held_out in _subject_groups(dataset).items():
            yield Fold(names, ~held_out, held_out)
    for number, training_subjects in enumerate(dataset.splits, start=1):
        train = np.array([sample.subject in training_subjects for sample in dataset])
        yield Fold(f"split {number}", train, ~train)


def _cross_subject_view(dataset: Dataset) -> Iterator[Fold]:
    subjects = _subject_groups(dataset).values()
    for camera, seen_by_it in _masks(dataset.cameras, "camera", dataset).items():
        for performed in subjects:
            yield Fold(f"camera {camera}", ~seen_by_it & ~performed, seen_by_it & performed)


def _cross_setup(dataset: Dataset) -> Iterator[Fold]:
    setups = list(map(setup_of, dataset))
    if None in setups:
        raise InputError(f"This protocol needs NTU RGB+D's setups, and {dataset.name} names none.")
    even = np.array(setups) % 2 == 0
    yield Fold("odd setups", even, ~even)


def _k_fold(dataset: Dataset) -> Iterator[Fold]:
    # Runs of neighbouring clips are held out together: files next to each other are most alike.
    # An action's ranges in one recording stay together, unless it has no other recording.
    labels = np.array(dataset.labels)
    places = np.empty(len(labels), dtype=int)
    for label in set(dataset.labels):
        members = np.flatnonzero(labels == label)
        samples = [dataset.samples[index] for index in members.tolist()]
        sources = [it.excerpt.recording if it.excerpt else at for at, it in enumerate(samples)]
        numbers = {source: number for number, source in enumerate(dict.fromkeys(sources))}
        units = np.array(
            [numbers[it] for it in sources] if len(numbers) > 1 else range(len(samples))
        )
        places[members] = units * _CLIP_FOLDS // (units.max() + 1)
    for number, place in enumerate(np.unique(places), start=1):
        yield Fold(f"fold {number}", places != place, places == place)


def _subject_groups(dataset: Dataset) -> dict[str, Mask]:
    return at_most_ten(_masks(dataset.subjects, "subject", dataset))


def at_most_ten(parts: dict[str, Mask]) -> dict[str, Mask]:
    """One part at a time, or ten groups of them where there are more."""
    if len(parts) <= _MAX_GROUPS:
        return parts
    names, masks = list(parts), np.array(list(parts.values()))
    return {
        _listed(names[first::_MAX_GROUPS]): np.logical_or.reduce(masks[first::_MAX_GROUPS])
        for first in range(_MAX_GROUPS)
    }


def _listed(names: list[str]) -> str:
    if len(names) <= _MAX_NAMED:
        return ", ".join(names)
    return f"{', '.join(names[: _MAX_NAMED - 1])} and {len(names) - _MAX_NAMED + 1:,} more"


def _masks(values: list[str] | None, what: str, dataset: Dataset) -> dict[str, Mask]:
    if values is None or len(set(values)) < 2:
        raise InputError(
            f"This protocol needs two or more {what}s, and {dataset.name} names "
            f"{'only one' if values else 'none'}. Give a CSV list with a '{what}' column, or "
            "choose another protocol."
        )
    column = np.array(values)
    return {name: column == name for name in natural_order(values)}


def _pad(digits: re.Match[str]) -> str:
    return digits[0].zfill(20)


PROTOCOLS: dict[str, Callable[[Dataset], Iterator[Fold]]] = {
    "cross-view": _cross_view,
    "view-pairs": _view_pairs,
    "cross-subject": _cross_subject,
    "cross-subject-view": _cross_subject_view,
    "cross-setup": _cross_setup,
    "k-fold": _k_fold,
    "split": _split,
}
