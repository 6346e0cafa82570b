"""From skeletons to labels."""

import itertools
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from anyview import mannequin, stages
from anyview._support.cores import usable_cores
from anyview.cli.measuring.timing import latency, per_second
from anyview.clips.clip import Clip
from anyview.training.recognizer import Recognizer

LAYOUT = "blazepose33"
_BATCH = 1024


def new_clips() -> tuple[list[Clip], list[str]]:
    """Other people, from another angle, than the models train on."""
    return mannequin.labelled_clips(8, layout=LAYOUT, seed=100, heading=60)


def measure_stages(clips: Sequence[Clip], seconds: float) -> dict[str, dict[str, float]]:
    """Each stage called by itself. Inside `recognize` they run without Python in between."""
    lengths = stages.bone_lengths(clips)
    bodies = [stages.clean(clip) for clip in clips]
    pairs = [stages.se3_features(body, LAYOUT, times)[:24].copy() for body, times in bodies[:4]]
    on_bodies: dict[str, Callable[[Any], object]] = {
        "smooth": lambda it: stages.smooth(*it),
        "normalise": lambda it: stages.normalise(it[0], LAYOUT, lengths),
        "align": lambda it: stages.align(it[0], LAYOUT),
        "kinematics": lambda it: stages.kinematics(*it),
        "tvr": lambda it: stages.tvr(*it),
        "resample": lambda it: stages.resample(it[0], it[1], it[1][::2]),
        "se3_features": lambda it: stages.se3_features(it[0], LAYOUT, it[1]),
    }
    return {
        "clean": latency(stages.clean, clips, seconds),
        **{name: latency(call, bodies, seconds) for name, call in on_bodies.items()},
        "dtw": latency(lambda curve: stages.dtw(curve, pairs[0]), pairs[1:], seconds),
    }


def measure_descriptor(
    descriptor: str, clips: Sequence[Clip], labels: Sequence[str], seconds: float
) -> dict[str, Any]:
    training = mannequin.labelled_clips(6, layout=LAYOUT)
    start = time.perf_counter()
    model = Recognizer(descriptor).fit(*training)
    fit_seconds = time.perf_counter() - start

    stream, ticks = model.stream(), itertools.count()
    frames = list(np.concatenate([clip.joints for clip in clips]))
    for frame in frames[:150]:  # Fills the longest window.
        stream.push(frame, next(ticks) / 15)
    batch = list(itertools.islice(itertools.cycle(clips), _BATCH))

    def throughput(threads: int) -> float:
        model.n_jobs = threads
        return per_second(lambda: model.predict(batch), len(batch), seconds)

    cores = usable_cores()
    thread_counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
    return {
        "accuracy": model.score(clips, labels),
        "fit_seconds": fit_seconds,
        "model_megabytes": len(model._native.to_bytes()) / 1e6,
        "recognize": latency(model.recognize, clips, seconds),
        "push": latency(lambda frame: stream.push(frame, next(ticks) / 15), frames, seconds),
        "clips_per_second": {threads: throughput(threads) for threads in thread_counts},
    }
