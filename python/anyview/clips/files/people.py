"""One person, from a file that holds several."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError

Track: TypeAlias = dict[int, Doubles]  # joints by frame number, with NaN for missing ones

MAX_PEOPLE = 100
_PATIENCE = 30  # frames for which somebody may be missed
# As a tracker renames somebody it may give them twice, for this share of a track and so many of
# their sizes apart.
_HANDOVER, _SAME_PLACE = 0.1, 0.25


def require_few(people: int) -> None:
    if people > MAX_PEOPLE:
        raise InputError(f"a frame has more than {MAX_PEOPLE} people, which is the limit.")


def follow(frames: Mapping[int, list[Doubles]], axes: int) -> list[Track]:
    """Gives each body to the recent track that is nearest, if that is within its own size.

    A joint's first `axes` numbers are its place.
    """
    if all(len(bodies) < 2 for bodies in frames.values()):
        return [{frame: bodies[0] for frame, bodies in frames.items() if bodies}]
    tracks: list[Track] = []
    recent: list[Track] = []
    for frame, bodies in frames.items():
        recent = [it for it in recent if frame - next(reversed(it)) <= _PATIENCE]
        recent = sorted(recent, key=lambda it: next(reversed(it)))[-2 * MAX_PEOPLE :]
        waiting = dict(enumerate(bodies))
        if bodies and recent:
            latest = np.array([next(reversed(it.values())) for it in recent])
            apart = _distances(np.array(bodies)[:, None, :, :axes], latest[..., :axes])
            near = np.argwhere(apart < 1)
            for who, which in near[apart[apart < 1].argsort(kind="stable")].tolist():
                if who in waiting and frame not in recent[which]:
                    recent[which][frame] = waiting.pop(who)
        new = [{frame: body} for body in waiting.values()]
        tracks += new
        recent += new
    return tracks


def main_person(tracks: Iterable[Track], axes: int) -> Track:
    """The one who moves most in all their time, however often they leave and come back.

    Tracks are one person's unless they are seen together. The longest go first, so that a glimpse
    of somebody cannot part the others.
    """
    longest_first = sorted(tracks, key=len, reverse=True)
    if len(longest_first) < 2:
        return next(iter(longest_first), {})
    people: list[Track] = []
    places: list[Doubles] = []
    movements: list[float] = []
    for track in longest_first:
        joints = np.array(list(track.values()))[..., :axes]
        place = _mean(joints, axis=0)
        nearest = _distances(place, np.array(places)).argsort().tolist() if people else []
        who = next((it for it in nearest if _may_continue(people[it], track, axes)), len(people))
        if who == len(people):
            people.append({})
            places.append(place)
            movements.append(0)
        people[who].update({frame: it for frame, it in track.items() if frame not in people[who]})
        movements[who] += _movement(joints - place)
    return people[int(np.argmax(movements))]


def _may_continue(person: Track, track: Track, axes: int) -> bool:
    most = int(_HANDOVER * len(track))
    shared = list(islice(filter(person.__contains__, track), most + 1))
    return len(shared) <= most and all(
        _distances(track[frame][:, :axes], person[frame][:, :axes]) < _SAME_PLACE
        for frame in shared
    )


def _movement(strays: Doubles) -> float:
    """How far the joints stray, summed over the frames. A shift of them all does not count."""
    strays = strays - _mean(strays, axis=1)[:, None]
    return len(strays) * float(np.sqrt(np.nan_to_num(_mean(strays.ravel() ** 2, axis=0))))


def _distances(bodies: Doubles, others: Doubles) -> Doubles:
    """In the sizes of the first, over the joints that both have. NaN if there are none."""
    sizes = (np.fmax.reduce(bodies, axis=-2) - np.fmin.reduce(bodies, axis=-2)).max(axis=-1)
    distances: Doubles = _mean(np.linalg.norm(bodies - others, axis=-1), axis=-1) / sizes
    return distances


def _mean(values: Doubles, axis: int) -> Doubles:
    """As `np.nanmean`, which warns where all are missing."""
    mean: Doubles = np.nansum(values, axis) / np.sum(~np.isnan(values), axis)
    return mean
