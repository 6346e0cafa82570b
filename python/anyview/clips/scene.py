"""Several people's skeletons over time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from anyview._support.arrays import Doubles, Floats
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.animation import animated
from anyview.clips.clip import Clip
from anyview.clips.depth import in_space
from anyview.clips.visits import meetings, spread, with_common_clock
from anyview.layouts import Layout

# As a share of the body's reach. A network's hips are not exactly at its origin.
_CENTRED = 0.05
_TRUSTED = 0.5


class Scene:
    """People on one clock and in one space. It goes where a `Clip` goes.

    Args:
        people: Two or more clips, in any order. Each is converted to the first one's layout, and
            is missing at the times that only the others have.
        name: What messages call the scene.

    >>> joints = np.random.default_rng(0).normal(size=(30, 20, 3))
    >>> scene = Scene([Clip(joints, "kinect20", 15), Clip(joints[:20] + 2, "kinect20", 15)])
    >>> len(scene), len(scene.people[1])
    (30, 30)
    """

    __slots__ = ("_gaps", "_people", "_times", "name")

    def __init__(self, people: Iterable[Clip], *, name: str | None = None) -> None:
        clips = list(people) if isinstance(people, Iterable) else []
        if len(clips) < 2 or not all(isinstance(clip, Clip) for clip in clips):
            raise InputError(f"{name or 'scene'}: a scene is made of a list of two or more Clips")
        self.name = name or clips[0].name
        self._gaps: list[Scene] = []  # Those of the excerpt that it was cut by.
        if len({(clip.joints.shape[2], clip.up) for clip in clips}) > 1:
            raise InputError(
                f"{self.name or 'scene'}: its people must be in one space, so all in 2D or all in "
                "3D, and with the same up"
            )
        alike = [clip.to_layout(clips[0].layout) for clip in clips]
        self._people, self._times = with_common_clock(alike)
        if all(map(_is_centred, clips)):
            raise InputError(
                f"{self.name or 'scene'}: its people are all centred on their hips, and so have no "
                "places in one space; for a video, use anyview.pose.estimate_scene"
            )

    @property
    def people(self) -> tuple[Clip, ...]:
        # Not before it is asked for: of people who come and go, this is mostly absence.
        self._people = tuple(spread(clip, self._times) for clip in self._people)
        return self._people

    @property
    def times(self) -> Doubles:
        return self._times

    @property
    def layout(self) -> Layout:
        return self._people[0].layout

    @property
    def up(self) -> str | None:
        return self._people[0].up

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return float(self._times[-1] - self._times[0])

    @property
    def pose_source(self) -> dict[str, Any] | None:
        return self._people[0].pose_source

    def between(self, start: float, end: float) -> Scene:
        """As `Clip.between`."""
        return self._with(clip.between(start, end) for clip in self.people)

    def to_layout(self, layout: Layout | str) -> Scene:
        """As `Clip.to_layout`."""
        if layout == self.layout:
            return self
        scene = self._with((clip.to_layout(layout) for clip in self._people), self._times)
        scene._gaps = [gap.to_layout(layout) for gap in self._gaps]
        return scene

    def __len__(self) -> int:
        return len(self._times)

    def __getitem__(self, frames: slice) -> Scene:
        if not isinstance(frames, slice):
            raise TypeError("take part of a scene with a slice; one person is scene.people[k]")
        return self._with(clip[frames] for clip in self.people)

    __array__: Any = Clip.__array__

    def __repr__(self) -> str:
        name = f"{self.name!r}, " if self.name else ""
        size = f"{len(self._people)} people, {len(self)} frames, {self.duration:.2f} s"
        return f"Scene({name}{size}, {self.layout})"

    def _repr_html_(self) -> str:
        return animated(self.people, repr(self))

    def _with(self, people: Iterable[Clip], times: Doubles | None = None) -> Scene:
        scene = Scene.__new__(Scene)
        scene._people, scene.name, scene._gaps = tuple(people), self.name, []
        scene._times = scene._people[0].times if times is None else times
        return scene


Skeletons: TypeAlias = Clip | Scene


def everybody_in(skeletons: Skeletons) -> tuple[Clip, ...]:
    return skeletons.people if isinstance(skeletons, Scene) else (skeletons,)


def own_clips(skeletons: Skeletons) -> tuple[Clip, ...]:
    """As `everybody_in`, but they need not have the frames in which they are absent."""
    return skeletons._people if isinstance(skeletons, Scene) else (skeletons,)


def torsos_apart(first: Clip, second: Clip) -> Floats:
    """The distance between two people of a scene, in each frame that shows both."""
    apart = first.layout._body.torsos_apart(in_space(first.joints), in_space(second.joints))
    return apart[np.isfinite(apart)]


def main_pair(scene: Scene, with_first: bool = False) -> Scene:
    """The two who are near each other and move most. They stand for a scene of more."""
    people = scene._people
    if len(people) == 2:
        return scene
    moves = list(map(movement_of, people))
    claims = defaultdict[tuple[int, int], float](float)
    claims[0, 1] = 0
    for one, other, clips in meetings(people, scene.times):
        if one == 0 or not with_first:
            nearness = float(np.exp(-torsos_apart(*clips)).sum())
            claims[one, other] += nearness * moves[one] * moves[other]
    return scene._with((people[at] for at in max(claims, key=claims.__getitem__)), scene.times)


def movement_of(clip: Clip) -> float:
    """How far the joints stray from their usual places about the hips."""
    try:
        # A doubtful joint is a guess, and wanders.
        joints = clip.layout._body.clean(clip._native, _TRUSTED)[0]
    except NoPersonError:
        return 0
    return float((joints - joints[:, :1]).var(axis=0).sum())


def each_pair(people: Sequence[Clip]) -> Iterator[tuple[int, int, tuple[Clip, ...]]]:
    """The `meetings` of people in one space, whatever their clocks."""
    return meetings(*with_common_clock(people)) if people else iter(())


def _is_centred(clip: Clip) -> bool:
    bodies = np.abs(clip.layout._body.select(in_space(clip.joints)))
    return bool(np.fmax.reduce(bodies[:, 0], None) < _CENTRED * np.fmax.reduce(bodies, None))
