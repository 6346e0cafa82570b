"""Actions in skeletons that arrive one at a time."""

from collections.abc import Sequence
from typing import Any, ClassVar

from numpy.typing import ArrayLike

from anyview import _core
from anyview.clips.up import native_up
from anyview.layouts import Layout
from anyview.recognition.answers import STATUSES, Event, Update
from anyview.recognition.entrance import Entrance


class Stream:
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

    def push(
        self, joints: ArrayLike | None, seconds: float, confidence: ArrayLike | None = None
    ) -> Update:
        """Takes a skeleton of shape (joints, 3) or (joints, 2), or None if nobody is there.

        A time that repeats is ignored. One that goes back raises `InputError` and changes nothing.
        """
        if joints is None:
            return self._update(*self._native.push(None, seconds, None))
        skeleton, trust = self._entrance.admit(joints, seconds, confidence)
        return self._update(*self._native.push(skeleton, seconds, trust))

    def finish(self) -> Update:
        """Ends what is under way. The stream is then as new, and its clock may start anywhere."""
        self._entrance.restart()
        return self._update(*self._native.finish())

    def _update(
        self, status: int, index: int, score: float, events: list[Any], progress: float | None
    ) -> Update:
        decided = [
            Event("end" if kind else "start", self._labels[label], start, end, peak, seconds)
            for kind, (start, end, label, peak, *_), seconds in events
        ]
        return Update(
            None if status else self._labels[index],
            score,
            STATUSES[status],
            tuple(decided),
            progress,
        )
