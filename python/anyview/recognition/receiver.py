"""What streams and counters share: they take skeletons one at a time."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from numpy.typing import ArrayLike

from anyview.recognition.entrance import Entrance

Reply = TypeVar("Reply")


class Receiver(Generic[Reply]):
    _native: Any
    _entrance: Entrance
    _update: Callable[..., Reply]
    """Converts what the core answers."""

    def push(
        self, joints: ArrayLike | None, seconds: float, confidence: ArrayLike | None = None
    ) -> Reply:
        """Takes a skeleton of shape (joints, 3) or (joints, 2), or None if nobody is there.

        A time that repeats is ignored. One that goes back raises `InputError` and changes nothing.
        """
        if joints is None:
            return self._update(*self._native.push(None, seconds, None))
        skeleton, trust = self._entrance.admit(joints, seconds, confidence)
        return self._update(*self._native.push(skeleton, seconds, trust))

    def finish(self) -> Reply:
        """Ends what is under way. All is then as new, and the clock may start anywhere."""
        self._entrance.restart()
        return self._update(*self._native.finish())

    def _expecting_seconds(self) -> Self:
        """For times that cannot be milliseconds, such as a video's, however far apart they are."""
        self._native.expect_seconds()
        return self
