"""One body, followed from frame to frame without a break."""

import math
from typing import NamedTuple

import numpy as np

from anyview.pose.estimators.estimator import Pose
from anyview.pose.regions import Region
from anyview.pose.smoothing import RunningFilter
from anyview.pose.tracking.anatomy import Anatomy
from anyview.pose.tracking.changes import Changes
from anyview.pose.tracking.flips import Settler
from anyview.pose.tracking.looks import Clothes, Look, is_new, look_of
from anyview.pose.tracking.search import NUDGES, Search, in_picture
from anyview.pose.tracking.tuning import JUMP, MOVEMENT, PATIENCE, STILL_WEIGHT
from anyview.video import Frame


class Sighting(NamedTuple):
    """One track in one frame."""

    track: "Track"
    seconds: float
    readings: list[Pose]
    """What the network read: usually one pose, more when it had doubts."""
    pose: Pose
    """The best of them, given the frames so far."""
    look: Look
    weight: float
    """Prominence times liveliness."""
    proven: bool
    """Whether the track was proven by then."""

    def could_be(self, pose: Pose, look: Look) -> bool:
        """Whether somebody who is found about now is on this spot, and in no other colours."""
        near = self.pose.region.distance(pose.region) < 0.6
        return near and not is_new(self.look, look).any()


class Track:
    def __init__(
        self,
        search: Search,
        frame: Frame,
        changes: Changes,
        pose: Pose,
        look: Look,
        firm: bool,
        anatomy: Anatomy,
    ) -> None:
        self.firm = firm
        """Whether some body is there for sure. Otherwise the track ends soon, unless it moves."""
        self.anatomy = anatomy
        """Shared with the earlier tracks of this body."""
        self.clothes = Clothes(look, frame.seconds)
        self.last: Sighting
        self._search = search
        self._smooth = search.estimator.smooth
        self._settler = Settler(search.layout)
        self._region_filter = RunningFilter(search.estimator.filters.region)
        self._nudge, self._nudged_at = NUDGES[0], frame.seconds
        self._found_at = self._read_at = frame.seconds
        self._frames = 0
        self._earlier = frame.seconds, pose
        self._liveliness = self._lately = 1.0 if changes.at(pose.pixels) else STILL_WEIGHT
        self._record(frame, [pose])

    @property
    def pose(self) -> Pose:
        return self.last.pose

    @property
    def proven(self) -> bool:
        """Whether this is a person. A dog is followed too, so as not to be judged anew."""
        return self.firm and self.anatomy.is_human

    @property
    def holds(self) -> bool:
        """Whether it is on a body, and has not slid onto another."""
        return self.firm and not self.clothes.have_changed

    @property
    def is_still(self) -> bool:
        return self._smooth and self._liveliness == STILL_WEIGHT and self._frames > 15

    @property
    def may_misread(self) -> bool:
        """A skeleton on its side can cling to somebody who has got up again."""
        return abs(self.pose.region.angle) > math.pi / 4 and not self.is_still

    @property
    def weight(self) -> float:
        """As a sighting's, but a pause in the action lowers it only slowly."""
        trusted = self.holds and self.anatomy.is_human
        return trusted * self.last.weight * self._lately / self._liveliness

    def next_region(self, seconds: float, changes: Changes) -> Region | None:
        """Where to look, or None if the last pose holds, since nothing has moved."""
        if self.is_still and seconds - self._read_at < 1 and not changes.near(self.pose.pixels):
            return None
        if seconds - self._nudged_at > 0.5:
            self._nudge = NUDGES[0]
        return self._region.nudged(*self._nudge)

    def advance(self, frame: Frame, changes: Changes, pose: Pose | None) -> bool:
        """Takes the pose that was read in `next_region`. False if the person is lost."""
        if pose is None:
            self.last = self.last._replace(seconds=frame.seconds)
        elif readings := self._readings(frame, pose):
            if changes.seconds == frame.seconds and changes.is_scenery(readings[-1].pixels):
                return False
            look = look_of(frame, readings[-1], self._search.layout, changes.white)
            if not self.clothes.accept(look, frame.seconds):
                return False
            self.anatomy.weigh(readings[-1], frame.seconds - self._read_at)
            self._record(frame, readings)
        else:
            return False
        self.firm = self.firm or changes.at(self.pose.pixels)
        return self.firm or frame.seconds - self._found_at < PATIENCE

    def _readings(self, frame: Frame, pose: Pose) -> list[Pose]:
        """Reads other crops until one gives a pose that follows from the last."""
        step = frame.seconds - self.last.seconds
        readings: list[Pose] = []
        shrunken = []
        for nudge in sorted(NUDGES, key=self._nudge.__ne__) if self._smooth else NUDGES[:1]:
            if nudge != self._nudge:
                if readings and nudge[1] > 1:
                    continue  # A wider crop is the last resort, as it reads the limbs less well.
                (pose,) = self._search.read(frame, self._region.nudged(*nudge))
            # No body leaps farther than this, in sides of its region.
            near = pose.region.distance(self.pose.region) < 0.3 + 2 * step
            if not (near and in_picture(frame, pose)):
                continue
            if pose.region.side < (0.85 - step) * self.pose.region.side:
                shrunken.append(pose)  # Often a whole skeleton drawn into the legs.
                continue
            readings.append(pose)
            if not self._settler.jump(pose) > JUMP + step:
                if nudge != self._nudge:
                    self._nudge, self._nudged_at = nudge, frame.seconds
                break
        return readings or shrunken

    def _record(self, frame: Frame, readings: list[Pose]) -> None:
        seconds = self._read_at = frame.seconds
        pose = self._settler.push(seconds, readings) if self._smooth else readings[0]
        self._measure_movement(seconds, pose)
        weight = pose.region.prominence(frame.size) * self._liveliness
        self.last = Sighting(self, seconds, readings, pose, self.clothes.look, weight, self.proven)
        self._frames += 1
        # The centre and a point above it are filtered, which avoids angles that wrap around.
        x, y, side, angle = pose.region
        reach = 0.4 * side
        clock = seconds if self._smooth else self._frames / 30  # As MediaPipe does at any rate.
        points = np.array([x, y, x + reach * math.sin(angle), y - reach * math.cos(angle)])
        x, y, top_x, top_y = self._region_filter(points, clock, 2 * reach).tolist()
        side = max(math.hypot(top_x - x, top_y - y) / 0.4, 1.0)
        self._region = Region(x, y, side, math.atan2(top_x - x, y - top_y))

    def _measure_movement(self, seconds: float, pose: Pose) -> None:
        then, earlier = self._earlier
        if seconds - then > 0.3:
            # A hidden joint is a guess, and wanders.
            trust = pose.confidence[self._search.limbs] ** 2 + 1e-6
            shifts = np.nan_to_num(pose.pixels - earlier.pixels)[self._search.limbs]
            shifts -= trust @ shifts / trust.sum()  # The camera may move.
            move = (np.linalg.norm(shifts, axis=1) * trust).max() / pose.region.side
            self._liveliness = float(np.interp(move, MOVEMENT, (STILL_WEIGHT, 1)))
            fading = math.exp((then - seconds) / PATIENCE)
            self._lately = max(self._liveliness, self._lately * fading)
            self._earlier = seconds, pose
