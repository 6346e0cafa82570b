"""Runs a protocol: a fresh recognizer per fold, which sees nothing of the fold's test clips."""

import time
from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from anyview._support.errors import InputError
from anyview.clips.scene import Scene, Skeletons
from anyview.datasets import Dataset, load
from anyview.evaluation.protocols import Fold, default_protocol, make_folds
from anyview.evaluation.report import Prediction, Report
from anyview.evaluation.trials import (
    Progress,
    descriptor_name,
    faults,
    or_default,
    pose_for,
    quietly,
    trained_for,
    usable,
)
from anyview.pose.inputs import each_clip
from anyview.recognition.answers import Status
from anyview.recognition.labels import plain

if TYPE_CHECKING:
    from anyview.training.recognizer import Recognizer


def evaluate(
    dataset: Dataset | str | PathLike[str],
    recognizer: "Recognizer | None" = None,
    protocol: str | None = None,
    *,
    test_camera: str | None = None,
    device: str | None = None,
    cache: bool | None = None,
    progress: Progress = quietly,
) -> Report:
    """Train and test copies of ``recognizer`` on each fold of one of ``PROTOCOLS``.

    ``test_camera`` tests only that camera's clips. ``progress(items, description, total)`` wraps
    the two slow loops, over clips and over folds.
    """
    started = time.perf_counter()
    dataset = dataset if isinstance(dataset, Dataset) else load(dataset)
    recognizer = or_default(recognizer)
    protocol = protocol or default_protocol(dataset)
    folds = _testing_only(test_camera, make_folds(dataset, protocol), dataset)

    pose = pose_for(recognizer, device, cache)
    reading = each_clip(dataset.clips, pose, n_jobs=recognizer.n_jobs)
    clips = list(progress(reading, "Reading clips", len(dataset)))
    predictions = [
        prediction
        for fold in progress(folds, "Training and testing", len(folds))
        for prediction in _run_fold(fold, recognizer, dataset, clips)
    ]
    without_pose, unreadable = faults(clips)
    return Report(
        dataset=dataset.name,
        protocol=protocol,
        descriptor=descriptor_name(recognizer),
        predictions=predictions,
        without_pose=without_pose,
        unreadable=unreadable,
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
    fold: Fold, recognizer: "Recognizer", dataset: Dataset, clips: Sequence[Skeletons | InputError]
) -> list[Prediction]:
    model = trained_for(fold, recognizer, dataset, clips, for_streams=False)
    test = usable(clips, fold.test)
    if hasattr(model, "_native") and not model._native.knows(1):
        # Where a second person was not found, a model of pairs has no answer.
        test = {index: each for index, each in test.items() if isinstance(each, Scene)}
    closest = model.predict(list(test.values())).tolist() if test else []
    answers = {
        index: (label, _status(model, clip))
        for (index, clip), label in zip(test.items(), closest, strict=True)
    }
    tested = ((index, dataset.samples[index]) for index in np.flatnonzero(fold.test).tolist())
    return [
        Prediction(fold.column, it.name, plain(it.label), *answers.get(index, (None, None)))
        for index, it in tested
    ]


def _status(model: "Recognizer", clip: Skeletons) -> Status:
    """An estimator that has only ``predict`` refuses nothing."""
    return model.recognize(clip).status if hasattr(model, "recognize") else "known"
