"""Where to look for people, and how to tell them from furniture."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from anyview.layouts import get_layout
from anyview.pose.estimators.estimator import Detection, Estimator, Pose, in_frame
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.pose.tracking.anatomy import Anatomy
from anyview.pose.tracking.flips import limb_joints
from anyview.pose.tracking.tuning import STEADY, SURE
from anyview.video import Frame

NUDGES = ((0.0, 1.0), (-0.35, 1.0), (0.35, 1.0), (0.0, 0.8), (0.0, 1.3))
"""Turns and zooms of a crop. A network that misreads one often reads another correctly."""

_SMALL_FRAME = 320  # Up to this size, a close-up shows the detector nothing new.


class View(NamedTuple):
    """A place to search. `direct` skips the detector, which needs to see a head."""

    region: Region
    direct: bool = False


def wide_views(frame: Frame) -> list[View]:
    """The whole frame and overlapping squares along it; first with the detector, then without."""
    x, y, long, short = frame.width / 2, frame.height / 2, max(frame.size), min(frame.size)
    count = min(math.ceil(1.5 * long / short - 0.8), 4)
    side = max(short, math.ceil(long / 3))
    shifts = [(long - side) * (k / (count - 1) - 0.5) for k in range(count) if count > 1]
    across = frame.width > frame.height
    squares = [Region(x + shift * across, y + shift * (not across), side) for shift in shifts]
    regions = [Region(x, y, long), *squares]
    detected = regions if long > _SMALL_FRAME else regions[:1]
    return [*map(View, detected), *(View(region, direct=True) for region in regions)]


def close_views(frame: Frame) -> list[View]:
    """A 3 x 3 grid of overlapping close-ups, for people who are far away."""
    side = max(frame.size) / 2.5
    steps = (0.5, 0.2, 0.8) if max(frame.size) > _SMALL_FRAME else (0.5,)
    return [View(Region(x * frame.width, y * frame.height, side)) for y in steps for x in steps]


def views_of(frame: Frame, region: Region) -> list[View]:
    """For a body in or around this region, upright or lying."""
    around = Region(region.x, region.y, max(1.3 * region.side, max(frame.size) / 2.5))
    angles = dict.fromkeys([region.angle, 0, -math.pi / 2, math.pi / 2])
    return [View(around), *(View(region._replace(angle=angle), direct=True) for angle in angles)]


def in_picture(frame: Frame, pose: Pose) -> bool:
    """Whether a person is there, with at least the head's worth of joints inside the frame."""
    return pose.presence >= 0.5 and bool(in_frame(pose.pixels, frame).mean() > 0.15)


class Search:
    def __init__(self, estimator: Estimator, runtime: Runtime) -> None:
        self.estimator = estimator
        self.layout = get_layout(estimator.layout)
        self.limbs = limb_joints(self.layout)
        self._runtime = runtime

    def read(self, frame: Frame, *regions: Region) -> list[Pose]:
        return self.estimator.estimate(frame, regions, self._runtime) if regions else []

    def candidates(
        self, frame: Frame, view: View, wanted: Callable[[Region], bool], sure: float
    ) -> Iterator[tuple[Pose, Detection]]:
        found = [Detection(view.region, 0.0)]
        if not view.direct:
            found = self.estimator.detect(frame, view.region, self._runtime)[:8]
        for each in found:
            promising = view.direct or wanted(each.region)
            pose = self._home_in(frame, each.region, sure) if promising else None
            # With no head to go by, a body that is mostly guessed is a streak at the frame's edge.
            if pose and not (view.direct and self._share_seen(frame, pose) < 0.4):
                yield pose, each

    def unsteadiness(self, frame: Frame, pose: Pose) -> float:
        """How far the limbs move with the crop, in sides of the region.

        The network sees a person in many things, but the same pose from every crop only in people.
        """
        if pose.presence < SURE:
            return math.inf
        weights, shifts = pose.confidence[self.limbs] + 0.01, []
        for nudge in NUDGES[1:]:
            (other,) = self.read(frame, pose.region.nudged(*nudge))
            if not other.presence >= 0.5:
                return math.inf
            apart = np.linalg.norm(other.pixels - pose.pixels, axis=1)[self.limbs]
            shifts.append(np.average(apart, weights=weights) / pose.region.side)
            if len(shifts) > 1 and np.mean(shifts) < STEADY[0]:
                return 0
        # An awkward posture in plain view may be shakier than a body that is mostly guessed.
        return float(np.mean(shifts) / max(2 * weights.mean(), 1))

    def examine(self, frame: Frame, pose: Pose, anatomy: Anatomy) -> None:
        """Weighs a new pose and, while it looks human, other crops, so that nobody has to wait."""
        anatomy.weigh(pose)
        for nudge in NUDGES[1:]:
            if anatomy.evidence > 0 and not anatomy.is_human:
                anatomy.weigh(self.read(frame, pose.region.nudged(*nudge))[0])

    def _share_seen(self, frame: Frame, pose: Pose) -> float:
        return float((pose.confidence * in_frame(pose.pixels, frame))[self.limbs].mean())

    def _home_in(self, frame: Frame, region: Region, sure: float) -> Pose | None:
        """Moves the region until the network is sure of a person and content with the crop."""
        for _ in range(4):
            (pose,) = self.read(frame, region)
            if not pose.presence >= 1 - SURE:
                break
            if pose.presence >= sure and pose.region.distance(region) < 0.1:
                return pose if in_picture(frame, pose) else None
            region = pose.region
        return None
