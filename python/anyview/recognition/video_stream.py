"""From video frames to labels: a tracker, and one skeleton stream per person."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from numpy.typing import ArrayLike

from anyview import _core
from anyview.pose import LiveTracker, Person
from anyview.pose.live_tracker import timed_frame
from anyview.pose.scenes import checked_field_of_view
from anyview.pose.settings import PoseSettings
from anyview.recognition.answers import Update
from anyview.recognition.skeleton_stream import as_update
from anyview.video import Frame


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


class VideoStream:
    """Recognises the actions of everybody in a video as its frames arrive, in constant memory.

    It uses the pose estimator that the model was trained with. Each person who moves costs one run
    of the pose network per frame, at the model's frame rate at most. A stream serves one thread;
    any number of streams share one model and one copy of the networks.
    """

    def __init__(
        self,
        model: _core.Model,
        labels: Sequence[Any],
        pose: PoseSettings,
        max_people: int,
        n_jobs: int | None,
    ) -> None:
        tracker = LiveTracker(
            pose.device, pose.estimator, max_people, n_jobs, max_fps=pose.max_fps, hands=pose.hands
        )
        self.layout, self.device, self._labels = tracker.layout, tracker.device, labels
        degrees = checked_field_of_view(pose.field_of_view)
        self._native = _core.VideoStream(model, tracker._native, degrees)

    def push(self, image: Frame | ArrayLike, seconds: float) -> list[PersonUpdate]:
        """Takes a uint8 RGB array (height, width, 3). An empty list means that nobody is there.

        Frames may be dropped or unevenly spaced. A time that repeats is ignored; one that goes
        back raises ``InputError`` and changes nothing. People who go out of sight stay in the
        list for two more seconds, by when their action has ended.
        """
        return [self._update(*each) for each in self._native.push(timed_frame(image, seconds))]

    def finish(self) -> list[PersonUpdate]:
        """Ends what is under way. The stream is then as new, and its clock may start anywhere."""
        return [self._update(*each) for each in self._native.finish()]

    def _update(
        self, person: int, reply: Any, pose: Any, presence: Any, partner: int | None
    ) -> PersonUpdate:
        update = PersonUpdate(person, as_update(self._labels, *reply), pose and Person(*pose))
        if presence:
            update.presence = Presence("lost" if presence[0] else "appeared", *presence[1:])
        update.partner = partner
        return update
