"""Plays each recording whole to a model that was trained without it."""

import time
from collections.abc import Iterable
from itertools import chain, compress
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.scene import Skeletons
from anyview.datasets import Dataset, load
from anyview.evaluation.events.folds import folds_of_saved, recording_folds
from anyview.evaluation.events.footage import Footage, excerpts_of, recordings_of, require_ranges
from anyview.evaluation.events.report import EventReport
from anyview.evaluation.events.scores import Playback
from anyview.evaluation.trials import (
    Progress,
    faults,
    is_saved,
    method_name,
    or_default,
    pose_for,
    quietly,
    trained_for,
)
from anyview.pose.inputs import clip_from, each_recording
from anyview.recognition.model import Model


def evaluate_events(
    dataset: Dataset | str | PathLike[str],
    recognizer: Model | None = None,
    *,
    thresholds: Iterable[float] = (0.1, 0.3, 0.5, 0.7, 0.9),
    device: str | None = None,
    cache: bool | None = None,
    progress: Progress = quietly,
) -> EventReport:
    """Train copies of ``recognizer`` on labelled ranges, and play them the held-out recordings.

    A list's own splits are followed. Otherwise subjects are held out or, without them, recordings.
    A model from ``anyview.load`` is not trained, and hears every recording that a split allows.
    Each model plays at its own threshold, and again at each of ``thresholds``. The other options
    are those of ``evaluate``.

    Subjects who share a recording are held out together. Give two cameras' recordings of one
    performance the same subject, or a model is tested on what it has seen. A split may not divide a
    recording. Ranges count as missed if their recording cannot be read or shows nobody, or if only
    the held-out recordings have their action. A range of background is only trained on.
    """
    started = time.perf_counter()
    dataset = dataset if isinstance(dataset, Dataset) else load(dataset)
    method, thresholds = or_default(recognizer), sorted(set(map(float, thresholds)))
    if not isinstance(method, Model):
        raise InputError("Events come from a stream, which only a Recognizer or a model has.")
    if not all(0 <= threshold <= 1 for threshold in thresholds):
        raise InputError(f"Thresholds must be from 0 to 1, not {thresholds}.")
    held_out: str | None = None
    if is_saved(method):
        dataset, folds = folds_of_saved(dataset)
    else:
        require_ranges(dataset)
    excerpts = excerpts_of(dataset)
    sources, recordings = [it.recording for it in excerpts], recordings_of(dataset, excerpts)
    if not is_saved(method):
        held_out, folds = recording_folds(dataset, sources)

    pose = pose_for(method, device, cache)
    reading = each_recording([it.clip for it in recordings], pose, n_jobs=method.n_jobs)
    read = list(progress(reading, "Reading recordings", len(recordings)))
    contents = {it.clip: content for it, content in zip(recordings, read, strict=True)}
    footage = {it.clip: Footage.of(it, contents[it.clip], pose) for it in recordings}
    # Cut from its recording, a clip brings the unlabelled time beside it.
    clips = [
        clip_from(sample.excerpt or sample.clip, contents[source], index, pose)
        for index, (sample, source) in enumerate(zip(dataset, sources, strict=True))
    ]

    # A list's own splits may test a recording several times, or never.
    played: dict[Skeletons | Path, list[Playback]] = {it: [] for it in footage}
    replayed = {value: {it: list[Playback]() for it in footage} for value in thresholds}
    for fold in progress(folds, "Training and playing" if held_out else "Playing", len(folds)):
        model = trained_for(fold, method, dataset, clips, for_streams=True)
        tested = dict.fromkeys(compress(sources, fold.test))
        for it in tested:
            played[it].append(footage[it].played_to(model))
        for threshold in thresholds:
            model.threshold_ = threshold
            for it in tested:
                replayed[threshold][it].append(footage[it].played_to(model))
    # All the ranges of a recording that cannot be read share its error.
    errors = dict.fromkeys(it for it in (*read, *clips) if isinstance(it, InputError))
    without_pose, unreadable = faults(list(errors))
    return EventReport(
        dataset=dataset.name,
        held_out=held_out,
        descriptor=method_name(method),
        recordings=list(chain(*played.values())),
        replays={value: list(chain(*own.values())) for value, own in replayed.items()},
        without_pose=without_pose,
        unreadable=unreadable,
        seconds=time.perf_counter() - started,
    )
