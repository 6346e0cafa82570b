"""Two mannequins who do something together, and others who stand by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike

import numpy as np

from anyview._support.errors import InputError
from anyview.clips.scene import Scene
from anyview.layouts import Layout
from anyview.mannequin.actions import CHANNELS, PAIR_REPERTOIRE
from anyview.mannequin.body import body_points, rotation
from anyview.mannequin.motion import Array, act, fidget, joint_angles
from anyview.mannequin.performance import Performance, Range
from anyview.mannequin.person import draw_person
from anyview.mannequin.render import Image, render
from anyview.recognition.labels import BACKGROUND
from anyview.video import VideoWriter

INTERACTIONS = tuple(PAIR_REPERTOIRE)

_APART, _BYSTANDERS_APART = (1.0, 1.15), 1.2  # Metres
_STAGGER = 0.015  # Metres that somebody gives way for each degree that they lean back.
_SIZE = (480, 320)


@dataclass(frozen=True)
class Gathering:
    """Mannequins in a row, of whom the first two face each other. Heading 0 sees the whole row."""

    people: tuple[Performance, ...]

    @property
    def ranges(self) -> tuple[Range, ...]:
        return self.people[0].ranges

    def scene(
        self,
        layout: str | Layout = "kinect20",
        *,
        heading: float = 0,
        elevation: float = 0,
        noise: float = 0,
    ) -> Scene:
        """As `Performance.clip`."""
        return Scene(
            it.clip(layout, heading=heading, elevation=elevation, noise=noise) for it in self.people
        )

    def frames(
        self, *, heading: float = 0, elevation: float = 0, size: tuple[int, int] = _SIZE
    ) -> Iterator[Image]:
        return render([(it.points, it.person) for it in self.people], heading, elevation, size)

    def write_video(
        self,
        path: str | PathLike[str],
        *,
        heading: float = 0,
        elevation: float = 0,
        size: tuple[int, int] = _SIZE,
    ) -> None:
        with VideoWriter(path, self.people[0].fps) as writer:
            for image in self.frames(heading=heading, elevation=elevation, size=size):
                writer.write(image)


def interact(
    actions: str | Sequence[str],
    seed: int = 0,
    *,
    pause: float = 0,
    bystanders: int = 0,
    fps: float = 15,
) -> Gathering:
    """As `perform`, with actions from ``INTERACTIONS``. ``bystanders`` fidget on either side."""
    actions = [actions] if isinstance(actions, str) else list(actions)
    if not actions or not set(actions) <= {*INTERACTIONS, BACKGROUND}:
        raise InputError(f"Two mannequins can perform {', '.join(INTERACTIONS)}; got {actions}.")
    rng = np.random.default_rng([2, seed, *"".join(actions).encode()])
    cast = [draw_person(1000 + 16 * seed + place) for place in range(2 + bystanders)]

    pieces: list[list[Array]] = []
    ranges, first = [], 0
    script = [step for label in actions for step in (label, None)]
    for label in [None, *script] if pause else script[::2]:
        roles = PAIR_REPERTOIRE.get(label or "", ())
        seconds = roles[0].seconds / cast[0].pace if roles else 2 if label else pause
        frames = max(round(seconds * rng.uniform(0.9, 1.1) * fps), 2)
        timing = int(rng.integers(2**31))  # Shared, so that the two keep step.
        piece = [
            act(role, person, frames, np.random.default_rng(timing))
            for role, person in zip(roles, cast, strict=False)
        ]
        pieces.append(piece + [fidget(frames, fps, rng) for _ in cast[len(piece) :]])
        if label and roles:
            ranges.append(Range(first / fps, (first + frames - 1) / fps, label))
        first += frames

    name, half = (
        f"{actions[0] if len(actions) == 1 else 'recording'} {seed}",
        rng.uniform(*_APART) / 2,
    )
    people = []
    for place, (person, own) in enumerate(zip(cast, zip(*pieces, strict=True), strict=True)):
        departures, side = np.concatenate(own), 1 if place % 2 else -1
        points = body_points(joint_angles(departures, person, fps, rng), person, "right")
        turn = rotation(1, rng.uniform(-8, 8) + (-90 * side if place < 2 else rng.uniform(-40, 40)))
        back = departures[:, CHANNELS.index("bend"), None].clip(max=0) * _STAGGER * (place < 2)
        spot = side * (half + place // 2 * _BYSTANDERS_APART - back) * np.array([1, 0, 0])
        moved = {joint: path @ turn.T + spot for joint, path in points.items()}
        people.append(Performance(name, moved, person, fps, ()))
    return Gathering((replace(people[0], ranges=tuple(ranges)), *people[1:]))
