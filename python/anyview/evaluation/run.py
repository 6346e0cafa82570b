"""Runs a protocol: a fresh recognizer per fold, which sees nothing of the fold's test clips."""

import time
from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np

from anyview._support.errors import InputError
from anyview.clips.scene import Scene, Skeletons
from anyview.datasets import Dataset, load
from anyview.evaluation.protocols import (
    WHOLE,
    Fold,
    default_protocol,
    make_folds,
    tested_part,
    whole_fold,
)
from anyview.evaluation.report import Prediction, Report
from anyview.evaluation.trials import (
    Classifier,
    Progress,
    faults,
    is_saved,
    jobs_of,
    layout_of,
    method_name,
    or_default,
    pose_for,
    quietly,
    trained_for,
    usable,
)
from anyview.pose.inputs import each_clip
from anyview.recognition.answers import Status
from anyview.recognition.labels import plain
from anyview.recognition.model import Model


def evaluate(
    dataset: Dataset | str | PathLike[str],
    recognizer: Classifier | None = None,
    protocol: str | None = None,
    *,
    test_camera: str | None = None,
    device: str | None = None,
    cache: bool | None = None,
    progress: Progress = quietly,
) -> Report:
    """Train and test copies of ``recognizer`` on each fold of one of ``PROTOCOLS``.

    It may be any scikit-learn classifier of clips. A model from ``anyview.load`` is tested as it
    is: on every clip, or on the test clips of ``protocol`` or of a list's own split.
    ``test_camera`` tests only that camera's clips. ``progress(items, description, total)`` wraps
    the two slow loops, over clips and over folds.

    The subjects or cameras go as ``groups`` to a ``fit`` that has that argument, and to a search
    that splits by groups.
    """
    started = time.perf_counter()
    dataset = dataset if isinstance(dataset, Dataset) else load(dataset)
    recognizer = or_default(recognizer)
    saved = is_saved(recognizer)
    protocol = protocol or default_protocol(dataset, trains=not saved)
    folds = [whole_fold(dataset)] if saved and protocol == WHOLE else make_folds(dataset, protocol)
    folds = _testing_only(test_camera, folds, dataset)
    if saved:
        dataset, folds = tested_part(dataset, folds)

    pose, layout = pose_for(recognizer, device, cache), layout_of(recognizer)
    reading = each_clip(dataset.clips, pose, n_jobs=jobs_of(recognizer), layout=layout)
    clips = list(progress(reading, "Reading clips", len(dataset)))
    predictions = [
        prediction
        for fold in progress(folds, "Testing" if saved else "Training and testing", len(folds))
        for prediction in _run_fold(fold, recognizer, dataset, clips)
    ]
    without_pose, unreadable = faults(clips)
    return Report(
        dataset=dataset.name,
        protocol=protocol,
        descriptor=method_name(recognizer),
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
    fold: Fold, recognizer: Classifier, dataset: Dataset, clips: Sequence[Skeletons | InputError]
) -> list[Prediction]:
    model = trained_for(fold, recognizer, dataset, clips, for_streams=False)
    test = usable(clips, fold.test)
    if isinstance(model, Model) and not model._native.knows(1):
        # Where a second person was not found, a model of pairs has no answer.
        test = {index: each for index, each in test.items() if isinstance(each, Scene)}
    answers = dict(zip(test, _answers(model, list(test.values())), strict=True))
    # Labels of a list or a folder are text, whatever the model's are.
    taught = set(map(str, model.classes_) if is_saved(model) else map(str, dataset.labels))
    predictions = []
    for index in np.flatnonzero(fold.test).tolist():
        it = dataset.samples[index]
        label = str(plain(it.label))
        predicted, status, score = answers.get(index, (None, None, None))
        predictions.append(
            Prediction(
                fold.column, it.name, label, predicted, status, score, it.subject, label in taught
            )
        )
    return predictions


def _answers(model: Any, clips: list[Skeletons]) -> list[tuple[str, Status, float | None]]:
    """An estimator that has only ``predict`` refuses nothing."""
    if hasattr(model, "recognize"):
        return [(str(it.closest), it.status, it.score) for it in map(model.recognize, clips)]
    return [(str(plain(it)), "known", None) for it in (model.predict(clips) if clips else ())]
