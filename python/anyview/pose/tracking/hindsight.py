"""One pass over the results for a whole video, which gives each person a steady sequence."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview.layouts import get_layout
from anyview.pose.estimators.estimator import Estimator
from anyview.pose.tracking.flips import settle
from anyview.pose.tracking.identities import Roster
from anyview.pose.tracking.track import Sighting
from anyview.pose.tracking.tuning import PATIENCE

Footage = dict[float, list[Sighting]]
"""What the tracker gave for each frame, by its time."""

_MIN_SIGHTINGS = 3


class Trajectory(NamedTuple):
    """One person's frames; `joints` and `pixels` are NaN where they were not seen."""

    times: NDArray[np.float64]
    joints: NDArray[np.float32]
    confidence: NDArray[np.float32]
    pixels: NDArray[np.float32]


def assemble(footage: Footage, estimator: Estimator) -> list[Trajectory]:
    """The main person over the whole video, then the others from first to last sight."""
    roster = Roster()
    seen: dict[int, list[Sighting]] = defaultdict(list)
    for sightings in footage.values():
        firm = [each for each in sightings if each.track.firm]
        for identity, each in zip(roster.identify(firm), firm, strict=True):
            seen[identity].append(each)
    bodies = [each for each in seen.values() if len(each) >= min(_MIN_SIGHTINGS, len(footage))]
    # Whoever was proven in the end was a person from the start.
    people = [body for body in bodies if any(each.track.proven for each in body)]
    if not people and max(footage, default=0) < PATIENCE:
        people = bodies  # So short a video may hold no moment in which a person is seen well.
    people.sort(key=lambda person: -sum(each.weight for each in person))
    times = np.array(list(footage))
    return [_spread(_steady(each, estimator), times, whole=each is people[0]) for each in people]


def _steady(sightings: list[Sighting], estimator: Estimator) -> Trajectory:
    times = [each.seconds for each in sightings]
    readings = [each.readings for each in sightings]
    poses = [each[0] for each in readings]
    if estimator.smooth:
        poses = settle(get_layout(estimator.layout), times, readings)
    joints, confidence, pixels = (np.array([pose[k] for pose in poses], "f4") for k in range(3))
    seconds = np.array(times)
    if estimator.smooth and estimator.filters.joints:
        joints = estimator.filters.joints.both_ways(joints, seconds).astype("f4")
    if estimator.smooth and estimator.filters.pixels:
        pixels = estimator.filters.pixels.both_ways(pixels, seconds).astype("f4")
    return Trajectory(seconds, joints, confidence, pixels)


def _spread(person: Trajectory, times: NDArray[np.float64], whole: bool) -> Trajectory:
    rows = np.searchsorted(times, person.times)
    if not whole:
        times, rows = times[rows[0] : rows[-1] + 1], rows - rows[0]

    def fill(values: NDArray[np.float32], missing: float) -> NDArray[np.float32]:
        result = np.full((len(times), *values.shape[1:]), missing, np.float32)
        result[rows] = values
        return result

    return Trajectory(
        times, fill(person.joints, np.nan), fill(person.confidence, 0), fill(person.pixels, np.nan)
    )
