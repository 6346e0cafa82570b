"""Plays each recording whole to a model that was trained without it."""

import time
from collections.abc import Iterable
from itertools import chain, compress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from anyview._support.errors import InputError
from anyview.clips.scene import Skeletons
from anyview.datasets import Dataset, load
from anyview.evaluation.events.folds import recording_folds
from anyview.evaluation.events.footage import Footage, excerpts_of, recordings_of
from anyview.evaluation.events.report import EventReport
from anyview.evaluation.events.scores import Playback
from anyview.evaluation.trials import (
    Progress,
    descriptor_name,
    faults,
    or_default,
    pose_for,
    quietly,
    trained_for,
)
from anyview.pose.inputs import clip_from, each_recording

if TYPE_CHECKING:
    from anyview.training.recognizer import Recognizer


def evaluate_events(
    dataset: Dataset | str | PathLike[str],
    recognizer: "Recognizer | None" = None,
    *,
    thresholds: Iterable[float] = (0.1, 0.3, 0.5, 0.7, 0.9),
    device: str | None = None,
    cache: bool | None = None,
    progress: Progress = quietly,
) -> EventReport:
    """Train copies of ``recognizer`` on labelled ranges, and play them the held-out recordings.

    A list's own splits are followed. Otherwise subjects are held out or, without them, recordings.
    Each model plays at its own threshold, and again at each of ``thresholds``. The other options
    are those of ``evaluate``.
    """
    started = time.perf_counter()
    dataset = dataset if isinstance(dataset, Dataset) else load(dataset)
    recognizer, thresholds = or_default(recognizer), sorted(set(map(float, thresholds)))
    if not all(0 <= threshold <= 1 for threshold in thresholds):
        raise InputError(f"Thresholds must be from 0 to 1, not {thresholds}.")
    excerpts = excerpts_of(dataset)
    sources, recordings = [it.recording for it in excerpts], recordings_of(dataset, excerpts)
    held_out, folds = recording_folds(dataset, sources)

    pose = pose_for(recognizer, device, cache)
    reading = each_recording([it.clip for it in recordings], pose, n_jobs=recognizer.n_jobs)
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
    for fold in progress(folds, "Training and playing", len(folds)):
        model = trained_for(fold, recognizer, dataset, clips, for_streams=True)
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
        descriptor=descriptor_name(recognizer),
        recordings=list(chain(*played.values())),
        replays={value: list(chain(*own.values())) for value, own in replayed.items()},
        without_pose=without_pose,
        unreadable=unreadable,
        seconds=time.perf_counter() - started,
    )
