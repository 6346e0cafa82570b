"""Actions in skeletons that arrive one at a time."""

from collections.abc import Sequence
from typing import Any, ClassVar

from anyview import _core
from anyview.clips.up import native_up
from anyview.layouts import Layout
from anyview.recognition.answers import STATUSES, Event, Update
from anyview.recognition.entrance import Entrance
from anyview.recognition.receiver import Receiver


class Stream(Receiver[Update]):
    """Finds one person's actions as their skeletons arrive. `model.stream()` makes one."""

    _Native: ClassVar[Any] = _core.Stream

    def __init__(
        self,
        native: _core.Model,
        labels: Sequence[Any],
        layout: Layout,
        source: Layout | None,
        up: str | None,
    ) -> None:
        self._native = self._Native(native, native_up(up))
        self._labels = labels
        self._entrance = Entrance(layout, source, native_up(up))

    def _update(self, *reply: Any) -> Update:
        return as_update(self._labels, *reply)


def as_update(
    labels: Sequence[Any],
    status: int,
    index: int,
    score: float,
    events: list[Any],
    progress: float | None,
) -> Update:
    decided = [
        Event("end" if kind else "start", labels[label], start, end, peak, seconds)
        for kind, (start, end, label, peak, *_), seconds in events
    ]
    label = None if status else labels[index]
    return Update(label, score, STATUSES[status], tuple(decided), progress)
