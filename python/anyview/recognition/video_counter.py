"""From video frames to counts: a tracker, and one counter per person."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from anyview.pose import LiveTracker, Person
from anyview.recognition.counting import Counter, Tally
from anyview.video import Frame

# As long as the longest rest within a set, for which somebody may leave the picture.
_FORGET_AFTER_SECONDS = 90


class PersonTally(NamedTuple):
    """What one person has repeated. `pose` is None while they are out of sight."""

    person: int
    tally: Tally
    pose: Person | None


class VideoCounter:
    """Counts what everybody in a video repeats as its frames arrive, in constant memory.

    With `hands`, what the fingers repeat counts too.
    """

    def __init__(
        self,
        *,
        max_people: int = 4,
        device: str = "auto",
        n_jobs: int | None = None,
        hands: bool = False,
    ) -> None:
        self._tracker = LiveTracker(device, None, max_people, n_jobs, hands=hands)
        self.layout, self.device = self._tracker.layout, self._tracker.device
        self._counters: dict[int, Counter] = {}
        self._last_seen: dict[int, float] = {}
        self._pushed: float | None = None
        self._people: dict[int, Person] = {}

    @property
    def seconds(self) -> float:
        """The time of the poses that the last push gave."""
        return self._tracker.seconds

    def push(self, image: Frame | ArrayLike, seconds: float) -> list[PersonTally]:
        """Takes a uint8 RGB array (height, width, 3), and times as `Counter.push` does."""
        if seconds != self._pushed:
            self._people = {it.identity: it for it in self._tracker.push(image, seconds)}
            self._pushed = seconds
        for identity in self._people.keys() - self._counters:
            counter = Counter(self.layout, up="y", person=identity)
            self._counters[identity] = counter._expecting_seconds()
        # A frame past the tracker's rate has the time of the one before, which a counter ignores.
        return [self._update(it, self.seconds) for it in sorted(self._counters)]

    def finish(self) -> list[PersonTally]:
        """Ends the sets under way. The counter is then as new, and its clock may start anywhere."""
        self._tracker.reset()
        self._pushed = None
        return list(map(self._forget, sorted(self._counters)))

    def _update(self, identity: int, seconds: float) -> PersonTally:
        counter = self._counters[identity]
        if pose := self._people.get(identity):
            self._last_seen[identity] = seconds
            return PersonTally(identity, counter.push(pose.joints, seconds, pose.confidence), pose)
        if seconds - self._last_seen[identity] > _FORGET_AFTER_SECONDS:
            return self._forget(identity)
        return PersonTally(identity, counter.push(None, seconds), None)

    def _forget(self, identity: int) -> PersonTally:
        del self._last_seen[identity]
        return PersonTally(identity, self._counters.pop(identity).finish(), None)
