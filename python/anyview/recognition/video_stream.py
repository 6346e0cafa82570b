"""From video frames to labels: a tracker, and one skeleton stream per person."""

import math
from collections.abc import Callable
from typing import NamedTuple

from numpy.typing import ArrayLike

from anyview.layouts import Layout
from anyview.pose import LiveTracker, Person
from anyview.recognition.answers import Update
from anyview.recognition.skeleton_stream import Stream
from anyview.video import Frame

FORGET_AFTER_SECONDS = 2.0


class PersonUpdate(NamedTuple):
    """What one person is doing. ``pose`` is None while they are out of sight."""

    person: int
    update: Update
    pose: Person | None


class VideoStream:
    """Recognises the actions of everybody in a video as its frames arrive, in constant memory.

    It uses the pose estimator that the model was trained with. Each person in view costs one run
    of the pose network per frame; past ``max_people``, the most prominent are followed. A stream
    serves one thread, and one model serves any number of streams.
    """

    def __init__(self, tracker: LiveTracker, new_stream: Callable[[Layout], Stream]) -> None:
        self._tracker = tracker
        self.layout, self.device = tracker.layout, tracker.device
        self._new_stream = new_stream
        self._streams: dict[int, Stream] = {}
        self._last_seen: dict[int, float] = {}
        self._seconds = math.nan
        self._latest: list[PersonUpdate] = []

    def push(self, image: Frame | ArrayLike, seconds: float) -> list[PersonUpdate]:
        """Takes a uint8 RGB array (height, width, 3). An empty list means that nobody is there.

        Frames may be dropped or unevenly spaced. A time that repeats is ignored; one that goes
        back raises ``InputError`` and changes nothing. People who go out of sight stay in the
        list for two more seconds, by when their action has ended.
        """
        if seconds == self._seconds:
            return [it._replace(update=it.update._replace(events=())) for it in self._latest]
        seen = {person.identity: person for person in self._tracker.push(image, seconds)}
        updates = []
        for identity, person in seen.items():
            if identity not in self._streams:
                self._streams[identity] = self._new_stream(self.layout)
            self._last_seen[identity] = seconds
            update = self._streams[identity].push(person.joints, seconds, person.confidence)
            updates.append(PersonUpdate(identity, update, person))
        for identity in sorted(self._streams.keys() - seen.keys()):
            if seconds - self._last_seen[identity] > FORGET_AFTER_SECONDS:
                updates.append(self._forget(identity))
            else:
                update = self._streams[identity].push(None, seconds)
                updates.append(PersonUpdate(identity, update, None))
        self._seconds, self._latest = seconds, updates
        return list(updates)

    def finish(self) -> list[PersonUpdate]:
        """Ends the actions that are still going on. Call it when the video is over."""
        return [self._forget(identity) for identity in sorted(self._streams)]

    def _forget(self, identity: int) -> PersonUpdate:
        del self._last_seen[identity]
        return PersonUpdate(identity, self._streams.pop(identity).finish(), None)
