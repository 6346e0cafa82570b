"""What each part of the body and each moment adds to a label's log-odds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from anyview import _core
from anyview._support.arrays import Doubles, Floats
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.layouts.limbs import limbs_of

MOMENTS = 6
_NOTABLE = 0.5
# A limb's twin may lead or follow it, as in walking. These are shares of the clip.
_DELAYS = (0, 0.25, -0.25)
# A limb that goes wrong still helps a little, so its fault counts if it is half as large as that.
_FAULT = 2
# How far from its middle a moment is left out, as a share of its length.
_REACH = 0.6


class Moment(NamedTuple):
    start: float
    end: float
    evidence: float


def side_of(evidence: float) -> str:
    """Empty if it is not worth a word."""
    return "for" if evidence > _NOTABLE else "against" if evidence < -_NOTABLE else ""


class Hearing:
    """One person, or two for the actions between them, before the head that judges them.

    `whose` begins the names of each one's parts. Labels count among all the model's.
    """

    def __init__(self, model: _core.Model, people: Sequence[Clip], whose: Sequence[str]) -> None:
        self.people, self.whose, self.layout = people, whose, people[0].layout
        self.core = _core.Examination(model, tuple(clip._native for clip in people))
        self.times: Doubles = self.core.times
        self._points: Floats = self.core.points
        self._count = len(people) * len(self.layout.body_names)
        self.bodies = self._points[:, -self._count :].reshape(len(self.times), len(people), -1, 3)
        """Frames x people x body joints x 3, as the model has cleaned them."""
        self.opinions = self._opinions(self._points)
        self.hidden = set(self.core.hidden_joints)
        self.limbs = {
            name: joints
            for name, joints in limbs_of(self.layout).items()
            if {*joints} - self.hidden
        }
        """The parts that the head looks at."""

    def of_parts(self, label: int) -> dict[str, float]:
        """What the label loses while a part rests, or minus what it gains by any stand-in."""
        parents, paths = self.layout._body.parents, _paths(self.layout)
        rest = np.reshape(self.core.floats("rest_bones"), (-1, 3)).astype(np.float32)
        evidence = {}
        for person, whose in enumerate(self.whose):
            body = self.bodies[:, person]
            bones = body - body[:, parents]
            bones[:, 0] = body[:, 0]
            for name, joints in self.limbs.items():
                if not bones[:, joints].any():
                    continue  # It is absent.
                losses = []
                for stand_in in _stand_ins(joints, bones, rest, self.layout):
                    points = self._points.copy()
                    own = points[:, -self._count :].reshape(self.bodies.shape)[:, person]
                    own += paths[:, joints] @ (stand_in - bones[:, joints])
                    losses.append(self._loss(points, label))
                fault = min(losses)
                evidence[whose + name] = fault if -_FAULT * fault > losses[0] else losses[0]
        return dict(sorted(evidence.items(), key=lambda it: -it[1]))

    def of_moments(self, label: int) -> list[Moment]:
        """What the label loses if the body spends a moment in its first pose."""
        moments = []
        for start, end in pairwise(self.times[self.edges(MOMENTS)].tolist()):
            # It goes there and back smoothly, since a leap would be a movement of its own.
            away = (self.times - (start + end) / 2) / (_REACH * (end - start))
            shares = np.exp(-0.5 * away**4).astype(np.float32)[:, None, None]
            points = self._points + shares * (self._points[0] - self._points)
            moments.append(Moment(start, end, self._loss(points, label)))
        return moments

    def durations(self, label: int) -> list[float]:
        """The seconds that the label's short and long training clips last."""
        first = 2 * (label - self.core.first_label)
        return self.core.floats("class_durations")[first : first + 2]

    def edges(self, parts: int) -> list[int]:
        """The frames that cut the clip into so many equal stretches, or fewer of two steps each."""
        times, parts = self.times, min(parts, len(self.times) // 2)
        frames = np.interp(np.linspace(times[0], times[-1], parts + 1), times, range(len(times)))
        return sorted({round(frame) for frame in frames})

    def _opinions(self, points: Floats) -> dict[int, _core.Opinion]:
        return dict(enumerate(self.core.opinions(points), self.core.first_label))

    def _loss(self, points: Floats, label: int) -> float:
        return self.opinions[label].log_odds - self._opinions(points)[label].log_odds


@lru_cache(maxsize=32)
def _paths(layout: Layout) -> Floats:
    """Joints x bones: whether the bone lies on the way from the origin to the joint."""
    paths = np.eye(len(layout.body_names), dtype=np.float32)
    for joint, parent in enumerate(layout._body.parents[1:], 1):
        paths[joint] += paths[parent]
    return paths


def _stand_ins(joints: list[int], bones: Floats, rest: Floats, layout: Layout) -> Iterator[Floats]:
    """Guesses at the bones of a part that is left out: at rest, then doing as its twin does."""
    carriers = _carriers(joints[0], layout._body.parents)
    if 0 in joints or set(carriers) <= set(
        joints
    ):  # It carries the rest of the body, and only stays still.
        yield bones[0, joints]
        return
    lengths = np.linalg.norm(bones[:, joints], axis=2, keepdims=True)
    yield lengths * (_unit(rest[joints]) @ _rotations(rest[carriers], bones[:, carriers]))

    twins = [layout._body.mirror[joint] for joint in joints]
    if twins != joints:
        sides = np.array([1, -1, 1, -1], np.float32) @ _paths(layout)[list(layout._body.corners)]
        left = _unit(sides @ bones)[:, None]
        mirrored = bones[:, twins] - 2 * (bones[:, twins] @ left.mT) * left
        yield from (np.roll(mirrored, int(delay * len(bones)), axis=0) for delay in _DELAYS)


def _carriers(joint: int, parents: list[int]) -> list[int]:
    """The bones of the nearest fork inwards of a joint, such as the chest or the palm."""
    fork = parents[joint]
    while fork and parents.count(fork) < 3:
        fork = parents[fork]
    return [at for at in range(1, len(parents)) if fork in (at, parents[at])]


def _rotations(rest: Floats, bones: Floats) -> Floats:
    """For each frame, the rotation that takes the resting bones nearest to its own."""
    left, _, right = np.linalg.svd(rest.T @ bones)
    left[:, :, 2] *= np.linalg.det(left @ right)[:, None]
    return np.asarray(left @ right, np.float32)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-30))
