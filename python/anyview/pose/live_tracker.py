"""Follows people in frames as they arrive."""

import math
from copy import copy
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.layouts import get_layout
from anyview.pose.estimators.estimator import EstimatorLike, Filters, as_estimator
from anyview.pose.networks.devices import device_in_use
from anyview.pose.networks.runtime import Runtime
from anyview.pose.smoothing import RunningFilter
from anyview.pose.tracking.identities import Roster
from anyview.pose.tracking.track import Track
from anyview.pose.tracking.tracker import Tracker
from anyview.video import Frame


class Person(NamedTuple):
    """One person in one frame, with the arrays of a `Pose`."""

    identity: int
    joints: NDArray[np.float32]
    confidence: NDArray[np.float32]
    pixels: NDArray[np.float32]


class LiveTracker:
    """Gives the people in each frame, using only the frames so far, in constant memory.

    Identities count from zero, and a person who returns gets theirs again. Each person costs one
    run of the network per frame; past `max_people`, the most prominent are followed.
    """

    def __init__(
        self,
        device: str = "auto",
        estimator: EstimatorLike = None,
        max_people: int = 4,
        n_jobs: int | None = None,
    ) -> None:
        if not isinstance(max_people, int) or max_people < 1:
            raise InputError(f"max_people must be a whole number from 1, not {max_people!r}")
        self.device = device_in_use(device)
        self._estimator = as_estimator(estimator)
        self.layout = get_layout(self._estimator.layout)
        runtime = Runtime(self.device, thread_count(n_jobs))
        self._tracker = Tracker(self._estimator, runtime, max_people, main_only=max_people == 1)
        self._roster = Roster()
        self._followed: dict[Track, tuple[int, RunningFilter, RunningFilter]] = {}
        self._seconds = -math.inf

    def push(self, image: Frame | ArrayLike, seconds: float | None = None) -> list[Person]:
        """The people in a `Frame`, or in a uint8 RGB array at `seconds`, most prominent first.

        Time must advance: a frame that is no later than the last one is refused.
        """
        if seconds is None and isinstance(image, Frame):
            seconds = image.seconds
        if not (isinstance(seconds, Real) and self._seconds < seconds < math.inf):
            raise InputError(f"a frame needs a time later than the last one's, not {seconds!r}")
        frame = copy(image) if isinstance(image, Frame) else Frame.from_rgb(image)
        frame.seconds = self._seconds = float(seconds)
        self._tracker.push(frame)
        filters = self._estimator.filters if self._estimator.smooth else Filters()
        for track in (each for each in self._tracker.people if each not in self._followed):
            smoothers = RunningFilter(filters.joints), RunningFilter(filters.pixels)
            self._followed[track] = (self._roster.identify(track), *smoothers)
        self._tracker.born.clear()
        self._followed = {track: self._followed[track] for track in self._tracker.people}
        return [self._report(track) for track in self._followed]

    def _report(self, track: Track) -> Person:
        while len(track.sightings) > 1:
            track.sightings.popleft()
        identity, smooth_joints, smooth_pixels = self._followed[track]
        joints = smooth_joints(track.pose.joints, self._seconds).astype(np.float32)
        pixels = smooth_pixels(track.pose.pixels, self._seconds).astype(np.float32)
        return Person(identity, joints, track.pose.confidence, pixels)
