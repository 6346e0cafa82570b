"""Feeds a whole video to the core's tracker, as stretches that can run side by side."""

import math
from collections.abc import Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from anyview._core import Footage
from anyview._support.arrays import Doubles, Floats
from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.pose.estimators.estimator import Estimator
from anyview.pose.estimators.hands import hand_reader
from anyview.pose.networks.runtime import Runtime
from anyview.video import Frame
from anyview.video.ahead import ahead, in_bursts
from anyview.video.reading import Video
from anyview.video.slow_motion import open_in_real_time
from anyview.video.sources import StrPath

STRETCH_SECONDS = 8


class Trajectory(NamedTuple):
    """One person's frames; `joints` and `pixels` are NaN where they were not seen."""

    times: Doubles
    joints: Floats
    confidence: Floats
    pixels: Floats


@dataclass(frozen=True)
class VideoJob:
    path: StrPath
    max_fps: float | None
    estimator: Estimator
    runtime: Runtime
    main_only: bool
    cancelled: Event | None = None
    fps: float | None = None
    hands: bool = False

    def track(self) -> list[Trajectory]:
        with open_in_real_time(self.path, self.fps) as video:
            footage = self._study(video) if video.is_still else self._track_stretches(video)
        return list(map(Trajectory._make, footage.people()))

    def _new_footage(self) -> Footage:
        hands = hand_reader(self.runtime) if self.hands else None
        return Footage(self.estimator._native(self.runtime), hands, self.main_only, STRETCH_SECONDS)

    def _study(self, photo: Video) -> Footage:
        footage = self._new_footage()
        footage.push_photo(*photo.frames(None, 0, 1))
        return footage

    def _track_stretches(self, video: Video) -> Footage:
        threads, seconds, fps = self.runtime.threads, video.seekable_seconds, video.fps
        self._check_length(seconds * min(fps, self.max_fps or fps))
        stretches = math.ceil(seconds / STRETCH_SECONDS)
        # A short last stretch is not worth a worker.
        workers = max(1, min(threads, round(seconds / STRETCH_SECONDS)))
        edges = [STRETCH_SECONDS * (k * stretches // workers) for k in range(workers)]
        spans = list(zip(edges, [*edges[1:], math.inf], strict=True))
        share = replace(self.runtime, threads=threads // workers)
        job, stop = replace(self, runtime=share), Event()
        with ThreadPoolExecutor(workers) as pool:
            try:
                parts = [pool.submit(job._reopen, it, job._new_footage(), stop) for it in spans[1:]]
                whole = job._track_span(video, spans[0], job._new_footage(), stop)
                for span, part in zip(spans[1:], parts, strict=True):
                    if not whole.append(part.result()):
                        job._reopen(span, whole, stop)
            finally:
                stop.set()
        return whole

    def _reopen(self, span: tuple[float, float], footage: Footage, stop: Event) -> Footage:
        with open_in_real_time(self.path, self.fps) as video:
            return self._track_span(video, span, footage, stop)

    def _track_span(
        self, video: Video, span: tuple[float, float], footage: Footage, stop: Event
    ) -> Footage:
        with closing(self._frames(video, span[0])) as frames:
            for frame in frames:
                if stop.is_set() or (self.cancelled and self.cancelled.is_set()):
                    raise CancelledError
                if frame.seconds >= span[1]:
                    break
                footage.push(frame)
                self._check_length(len(footage))
        return footage

    def _check_length(self, frames: float) -> None:
        if frames > MAX_FRAMES:
            raise InputError(f"{self.path}: it passes the limit of {MAX_FRAMES:,} frames")

    def _frames(self, video: Video, start: float) -> Generator[Frame, None, None]:
        spare = self.runtime.threads - 1
        frames = video.frames(self.max_fps, start, max(spare, 1))
        return ahead(frames) if spare else in_bursts(frames)
