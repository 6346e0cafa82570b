"""What a live source has sent and nobody has used yet, and how late it is."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")

_MAX_LATE_SECONDS = 0.5
_MAX_BYTES = 64 << 20
_MIN_ITEMS, _MAX_ITEMS = 32, 2048  # Raw frames are huge, and those of a still scene tiny.
# A little fast, so that the delay left by a hiccup or by a camera's drifting clock wears off.
_PLAYING_TIME = 0.99


class _Entry(NamedTuple, Generic[Item]):
    item: Item
    size: int
    due: float


class Backlog(Generic[Item]):
    """A queue that knows when a player would show each item.

    Its clock is the time spent waiting for the source. That clock all but stands still for a
    recording, which always has more to give, so a recording is never late however slowly it is
    used.
    """

    def __init__(self) -> None:
        self._entries: deque[_Entry[Item]] = deque()
        self._bytes = 0
        self._clock = self._last_due = 0.0

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def full(self) -> bool:
        return len(self) >= (_MIN_ITEMS if self._bytes > _MAX_BYTES else _MAX_ITEMS)

    def add(self, item: Item, size: int, waited: float, step: float) -> None:
        """The source took `waited` seconds to give an item that lies `step` after the last."""
        self._clock += waited
        self._last_due = max(self._clock, self._last_due + _PLAYING_TIME * step)
        self._entries.append(_Entry(item, size, self._last_due))
        self._bytes += size

    def take(self) -> tuple[Item, bool]:
        """The oldest item, and whether it is late. A source that is ahead has time to spare."""
        item, size, due = self._entries.popleft()
        self._bytes -= size
        ahead = self._last_due - self._clock
        return item, self._clock - due > _MAX_LATE_SECONDS + ahead
