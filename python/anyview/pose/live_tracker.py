"""Follows people in frames as they arrive."""

import math
from copy import copy
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyview import _core
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.pose.estimators.estimator import EstimatorLike, as_estimator
from anyview.pose.estimators.hands import hand_reader, layout_of
from anyview.pose.networks.devices import device_in_use
from anyview.pose.networks.runtime import Runtime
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
    `max_people`, those who are largest and move most are followed. `hands` is as for
    `estimate_pose`.
    """

    def __init__(
        self,
        device: str = "auto",
        estimator: EstimatorLike = None,
        max_people: int = 4,
        n_jobs: int | None = None,
        *,
        max_fps: float | None = 15,
        hands: bool = False,
    ) -> None:
        if not isinstance(max_people, int) or max_people < 1:
            raise InputError(f"max_people must be a whole number from 1, not {max_people!r}")
        rate, estimator = Pacer(max_fps).max_fps, as_estimator(estimator)
        self.device, self.layout = device_in_use(device), layout_of(estimator, hands)
        runtime = Runtime(self.device, thread_count(n_jobs))
        fingers = hand_reader(runtime) if hands else None
        self._native = _core.LiveTracker(estimator._native(runtime), fingers, max_people, rate)

    @property
    def seconds(self) -> float:
        """The time of the last frame that was estimated."""
        return self._native.seconds

    def reset(self) -> None:
        """Forgets everybody. The clock may then start anywhere, and identities count from zero."""
        self._native.reset()

    def push(self, image: Frame | ArrayLike, seconds: float | None = None) -> list[Person]:
        """The people in a `Frame`, or in a uint8 RGB array at `seconds`, the main one first.

        Time must advance: a frame that is no later than the last one is refused. A frame past
        `max_fps` gives the people of the frame before.
        """
        return list(map(Person._make, self._native.push(timed_frame(image, seconds))))


def timed_frame(image: Frame | ArrayLike, seconds: float | None) -> Frame:
    if seconds is None and isinstance(image, Frame):
        return image
    if not (isinstance(seconds, Real) and math.isfinite(seconds)):
        raise InputError(f"a frame needs a time later than the last one's, not {seconds!r}")
    frame = copy(image) if isinstance(image, Frame) else Frame.from_rgb(image)
    frame.seconds = float(seconds)
    return frame
