"""Runs a protocol: a fresh recognizer per fold, which sees nothing of the fold's test clips."""

import time
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.datasets import Dataset, load
from anyview.evaluation.protocols import Fold, default_protocol, make_folds
from anyview.evaluation.report import Prediction, Report
from anyview.pose.inputs import each_clip
from anyview.pose.settings import checked_settings
from anyview.recognition.labels import plain

if TYPE_CHECKING:
    from anyview.training.recognizer import Recognizer

Item = TypeVar("Item")
Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]


def _quietly(items: Iterable[Item], _description: str, _total: int) -> Iterable[Item]:
    return items


def evaluate(
    dataset: Dataset | str | PathLike[str],
    recognizer: "Recognizer | None" = None,
    protocol: str | None = None,
    *,
    test_camera: str | None = None,
    device: str | None = None,
    cache: bool | None = None,
    progress: Progress = _quietly,
) -> Report:
    """Train and test copies of ``recognizer`` on each fold of one of ``PROTOCOLS``.

    ``test_camera`` tests only that camera's clips. ``progress(items, description, total)`` wraps
    the two slow loops, over clips and over folds.
    """
    started = time.perf_counter()
    from anyview.training.recognizer import Recognizer

    dataset = dataset if isinstance(dataset, Dataset) else load(dataset)
    recognizer = Recognizer() if recognizer is None else recognizer
    protocol = protocol or default_protocol(dataset)
    folds = _testing_only(test_camera, make_folds(dataset, protocol), dataset)

    pose = checked_settings(recognizer.pose).but(device=device, cache=cache)
    reading = each_clip(dataset.clips, pose, n_jobs=recognizer.n_jobs)
    clips = list(progress(reading, "Reading clips", len(dataset)))
    predictions = [
        prediction
        for fold in progress(folds, "Training and testing", len(folds))
        for prediction in _run_fold(fold, recognizer, dataset, clips)
    ]
    errors = [clip for clip in clips if isinstance(clip, InputError)]
    descriptor = recognizer.descriptor
    return Report(
        dataset=dataset.name,
        protocol=protocol,
        descriptor=descriptor if isinstance(descriptor, str) else type(descriptor).__name__.lower(),
        predictions=predictions,
        without_pose=[str(error) for error in errors if isinstance(error, NoPersonError)],
        unreadable=[str(error) for error in errors if not isinstance(error, NoPersonError)],
        seconds=time.perf_counter() - started,
    )


def _testing_only(camera: str | None, folds: list[Fold], dataset: Dataset) -> list[Fold]:
    if camera is not None:
        seen_by_it = np.array([sample.camera == str(camera) for sample in dataset])
        folds = [fold._replace(test=fold.test & seen_by_it) for fold in folds]
        folds = [fold for fold in folds if fold.test.any()]
    if not folds:
        which = "" if camera is None else f" from camera '{camera}'"
        raise InputError(f"{dataset.name} has no clip{which} to test under this protocol.")
    return folds


def _run_fold(
    fold: Fold, recognizer: "Recognizer", dataset: Dataset, clips: Sequence[Clip | InputError]
) -> list[Prediction]:
    from sklearn.base import clone

    def usable(mask: np.ndarray) -> dict[int, Clip]:
        chosen = ((index, clips[index]) for index in np.flatnonzero(mask).tolist())
        return {index: clip for index, clip in chosen if isinstance(clip, Clip)}

    train, test = usable(fold.train), usable(fold.test)
    training = Dataset(dataset.name, [dataset.samples[index] for index in train])
    if len(set(training.labels)) < 2:
        raise InputError(
            f"'{fold.column}' leaves usable training clips of fewer than two actions. Add clips, "
            "or choose another protocol."
        )
    model = clone(recognizer).fit(list(train.values()), training.labels, groups=training.groups)
    answers = model.predict(list(test.values())).tolist() if test else []
    predicted = dict(zip(test, answers, strict=True))
    tested = ((index, dataset.samples[index]) for index in np.flatnonzero(fold.test).tolist())
    return [
        Prediction(fold.column, it.name, plain(it.label), predicted.get(index))
        for index, it in tested
    ]
