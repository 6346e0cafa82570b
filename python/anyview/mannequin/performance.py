"""A finished animation, and the ways to get one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

import numpy as np

from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.layouts import Layout, get_layout
from anyview.mannequin.actions import GESTURE_REPERTOIRE, REPERTOIRE
from anyview.mannequin.body import SIDES, Points, body_points, camera_rotation
from anyview.mannequin.motion import act, fidget, joint_angles
from anyview.mannequin.person import Person, draw_person
from anyview.mannequin.render import Image, render
from anyview.recognition.labels import BACKGROUND
from anyview.video import VideoWriter

ACTIONS = tuple(REPERTOIRE)
GESTURES = tuple(GESTURE_REPERTOIRE)
"""Only skeletons with fingers show these. Their videos are close-ups, with fingers."""
_ALL = REPERTOIRE | GESTURE_REPERTOIRE

# Joints of the built-in layouts that the mannequin knows under another name.
_SYNONYMS = {"torso": "spine", "left_foot_index": "left_toe", "right_foot_index": "right_toe"}
# Degrees. From higher up, gravity lies nearer the line of sight than the y axis.
_STEEPEST_UPRIGHT_VIEW = 45


class Range(NamedTuple):
    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Performance:
    """One take, which any number of cameras can look at.

    A camera's ``heading`` is in degrees around the mannequin, 0 in front and 90 at its left.
    Its ``elevation`` runs from 0 (level) to 90 (overhead).
    """

    name: str
    points: Points
    person: Person
    fps: float
    ranges: tuple[Range, ...]
    hand: str = "right"

    def clip(
        self,
        layout: str | Layout = "kinect20",
        *,
        heading: float = 0,
        elevation: float = 0,
        noise: float = 0,
    ) -> Clip:
        """The true skeletons in the camera's axes, plus Gaussian ``noise`` in metres.

        "hand21" is the leading hand.
        """
        layout = get_layout(layout)
        prefix = f"{self.hand}_hand_" if layout == "hand21" else ""
        names = [prefix + _SYNONYMS.get(name, name) for name in layout.names]
        if unknown := [name for name in names if name not in self.points]:
            raise InputError(f"The mannequin has no joint named {', '.join(unknown)}.")
        joints = np.stack([self.points[name] for name in names], axis=1)
        joints = joints @ camera_rotation(heading, elevation).T
        if noise:
            # Seeded by the joints, so that each take and camera has its own repeatable noise.
            joints += np.random.default_rng(joints[0, -1].view(np.uint64)).normal(
                0, noise, joints.shape
            )
        up = "y" if abs(elevation) <= _STEEPEST_UPRIGHT_VIEW else None
        return Clip(joints, layout, fps=self.fps, up=up, name=self.name)

    def frames(
        self, *, heading: float = 0, elevation: float = 0, size: tuple[int, int] = (320, 320)
    ) -> Iterator[Image]:
        """RGB images of ``size`` (width, height). Gestures show the upper body, with fingers."""
        fingers = any(it.label in GESTURES for it in self.ranges)
        return render([(self.points, self.person)], heading, elevation, size, fingers)

    def write_video(
        self,
        path: str | PathLike[str],
        *,
        heading: float = 0,
        elevation: float = 0,
        size: tuple[int, int] = (320, 320),
    ) -> None:
        with VideoWriter(path, self.fps) as writer:
            for image in self.frames(heading=heading, elevation=elevation, size=size):
                writer.write(image)


def perform(
    actions: str | Sequence[str],
    seed: int = 0,
    *,
    person: int | None = None,
    hand: str = "right",
    pace: float = 1,
    pause: float = 0,
    fps: float = 15,
) -> Performance:
    """Animate one action, or several in a row.

    ``actions`` come from ``ACTIONS`` and ``GESTURES``, or are ``"background"`` for idle fidgeting.
    ``seed`` picks the take and, unless ``person`` is given, the performer. ``pace=2`` is twice as
    fast. The mannequin idles for about ``pause`` seconds before, between and after the actions;
    ``Performance.ranges`` says when each action happens.
    """
    actions = [actions] if isinstance(actions, str) else list(actions)
    if not actions or not set(actions) <= {*_ALL, BACKGROUND}:
        raise InputError(f"The mannequin can perform {', '.join(_ALL)}; got {actions}.")
    if hand not in SIDES:
        raise InputError(f"hand must be 'left' or 'right', not {hand!r}.")
    performer = draw_person(seed if person is None else person)
    rng = np.random.default_rng([1, seed, *"".join(actions).encode()])

    def frame_count(seconds: float) -> int:
        return max(round(seconds * rng.uniform(0.9, 1.1) * fps), 2)

    def rest() -> list[np.ndarray]:
        return [fidget(frame_count(pause), fps, rng)] if pause else []

    pieces, ranges = rest(), []
    first = sum(map(len, pieces))
    for label in actions:
        if label == BACKGROUND:
            piece = fidget(frame_count(2 / pace), fps, rng)
        else:
            action = _ALL[label]
            piece = act(action, performer, frame_count(action.seconds / pace / performer.pace), rng)
            ranges.append(Range(first / fps, (first + len(piece) - 1) / fps, label))
        added = [piece, *rest()]
        pieces += added
        first += sum(map(len, added))

    angles = joint_angles(np.concatenate(pieces), performer, fps, rng)
    name = f"{actions[0] if len(actions) == 1 else 'recording'} {seed}"
    return Performance(
        name, body_points(angles, performer, hand), performer, fps, tuple(ranges), hand
    )


def labelled_clips(
    per_action: int = 4,
    actions: Sequence[str] = ACTIONS,
    *,
    layout: str | Layout = "kinect20",
    seed: int = 0,
    heading: float = 0,
    noise: float = 0.005,
) -> tuple[list[Clip], list[str]]:
    """Clips and their labels: each action by the people ``seed`` to ``seed + per_action - 1``."""
    takes = [(action, seed + person) for action in actions for person in range(per_action)]
    clips = [perform(*take).clip(layout, heading=heading, noise=noise) for take in takes]
    return clips, [action for action, _ in takes]
