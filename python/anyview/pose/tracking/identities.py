"""Joins tracks that were broken by an occlusion or an absence into people."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from anyview.pose.tracking.looks import difference
from anyview.pose.tracking.track import Sighting
from anyview.pose.tracking.tuning import PATIENCE, SAME_LOOK

_REMEMBERED = 32
_STRANGER = 10.0  # More than any doubt about somebody who returns.


class Roster:
    """Numbers people from zero."""

    def __init__(self) -> None:
        self._latest: dict[int, Sighting] = {}  # The longest absent comes first.
        self._count = 0

    def identify(self, sightings: Sequence[Sighting]) -> list[int]:
        """Who each person in the next frame is."""
        known = {last.track: identity for identity, last in self._latest.items()}
        present = {known.get(each.track) for each in sightings}
        absent = [identity for identity in self._latest if identity not in present]
        new = [each for each in sightings if each.track not in known]
        if new and absent:
            doubts = np.array([[_doubt(self._latest[who], each) for who in absent] for each in new])
            for row, column in _best_pairs(doubts):
                if doubts[row, column] < _STRANGER:
                    known[new[row].track] = absent[column]
        for each in sightings:
            if each.track not in known:
                known[each.track], self._count = self._count, self._count + 1
            self._latest.pop(known[each.track], None)
            self._latest[known[each.track]] = each
        for identity in list(self._latest)[: -_REMEMBERED - len(sightings)]:
            del self._latest[identity]
        return [known[each.track] for each in sightings]


def _best_pairs(doubts: NDArray[np.float64]) -> list[tuple[int, int]]:
    if min(doubts.shape) == 1:  # Spares most programs the slow import.
        return [divmod(int(doubts.argmin()), doubts.shape[1])]
    from scipy.optimize import linear_sum_assignment

    return list(zip(*linear_sum_assignment(doubts), strict=True))


def _doubt(last: Sighting, new: Sighting) -> float:
    """The clothes must match in any case; the place only makes that easier, and settles ties."""
    unlike = difference(last.look, new.look) / SAME_LOOK
    if unlike < 1 or (new.seconds - last.seconds < PATIENCE and last.could_be(new.pose, new.look)):
        return float(np.nan_to_num(unlike)) + min(last.pose.region.distance(new.pose.region), 1)
    return _STRANGER
