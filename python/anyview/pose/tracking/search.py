"""Finds people who are not followed yet, and tells them from furniture."""

import math
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from anyview.layouts import get_layout
from anyview.pose.estimators.estimator import Detection, Estimator, Pose
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.pose.tracking.flips import limb_joints
from anyview.video import Frame

SMALL_FRAME = 320
"""Up to this size, a close-up shows the detector nothing new."""

_CLEAR_DETECTION = 0.92
_SURE = 0.95
_HOPELESS = 0.05
_SETTLED = 0.1
_ATTEMPTS = 4
_MAX_CANDIDATES = 8
# The network sees a person in many things, but the same pose from every crop only in people.
_CROSS_CHECKS = (((-0.35, 1.0), (0.0, 0.8)), ((0.35, 1.0), (0.0, 1.3)))
# Mean distances between readings, in sides of the region. The last is for awkward postures.
_FIRM, _SHAKY, _VERY_SHAKY = 0.02, 0.047, 0.075


class View(NamedTuple):
    """A place to search. `direct` skips the detector, which needs to see a head."""

    region: Region
    direct: bool = False


class Verdict(Enum):
    PERSON = "a person"
    IF_IT_MOVES = "a person, if it moves"
    NOBODY = "nobody"


def wide_views(frame: Frame) -> list[View]:
    """The whole frame, then overlapping squares along its longer side."""
    x, y, long, short = frame.width / 2, frame.height / 2, max(frame.size), min(frame.size)
    count = min(math.ceil(1.5 * long / short - 0.8), 4)
    side = max(short, math.ceil(long / 3))
    shifts = [(long - side) * (k / (count - 1) - 0.5) for k in range(count) if count > 1]
    across = frame.width > frame.height
    squares = [Region(x + shift * across, y + shift * (not across), side) for shift in shifts]
    return [View(region) for region in (Region(x, y, long), *squares)]


def direct_views(frame: Frame) -> list[View]:
    """For people who are cropped, have their back turned, crouch or lie down."""
    return [view._replace(direct=True) for view in wide_views(frame)]


def close_views(frame: Frame) -> list[View]:
    """A 3 x 3 grid of overlapping close-ups, for people who are far away."""
    side = max(frame.size) / 2.5
    steps = (0.5, 0.2, 0.8) if max(frame.size) > SMALL_FRAME else (0.5,)
    return [View(Region(x * frame.width, y * frame.height, side)) for y in steps for x in steps]


def in_picture(frame: Frame, pose: Pose) -> bool:
    """Whether a person is there, with at least the head's worth of joints inside the frame."""
    inside = ((pose.pixels >= 0) & (pose.pixels < frame.size)).all(axis=1)
    return pose.presence >= 0.5 and int(np.count_nonzero(inside)) > 0.15 * len(pose.pixels)


class Search:
    def __init__(self, estimator: Estimator, runtime: Runtime) -> None:
        self._estimator = estimator
        self._runtime = runtime
        self._limbs = limb_joints(get_layout(estimator.layout))

    def candidates(
        self, frame: Frame, view: View, wanted: Callable[[Region], bool]
    ) -> Iterator[tuple[Pose, float]]:
        """Poses in a view, each with the detector's score."""
        found = [Detection(view.region, 0.0)]
        if not view.direct:
            found = self._estimator.detect(frame, view.region, self._runtime)[:_MAX_CANDIDATES]
        for region, score in found:
            if (view.direct or wanted(region)) and (pose := self.home_in(frame, region)):
                yield pose, score

    def home_in(self, frame: Frame, region: Region, presence: float = _SURE) -> Pose | None:
        """Moves the region until the network is sure of a person and content with the crop."""
        for _ in range(_ATTEMPTS):
            (pose,) = self._estimator.estimate(frame, [region], self._runtime)
            if not pose.presence >= _HOPELESS:
                break
            if pose.presence >= presence and pose.region.distance(region) < _SETTLED:
                return pose if in_picture(frame, pose) else None
            region = pose.region
        return None

    def judge(self, frame: Frame, pose: Pose, detection: float) -> Verdict:
        if detection >= _CLEAR_DETECTION:
            return Verdict.PERSON
        weights = pose.confidence[self._limbs] + 0.01
        shifts, presence = [], 1.0
        for nudges in _CROSS_CHECKS:
            regions = [pose.region.nudged(*nudge) for nudge in nudges]
            for other in self._estimator.estimate(frame, regions, self._runtime):
                if not other.presence >= 0.5:
                    return Verdict.NOBODY
                apart = np.linalg.norm(other.pixels - pose.pixels, axis=1)
                shifts.append(np.average(apart[self._limbs], weights=weights) / pose.region.side)
                presence = min(presence, other.presence)
            if np.mean(shifts) < _FIRM:
                return Verdict.PERSON
        allowed = _VERY_SHAKY if presence > 0.9 and weights.mean() > 0.7 else _SHAKY
        return Verdict.IF_IT_MOVES if np.mean(shifts) < allowed else Verdict.NOBODY
