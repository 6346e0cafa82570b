"""Tracks a whole video, as stretches that can run side by side.

The tracker starts afresh at fixed times, so the skeletons do not depend on the number of cores.
"""

import math
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile
from threading import Event

from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.pose.estimators.estimator import Estimator
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.pose.tracking.track import Track
from anyview.pose.tracking.tracker import Tracker
from anyview.video import Frame, read_frames
from anyview.video.ahead import ahead
from anyview.video.reading import seekable_length
from anyview.video.sources import StrPath

STRETCH_SECONDS = 8
MAX_PEOPLE = 8
_MAX_CONTENDERS = 3


@dataclass
class Footage:
    """The tracks in consecutive frames."""

    times: list[float] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    frame_size: tuple[int, int] = (0, 0)
    found_first: list[Region] = field(default_factory=list)
    seen_last: list[Region] = field(default_factory=list)


@dataclass(frozen=True)
class VideoJob:
    path: StrPath
    max_fps: float | None
    estimator: Estimator
    runtime: Runtime
    main_only: bool
    cancelled: Event | None = None

    def track(self) -> Footage:
        threads = self.runtime.threads
        seconds, fps = seekable_length(self.path)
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
                others = [pool.submit(job._track_span, span, [], stop) for span in spans[1:]]
                whole = job._track_span(spans[0], [], stop)
                for span, other in zip(spans[1:], others, strict=True):
                    part = other.result()
                    if any(each.is_apart_from(part.found_first) for each in whole.seen_last):
                        # Somebody can be followed here but not found, so the start was too fresh.
                        part = job._track_span(span, whole.seen_last, stop)
                    whole.times += part.times
                    whole.tracks += part.tracks
                    whole.seen_last = part.seen_last
            finally:
                stop.set()
        return whole

    def _track_span(self, span: tuple[float, float], known: list[Region], stop: Event) -> Footage:
        def wanted(frame: Frame) -> bool:
            if stop.is_set() or (self.cancelled and self.cancelled.is_set()):
                raise CancelledError
            return frame.seconds < span[1]

        footage = Footage(seen_last=known)
        with closing(self._frames(span[0])) as all_frames:
            frames = takewhile(wanted, all_frames)
            for _, stretch in groupby(frames, lambda frame: frame.seconds // STRETCH_SECONDS):
                self._track_stretch(stretch, footage)
                self._check_length(len(footage.times))
        return footage

    def _check_length(self, frames: float) -> None:
        if frames > MAX_FRAMES:
            raise InputError(f"{self.path}: it passes the limit of {MAX_FRAMES:,} frames")

    def _track_stretch(self, frames: Iterator[Frame], footage: Footage) -> None:
        room = _MAX_CONTENDERS if self.main_only else MAX_PEOPLE
        tracker = Tracker(
            self.estimator, self.runtime, room, main_only=self.main_only, look_back=True
        )
        for index, frame in enumerate(frames):
            tracker.push(frame)
            if not footage.times:
                footage.frame_size = frame.size
                footage.found_first = [track.pose.region for track in tracker.people]
            if index == 0:
                tracker.adopt(frame, footage.seen_last)
            footage.times.append(frame.seconds)
        footage.tracks += [track for track in tracker.born if track.proven]
        footage.seen_last = [track.pose.region for track in tracker.people]

    def _frames(self, start: float) -> Generator[Frame, None, None]:
        spare = self.runtime.threads - 1
        frames = read_frames(self.path, self.max_fps, start=start, threads=max(spare, 1))
        return ahead(frames) if spare else frames
