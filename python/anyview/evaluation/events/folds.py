"""Ways to hold out recordings whole, each of them once or as the list says."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from anyview._support.errors import InputError
from anyview.datasets import Dataset
from anyview.evaluation.protocols import (
    Fold,
    Mask,
    at_most_ten,
    make_folds,
    natural_order,
    whole_fold,
)


def recording_folds(dataset: Dataset, sources: Sequence[Hashable]) -> tuple[str, list[Fold]]:
    """What is held out, "subjects" or "recordings", and the folds. Each sample has its source."""
    numbers = {source: number for number, source in enumerate(dict.fromkeys(sources))}
    recordings = np.array([numbers[source] for source in sources])
    if len(numbers) < 2:
        raise InputError(
            f"{dataset.name} has only one recording. Events are tested on recordings that the "
            "model has not seen, so add another."
        )
    if any(sample.splits for sample in dataset):
        folds = make_folds(dataset, "split")
        for fold in folds:
            for sample in compress(
                dataset, fold.test & np.isin(recordings, recordings[fold.train])
            ):
                raise InputError(
                    f"{sample.path} has ranges for both training and testing in "
                    f"'{fold.column}', but events are tested on whole recordings. Give all its "
                    "ranges one part, or remove that column."
                )
        return "recordings", folds
    unit, parts = "subjects", _companies(dataset.subjects or [], recordings)
    if len(parts) < 2:
        unit, parts = (
            "recordings",
            {f"recording {n + 1}": recordings == n for n in numbers.values()},
        )
    return unit, [Fold(name, ~held_out, held_out) for name, held_out in at_most_ten(parts).items()]


def folds_of_saved(dataset: Dataset) -> tuple[Dataset, list[Fold]]:
    """The recordings that a saved model hears, each with all its ranges, and one fold of them."""
    if any(sample.splits for sample in dataset):
        tests = make_folds(dataset, "split")
        tested = {sample.path for fold in tests for sample in compress(dataset, fold.test)}
        dataset = replace(dataset, samples=[it for it in dataset if it.path in tested])
    return dataset, [whole_fold(dataset)]


def _companies(subjects: list[str], recordings: np.ndarray) -> dict[str, Mask]:
    """People who share a recording are held out together, or one of them would be trained on."""
    company_of = {subject: {subject} for subject in natural_order(subjects)}
    first_in: dict[int, str] = {}
    for subject, recording in zip(subjects, recordings.tolist(), strict=False):
        company = company_of[subject] | company_of[first_in.setdefault(recording, subject)]
        company_of.update(dict.fromkeys(company, company))
    return {", ".join(natural_order(it)): np.isin(subjects, list(it)) for it in company_of.values()}
