"""The pairs of a live video who are near enough each other to be worth a stream."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from anyview.layouts import Layout
from anyview.pose import Person
from anyview.pose.placing import Placer
from anyview.recognition.answers import Update
from anyview.recognition.skeleton_stream import Stream

Pair = tuple[int, int]

# By then the stream has ended their action.
_APART_SECONDS = 2.0


class Interactions:
    """`reach` is in torso lengths. A pair has a stream only while it is within it."""

    def __init__(
        self, new_stream: Callable[[], Stream], layout: Layout, reach: float, field_of_view: float
    ) -> None:
        self._new_stream, self._layout = new_stream, layout
        self._reach, self._field_of_view = reach, field_of_view
        self._placers: dict[int, Placer] = {}
        self._streams: dict[Pair, Stream] = {}
        self._last_near: dict[Pair, float] = {}

    def push(
        self, people: Sequence[Person], size: tuple[int, int], seconds: float
    ) -> Iterator[tuple[Pair, Update]]:
        self._placers = {
            it.identity: self._placers.get(it.identity)
            or Placer(self._layout, size, self._field_of_view)
            for it in people
        }
        placed = {
            identity: (self._placers[identity].place(joints, pixels, trust, seconds), trust)
            for identity, joints, trust, pixels in people
        }
        for pair in combinations(sorted(placed), 2):
            (first, first_trust), (second, second_trust) = map(placed.__getitem__, pair)
            if self._layout._body.torsos_apart(first[None], second[None])[0] <= self._reach:
                if pair not in self._streams:
                    self._streams[pair] = self._new_stream()
                self._last_near[pair] = seconds
                trusts = first_trust, second_trust
                yield pair, self._streams[pair].push((first, second), seconds, trusts)
        for pair, near in list(self._last_near.items()):
            if seconds - near > _APART_SECONDS:
                yield self._forget(pair)
            elif near < seconds:
                yield pair, self._streams[pair].push(None, seconds)

    def finish(self) -> list[tuple[Pair, Update]]:
        self._placers = {}
        return [self._forget(pair) for pair in sorted(self._streams)]

    def _forget(self, pair: Pair) -> tuple[Pair, Update]:
        del self._last_near[pair]
        return pair, self._streams.pop(pair).finish()
