"""Finds people who are not followed yet."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from anyview.pose.estimator import Estimator, Pose
from anyview.pose.regions import Region
from anyview.pose.runtime import Runtime
from anyview.video import Frame

_SURE = 0.95
_HOPELESS = 0.05
_SETTLED = 0.1
_ATTEMPTS = 4
_MAX_CANDIDATES = 8


class View(NamedTuple):
    """A place to search. `direct` skips the detector, which needs to see a head."""

    region: Region
    direct: bool = False


def upright_views(frame: Frame) -> list[View]:
    """The whole frame, then overlapping squares along its longer side."""
    whole = _whole(frame)
    side = min(frame.width, frame.height)
    count = min(math.ceil(1.5 * whole.side / side - 0.8), 4)
    side = max(side, math.ceil(whole.side / 3))
    shifts = [(whole.side - side) * (k / (count - 1) - 0.5) for k in range(count) if count > 1]
    across = frame.width > frame.height
    squares = [Region(whole.x + s * across, whole.y + s * (not across), side) for s in shifts]
    return [View(whole), *map(View, squares)]


def fallback_views(frame: Frame) -> list[View]:
    """For people who have their back turned, are cropped, lie down or are filmed askew."""
    whole = _whole(frame)
    turned = [whole._replace(angle=angle) for angle in (math.pi / 2, -math.pi / 2, math.pi)]
    squares = [view.region for view in upright_views(frame)[1:]]
    direct = [View(region, direct=True) for region in (*squares, *turned)]
    return [View(whole, direct=True), *map(View, turned), *direct]


def close_views(frame: Frame) -> list[View]:
    """A 3 x 3 grid of overlapping close-ups, for people who are far away."""
    side = max(frame.width, frame.height) / 2.5
    steps = (0.5, 0.2, 0.8)
    return [View(Region(x * frame.width, y * frame.height, side)) for y in steps for x in steps]


def _whole(frame: Frame) -> Region:
    return Region(frame.width / 2, frame.height / 2, max(frame.width, frame.height))


class Search:
    def __init__(self, estimator: Estimator, runtime: Runtime) -> None:
        self._estimator = estimator
        self._runtime = runtime

    def people_in(
        self, frame: Frame, view: View, worth_a_look: Callable[[Region], bool]
    ) -> Iterator[Pose]:
        regions = [view.region]
        if not view.direct:
            regions = self._estimator.detect(frame, view.region, self._runtime)[:_MAX_CANDIDATES]
        for region in regions:
            if (view.direct or worth_a_look(region)) and (pose := self.confirm(frame, region)):
                yield pose

    def confirm(self, frame: Frame, region: Region, presence: float = _SURE) -> Pose | None:
        """The person near a region, once the network is sure of them and agrees with the crop.

        Furniture passes one look now and then, but not a look at the region that it suggests.
        """
        for _ in range(_ATTEMPTS):
            (pose,) = self._estimator.estimate(frame, [region], self._runtime)
            if not pose.presence >= _HOPELESS:
                break
            if pose.presence >= presence and pose.region.distance(region) < _SETTLED:
                return pose
            region = pose.region
        return None
