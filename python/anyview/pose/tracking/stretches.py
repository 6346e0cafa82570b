"""Tracks a whole video, as stretches that can run side by side.

At fixed times a fresh tracker takes over, if it finds everybody whom the last one followed. So a
core can start midway, and the skeletons do not depend on the number of cores.
"""

import math
from collections.abc import Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event

from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.pose.estimators.estimator import Estimator
from anyview.pose.networks.runtime import Runtime
from anyview.pose.tracking.doubles import same_body
from anyview.pose.tracking.hindsight import Footage
from anyview.pose.tracking.looks import difference
from anyview.pose.tracking.track import Sighting
from anyview.pose.tracking.tracker import Tracker
from anyview.pose.tracking.tuning import SAME_LOOK
from anyview.video import Frame
from anyview.video.ahead import ahead, in_bursts
from anyview.video.reading import Video
from anyview.video.slow_motion import open_in_real_time
from anyview.video.sources import StrPath

STRETCH_SECONDS = 8
MAX_PEOPLE = 8
_MAX_CONTENDERS = 3


@dataclass(frozen=True)
class VideoJob:
    path: StrPath
    max_fps: float | None
    estimator: Estimator
    runtime: Runtime
    main_only: bool
    cancelled: Event | None = None
    fps: float | None = None

    def track(self) -> Footage:
        with open_in_real_time(self.path, self.fps) as video:
            return self._study(video) if video.is_still else self._track_stretches(video)

    def _study(self, photo: Video) -> Footage:
        (frame,) = photo.frames(None, 0, 1)
        return {0.0: self._new_tracker().study(frame)}

    def _new_tracker(self) -> Tracker:
        room = _MAX_CONTENDERS if self.main_only else MAX_PEOPLE
        return Tracker(self.estimator, self.runtime, room, self.main_only)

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
                others = [pool.submit(job._reopen, span, None, stop) for span in spans[1:]]
                whole, tracker = job._track_span(video, spans[0], None, stop)
                for span, other in zip(spans[1:], others, strict=True):
                    part, successor = other.result()
                    if not _takes_over(next(iter(part.values()), []), tracker):
                        part, successor = job._reopen(span, tracker, stop)
                    whole |= part
                    tracker = successor
            finally:
                stop.set()
        return whole

    def _reopen(
        self, span: tuple[float, float], tracker: Tracker | None, stop: Event
    ) -> tuple[Footage, Tracker | None]:
        with open_in_real_time(self.path, self.fps) as video:
            return self._track_span(video, span, tracker, stop)

    def _track_span(
        self, video: Video, span: tuple[float, float], tracker: Tracker | None, stop: Event
    ) -> tuple[Footage, Tracker | None]:
        footage: Footage = {}
        stretch = None
        with closing(self._frames(video, span[0])) as frames:
            for frame in frames:
                if stop.is_set() or (self.cancelled and self.cancelled.is_set()):
                    raise CancelledError
                if frame.seconds >= span[1]:
                    break
                if tracker is None or frame.seconds // STRETCH_SECONDS != stretch:
                    stretch = frame.seconds // STRETCH_SECONDS
                    fresh = self._new_tracker()
                    if _takes_over(found := fresh.step(frame), tracker):
                        tracker, footage[frame.seconds] = fresh, found
                        continue
                assert tracker is not None
                footage[frame.seconds] = tracker.step(frame)
                self._check_length(len(footage))
        return footage, tracker

    def _check_length(self, frames: float) -> None:
        if frames > MAX_FRAMES:
            raise InputError(f"{self.path}: it passes the limit of {MAX_FRAMES:,} frames")

    def _frames(self, video: Video, start: float) -> Generator[Frame, None, None]:
        spare = self.runtime.threads - 1
        frames = video.frames(self.max_fps, start, max(spare, 1))
        return ahead(frames) if spare else in_bursts(frames)


def _takes_over(found: list[Sighting], tracker: Tracker | None) -> bool:
    """Whether a fresh tracker's first frame has everybody. Some can be followed but not found.

    Nor does it know what speaks against a dog.
    """
    sure = [each for each in found if each.proven]
    return tracker is None or all(
        last.track.proven
        and any(
            same_body(each.pose, last.pose) and difference(each.look, last.look) < SAME_LOOK
            for each in sure
        )
        for last in tracker.in_mind
        if last.track.firm
    )
