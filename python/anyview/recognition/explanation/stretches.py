"""The stretches of a recording that a stream takes for actions, and those that it turns down."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, groupby
from typing import Any, NamedTuple

import numpy as np

from anyview._support.arrays import Doubles
from anyview.clips.clip import Clip
from anyview.recognition.answers import Segment
from anyview.recognition.explanation.judge import Judge

# Shares of the threshold. It falls in steps, or weak proposals would crowd out the near misses.
_LENIENCE = (0.3, 0.03, 0)
# A stretch that shares more of itself with known ones is the same movement, cut another way.
_SHARED = 0.25


class Stretch(NamedTuple):
    """As a `Segment`. One that was turned down has the score that it gets as a cut clip."""

    start: float
    end: float
    label: Any
    score: float
    person: int
    partner: int | None
    found: bool
    reason: str | None = None
    """Why it was turned down."""


def considered(people: Sequence[Clip], together: Sequence[Clip], judge: Judge) -> list[Stretch]:
    """The segments, and those that only lower thresholds would add, in order of time."""
    every: list[Stretch] = []
    for share in (1, *_LENIENCE):
        segments = judge._segment_people(people, together, share * judge.threshold_)
        every += [
            Stretch(it.start, it.end, it.label, it.score, it.person, it.partner, share == 1)
            for it in _beside(every, segments)
        ]
    return sorted(every, key=lambda it: (it.start, it.end))


def worth_showing(stretches: Sequence[Stretch], count: int) -> list[Stretch]:
    """The best of each label, found and turned down, then the next best. In order of time."""
    ranks, seen = {}, Counter[tuple[Any, bool]]()
    for it in sorted(stretches, key=lambda it: (it.found, -it.score)):
        ranks[it] = seen[it.label, it.found]
        seen[it.label, it.found] += 1
    return sorted(sorted(ranks, key=ranks.__getitem__)[:count], key=lambda it: it.start)


def _beside(known: Sequence[Stretch], more: Sequence[Segment]) -> list[Segment]:
    """Those of `more` that lie mostly outside all that is known of the same people."""
    new: list[Segment] = []
    for people, group in groupby(sorted(more, key=_whose), _whose):
        segments = list(group)
        own, theirs = _spans(segments), _spans([it for it in known if _whose(it) == people])
        covered = _time_since(theirs[:, 0], own) - _time_since(theirs[:, 1], own)
        new += compress(segments, np.diff(covered)[:, 0] <= _SHARED * np.diff(own)[:, 0])
    return new


def _whose(it: Stretch | Segment) -> tuple[int, int]:
    return it.person, it.partner or 0


def _spans(stretches: Sequence[Stretch | Segment]) -> Doubles:
    return np.array([(it.start, it.end) for it in stretches], float).reshape(-1, 2)


def _time_since(moments: Doubles, times: Doubles) -> Doubles:
    """For each time, the seconds since each earlier moment, added up."""
    origin = times.min()  # Clocks may count from 1970, and the sums would lose their precision.
    moments, times = np.sort(moments - origin), times - origin
    earlier = np.searchsorted(moments, times)
    return np.asarray(earlier * times - np.r_[0, moments.cumsum()][earlier])
