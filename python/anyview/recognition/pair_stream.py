"""Actions between two people whose skeletons arrive one frame at a time."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.errors import InputError
from anyview.recognition.answers import Update
from anyview.recognition.skeleton_stream import Stream


class PairStream(Stream):
    """Finds the actions between two people. `model.stream(people=2)` makes one."""

    _Native = _core.PairStream

    def push(self, joints: Any, seconds: float, confidence: Any = None) -> Update:
        """As `Stream.push`, with two skeletons in one space, and two confidences if any.

        Either person may be None. Each must keep their position from one push to the next.
        """
        first, second = (
            (None, None) if skeleton is None else self._entrance.admit(skeleton, seconds, trust)
            for skeleton, trust in zip(_two(joints), _two(confidence), strict=True)
        )
        return self._update(*self._native.push(first, second, seconds))


def _two(values: Any) -> Sequence[ArrayLike | None]:
    if values is None:
        return None, None
    if not hasattr(values, "__len__") or len(values) != 2:
        raise InputError("this stream follows two people; give it a skeleton, or None, for each")
    return list(values)
