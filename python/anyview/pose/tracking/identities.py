"""Joins tracks that were broken by an occlusion or an absence into people."""

from anyview.pose.tracking.appearance import SAME_LOOK, difference
from anyview.pose.tracking.track import Track

_REMEMBERED = 32
_OVERLAP_SECONDS = 0.3
_RECENT_SECONDS = 3.0
_REACH = 0.4  # In sides of a region, as is the speed.
_REACH_PER_SECOND = 0.5


class Roster:
    """Numbers people from zero. Tracks must be presented in the order in which they were found."""

    def __init__(self) -> None:
        self._latest: dict[int, Track] = {}
        self._count = 0

    def identify(self, track: Track) -> int:
        doubts = {identity: _doubt(last, track) for identity, last in self._latest.items()}
        identity = min(doubts, key=doubts.__getitem__, default=None)
        if identity is None or doubts[identity] == float("inf"):
            identity = self._count
            self._count += 1
        self._latest[identity] = track
        if len(self._latest) > _REMEMBERED:
            del self._latest[min(self._latest, key=lambda each: self._latest[each].end)]
        return identity


def _doubt(last: Track, track: Track) -> float:
    """How unlikely it is that `track` continues `last`; infinite if it does not."""
    gap = track.start - last.end
    if last.alive or track.found_at < last.end - _OVERLAP_SECONDS:
        return float("inf")
    # Following a person backward can run on beside the end of their earlier track.
    before = (each for each in reversed(last.sightings) if each.seconds <= track.start)
    distance = next(before, last.sightings[0]).region.distance(track.sightings[0].region)
    away = distance / (_REACH + _REACH_PER_SECOND * max(gap, 0))
    unlike = difference(last.look, track.first_look) / SAME_LOOK
    in_place = gap < _RECENT_SECONDS and away < 1 and not track.took_over
    alike = unlike < 1 and gap > -_OVERLAP_SECONDS
    return unlike + min(away, 2) if in_place or alike else float("inf")
