"""From video frames to labels: a tracker, and one skeleton stream per person."""

import math
from collections.abc import Callable
from itertools import starmap
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from anyview.layouts import Layout
from anyview.pose import LiveTracker, Person
from anyview.recognition.answers import Update
from anyview.recognition.interactions import Interactions
from anyview.recognition.skeleton_stream import Stream
from anyview.video import Frame

FORGET_AFTER_SECONDS = 2.0


class Presence(NamedTuple):
    """Somebody has come into view, or has stayed out of it. ``seen`` is their latest sight."""

    kind: Literal["appeared", "lost"]
    seen: float
    time: float


class _Fields(NamedTuple):
    person: int
    update: Update
    pose: Person | None


class PersonUpdate(_Fields):
    """What one person is doing. ``pose`` is None while they are out of sight.

    It unpacks as ``person, update, pose``. ``presence`` is set on a person's first update, and on
    the one that gives them up. An update with a ``partner`` is about what the two do together, and
    has no pose.
    """

    presence: Presence | None = None
    partner: int | None = None


def _with_partner(update: PersonUpdate, partner: int | None) -> PersonUpdate:
    update.partner = partner
    return update


def _of_pair(pair: tuple[int, int], update: Update) -> PersonUpdate:
    return _with_partner(PersonUpdate(pair[0], update, None), pair[1])


class _NoActions:
    """Stands in for a person's stream where every action is between two."""

    def push(self, joints: object = None, *_: object) -> Update:
        return Update(None, 0.0, "nobody" if joints is None else "unknown", (), None)

    finish = push


class VideoStream:
    """Recognises the actions of everybody in a video as its frames arrive, in constant memory.

    It uses the pose estimator that the model was trained with. Each person who moves costs one run
    of the pose network per frame, at the model's frame rate at most. A stream serves one thread;
    any number of streams share one model and one copy of the networks.
    """

    def __init__(
        self,
        tracker: LiveTracker,
        new_stream: Callable[[Layout], Stream] | None,
        interactions: Interactions | None = None,
    ) -> None:
        """Without `new_stream`, nobody does anything alone."""
        self._tracker = tracker
        self.layout, self.device = tracker.layout, tracker.device
        self._new_stream: Callable[[Layout], Stream | _NoActions] = new_stream or (
            lambda _: _NoActions()
        )
        self._interactions = interactions
        self._streams: dict[int, Stream | _NoActions] = {}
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
            return self._without_news()
        people = self._tracker.push(image, seconds)
        self._seconds = seconds
        if self._tracker.seconds != seconds:  # The frame is past the model's rate.
            return self._without_news()
        seen = {person.identity: person for person in people}
        updates = [self._see(person, seconds) for person in people]
        updates += [self._miss(each, seconds) for each in sorted(self._streams.keys() - seen)]
        if self._interactions:
            frame = image if isinstance(image, Frame) else Frame.from_rgb(image)
            pairs = self._interactions.push(people, (frame.width, frame.height), seconds)
            updates += starmap(_of_pair, pairs)
        self._latest = updates
        return list(updates)

    def finish(self) -> list[PersonUpdate]:
        """Ends what is under way. The stream is then as new, and its clock may start anywhere."""
        self._tracker.reset()
        self._seconds, self._latest = math.nan, []
        pairs = self._interactions.finish() if self._interactions else []
        return [*map(self._forget, sorted(self._streams)), *starmap(_of_pair, pairs)]

    def _without_news(self) -> list[PersonUpdate]:
        return [
            _with_partner(
                PersonUpdate(it.person, it.update._replace(events=()), it.pose), it.partner
            )
            for it in self._latest
            if it.person in self._streams
        ]

    def _see(self, person: Person, seconds: float) -> PersonUpdate:
        identity, presence = person.identity, None
        if identity not in self._streams:
            self._streams[identity] = self._new_stream(self.layout)
            presence = Presence("appeared", seconds, seconds)
        self._last_seen[identity] = seconds
        update = self._streams[identity].push(person.joints, seconds, person.confidence)
        result = PersonUpdate(identity, update, person)
        result.presence = presence
        return result

    def _miss(self, identity: int, seconds: float) -> PersonUpdate:
        seen = self._last_seen[identity]
        if seconds - seen <= FORGET_AFTER_SECONDS:
            return PersonUpdate(identity, self._streams[identity].push(None, seconds), None)
        result = self._forget(identity)
        result.presence = Presence("lost", seen, seconds)
        return result

    def _forget(self, identity: int) -> PersonUpdate:
        del self._last_seen[identity]
        return PersonUpdate(identity, self._streams.pop(identity).finish(), None)
