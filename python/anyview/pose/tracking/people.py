"""Turns the tracks of a whole video into one steady skeleton sequence per person."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview.layouts import get_layout
from anyview.pose.estimators.estimator import Estimator
from anyview.pose.tracking.flips import settle
from anyview.pose.tracking.identities import Roster
from anyview.pose.tracking.stretches import Footage
from anyview.pose.tracking.track import Sighting
from anyview.pose.tracking.tracker import CONTENDER

_MIN_SIGHTINGS = 3
_STILLNESS = 0.3  # In metres a second: how much a motionless person counts for.


class Trajectory(NamedTuple):
    """One person's frames; `joints` and `pixels` are NaN where they were not seen."""

    times: NDArray[np.float64]
    joints: NDArray[np.float32]
    confidence: NDArray[np.float32]
    pixels: NDArray[np.float32]


def assemble(footage: Footage, estimator: Estimator) -> list[Trajectory]:
    """The main person over the whole video, then the others from first to last sight."""
    roster = Roster()
    seen: dict[int, dict[float, Sighting]] = defaultdict(dict)
    for track in sorted(footage.tracks, key=lambda track: track.found_at):
        track.alive = False
        person = seen[roster.identify(track)]
        for each in track.sightings:
            if each.seconds not in person or each.confidence > person[each.seconds].confidence:
                person[each.seconds] = each
    people = [
        [sightings[seconds] for seconds in sorted(sightings)]
        for sightings in seen.values()
        if len(sightings) >= min(_MIN_SIGHTINGS, len(footage.times))
    ]
    steady = [_steady(person, estimator) for person in people]
    scores = _scores(people, steady, footage.frame_size)
    ranked = [steady[index] for index in np.argsort(scores, kind="stable")[::-1]]
    times = np.array(footage.times)
    return [_spread(person, times, whole=rank == 0) for rank, person in enumerate(ranked)]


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


def _scores(
    people: list[list[Sighting]], steady: list[Trajectory], frame_size: tuple[int, int]
) -> list[float]:
    """Prominence summed over the frames in which a person contends, times their liveliness."""
    shares = [{each.seconds: each.region.prominence(frame_size) for each in p} for p in people]
    best: dict[float, float] = defaultdict(float)
    for person in shares:
        best.update({seconds: max(share, best[seconds]) for seconds, share in person.items()})
    return [
        sum(share for seconds, share in person.items() if share >= CONTENDER * best[seconds])
        * (_STILLNESS + _speed(trajectory))
        for person, trajectory in zip(shares, steady, strict=True)
    ]


def _speed(person: Trajectory) -> float:
    """The median joint speed over a third of a second, which jitter hardly adds to; at most 1."""
    later = np.searchsorted(person.times, person.times + 1 / 3).clip(max=len(person.times) - 1)
    moves = np.linalg.norm(np.nan_to_num(person.joints[later] - person.joints), axis=2)
    return min(3 * float(np.median(moves.mean(axis=1))), 1.0)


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
