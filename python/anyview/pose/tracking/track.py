"""One person, followed from frame to frame without a break."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import count

import numpy as np

from anyview.layouts import get_layout
from anyview.pose.estimators.estimator import Estimator, Pose
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.pose.smoothing import RunningFilter
from anyview.pose.tracking.appearance import SAME_LOOK, Snapshot, difference, look_of
from anyview.pose.tracking.flips import Settler
from anyview.pose.tracking.search import in_picture
from anyview.video import Frame

# A network that misreads a crop often reads a slightly turned or zoomed one correctly.
_NUDGES = ((0.0, 1.0), (-0.35, 1.0), (0.35, 1.0), (0.0, 0.8))
_NUDGE_SECONDS = 0.5
_JUMP_METRES = 0.2
_JUMP_METRES_PER_SECOND = 1.0
_LEAP = 0.3  # No body moves this part of its region's side between two close frames.
_LEAP_PER_SECOND = 2.0
_LOOK_SECONDS = 0.5
_STRAY_SECONDS = 1.1
_TRIAL_SECONDS = 2.0


@dataclass(slots=True)
class Sighting:
    """What the network read in one frame: usually one pose, more when it had doubts."""

    seconds: float
    readings: list[Pose]

    @property
    def region(self) -> Region:
        return self.readings[0].region

    @property
    def confidence(self) -> float:
        return float(self.readings[0].confidence.mean())


class Track:
    def __init__(
        self, estimator: Estimator, runtime: Runtime, frame: Frame, pose: Pose, proven: bool
    ) -> None:
        self.sightings: deque[Sighting] = deque()
        self.look = self.first_look = self.seen_look = look_of(frame, pose.region)
        self.strayed_at: float | None = None
        """Since when the person has looked like somebody else."""
        self.took_over = False
        """Whether this person was first followed by mistake, in the place of another."""
        self.found_at = frame.seconds
        self.proven = proven
        """Whether this is a person for sure. Otherwise the track ends soon, unless it moves."""
        self.alive = True
        self._first_sight = None if proven else Snapshot(frame, pose.region)
        self._estimator = estimator
        self._runtime = runtime
        self._settler = Settler(get_layout(estimator.layout))
        self._region_filter = RunningFilter(estimator.filters.region)
        self._plain_clock = count(step=1 / 30)  # MediaPipe takes every video for 30 fps.
        self._nudge = _NUDGES[0]
        self._nudged_at = 0.0
        self._record(frame.seconds, [pose])

    @property
    def start(self) -> float:
        return self.sightings[0].seconds

    @property
    def end(self) -> float:
        return self.sightings[-1].seconds

    def region_at(self, seconds: float) -> Region:
        """Where to look in the next frame."""
        if abs(seconds - self._nudged_at) > _NUDGE_SECONDS:
            self._nudge = _NUDGES[0]
        return self._region.nudged(*self._nudge)

    def advance(self, frame: Frame, pose: Pose) -> None:
        """Takes the pose found in `region_at`, looks again if in doubt, or ends the track."""
        step = abs(frame.seconds - self.end)
        readings: list[Pose] = []
        for nudge in (self._nudge, *(each for each in _NUDGES if each != self._nudge)):
            if nudge != self._nudge:
                region = self._region.nudged(*nudge)
                (pose,) = self._estimator.estimate(frame, [region], self._runtime)
            near = pose.region.distance(self.pose.region) < _LEAP + _LEAP_PER_SECOND * step
            if near and in_picture(frame, pose):
                readings.append(pose)
            if not self._estimator.smooth:
                break
            jump = self._settler.jump(pose) - _JUMP_METRES_PER_SECOND * step
            if readings and readings[-1] is pose and not jump > _JUMP_METRES:
                if nudge != self._nudge:
                    self._nudge, self._nudged_at = nudge, frame.seconds
                break
        self.alive = bool(readings)
        if readings:
            self._record(frame.seconds, readings)
            self._watch_look(frame, step)
            if self._first_sight and not self.proven:
                self.proven = self._first_sight.has_changed(frame)
                self.alive = (
                    self.proven or abs(self.end - self._first_sight.seconds) < _TRIAL_SECONDS
                )

    def has_strayed_from(self, other: "Track") -> bool:
        """Whether this track has slid off its person, who is now the one in `other`."""
        return self.strayed_at is not None and difference(self.look, other.look) < SAME_LOOK / 2

    def retract(self) -> None:
        """Ends the track before its last frame."""
        self.sightings.pop()
        self.alive = False

    def split(self, frame: Frame) -> "Track":
        """Ends the track where it strayed, and returns the rest as another person's."""
        assert self.strayed_at is not None
        other = Track(self._estimator, self._runtime, frame, self.pose, self.proven)
        other.took_over = True
        self.retract()
        while len(self.sightings) > 1 and self.end >= self.strayed_at:
            other.sightings.appendleft(self.sightings.pop())
        other.found_at = other.start
        return other

    def _record(self, seconds: float, readings: list[Pose]) -> None:
        self.sightings.append(Sighting(seconds, readings))
        self.pose = self._settler.push(seconds, readings) if self._estimator.smooth else readings[0]
        # The centre and a point above it are filtered, which avoids angles that wrap around.
        x, y, side, angle = self.pose.region
        reach = 0.4 * side
        clock = seconds if self._estimator.smooth else next(self._plain_clock)
        points = np.array([x, y, x + reach * math.sin(angle), y - reach * math.cos(angle)])
        x, y, top_x, top_y = self._region_filter(points, clock, 2 * reach).tolist()
        side = max(math.hypot(top_x - x, top_y - y) / 0.4, 1.0)
        self._region = Region(x, y, side, math.atan2(top_x - x, y - top_y))

    def _watch_look(self, frame: Frame, step: float) -> None:
        self.seen_look = look_of(frame, self.pose.region)
        if difference(self.look, self.seen_look) < SAME_LOOK:
            self.look = self.look + min(step / _LOOK_SECONDS, 1) * (self.seen_look - self.look)
            self.strayed_at = None
        elif self.strayed_at is None:
            self.strayed_at = frame.seconds
        elif abs(frame.seconds - self.strayed_at) > _STRAY_SECONDS:
            self.look, self.strayed_at = self.seen_look, None  # A coat, or the light has changed.
