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
from anyview.pose.placing import Lifter
from anyview.pose.smoothing import RunningFilter
from anyview.pose.tracking.identities import Roster
from anyview.pose.tracking.track import Sighting, Track
from anyview.pose.tracking.tracker import Tracker
from anyview.video import Frame
from anyview.video.decoding import Pacer


class Person(NamedTuple):
    """One person in one frame, with the arrays of a `Pose`. The hips rise and fall."""

    identity: int
    joints: NDArray[np.float32]
    confidence: NDArray[np.float32]
    pixels: NDArray[np.float32]


class LiveTracker:
    """Gives the people in each frame, using only the frames so far, in constant memory.

    Identities count from zero, and a person who returns gets theirs again. Each person who moves
    costs one run of the network per frame, for at most `max_fps` frames a second. Past
    `max_people`, those who are largest and move most are followed.

    Attributes:
        seconds: The time of the last frame that was estimated.
    """

    def __init__(
        self,
        device: str = "auto",
        estimator: EstimatorLike = None,
        max_people: int = 4,
        n_jobs: int | None = None,
        *,
        max_fps: float | None = 15,
    ) -> None:
        if not isinstance(max_people, int) or max_people < 1:
            raise InputError(f"max_people must be a whole number from 1, not {max_people!r}")
        self._pacer = Pacer(max_fps)
        self.device = device_in_use(device)
        self._estimator = as_estimator(estimator)
        self.layout = get_layout(self._estimator.layout)
        self._runtime = Runtime(self.device, thread_count(n_jobs))
        self._max_people = max_people
        self.reset()

    def reset(self) -> None:
        """Forgets everybody. The clock may then start anywhere, and identities count from zero."""
        self._tracker = Tracker(self._estimator, self._runtime, self._max_people)
        self._roster = Roster()
        self._filters: dict[Track, tuple[RunningFilter, RunningFilter, Lifter]] = {}
        self._people: list[Person] = []
        self.seconds = self._pushed = self._origin = -math.inf

    def push(self, image: Frame | ArrayLike, seconds: float | None = None) -> list[Person]:
        """The people in a `Frame`, or in a uint8 RGB array at `seconds`, the main one first.

        Time must advance: a frame that is no later than the last one is refused. A frame past
        `max_fps` gives the people of the frame before.
        """
        if seconds is None and isinstance(image, Frame):
            seconds = image.seconds
        if not (isinstance(seconds, Real) and self._pushed < seconds < math.inf):
            raise InputError(f"a frame needs a time later than the last one's, not {seconds!r}")
        frame = copy(image) if isinstance(image, Frame) else Frame.from_rgb(image)
        frame.seconds = self._pushed = float(seconds)
        if self._origin == -math.inf:
            self._origin = frame.seconds  # As in a file, so that the same frames are kept.
        elif self._pacer.skips(self.seconds - self._origin, frame.seconds - self._origin):
            return list(self._people)
        self.seconds = frame.seconds
        sightings = [each for each in self._tracker.step(frame) if each.track.proven]
        self._filters = {each.track: self._filters_of(each.track) for each in sightings}
        self._people = list(map(self._person, self._roster.identify(sightings), sightings))
        return list(self._people)

    def _filters_of(self, track: Track) -> tuple[RunningFilter, RunningFilter, Lifter]:
        joints, pixels, _ = self._estimator.filters if self._estimator.smooth else Filters()
        return self._filters.get(track) or (
            RunningFilter(joints),
            RunningFilter(pixels),
            Lifter(self.layout),
        )

    def _person(self, identity: int, sighting: Sighting) -> Person:
        smooth_joints, smooth_pixels, lifter = self._filters[sighting.track]
        joints = smooth_joints(sighting.pose.joints, self.seconds).astype(np.float32)
        pixels = smooth_pixels(sighting.pose.pixels, self.seconds).astype(np.float32)
        trust = sighting.pose.confidence
        (joints,) = lifter.lift(joints[None], pixels[None], trust[None], [self.seconds])
        return Person(identity, joints, trust, pixels)
