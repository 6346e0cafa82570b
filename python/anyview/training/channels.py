"""Turns a rig into a table of channels, which the core evaluates."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import combinations, product
from operator import add
from typing import NamedTuple

import numpy as np

from anyview._core import STEPS, Term
from anyview._support.arrays import Doubles, Indices
from anyview.layouts import Layout
from anyview.layouts.rig import Rig, rig_of
from anyview.training.state import State

_TINY, _LEAST = 1e-3, 1e-30
_CONTACTS = (0, 1, 2, 4, 10, 5, 8, 14, 11)


class Channels(NamedTuple):
    entries: State
    families: Indices
    """The channels of a family share a unit of measure."""
    odds: Doubles
    """How likely a unit is to read each channel. Hands and small families count for more."""
    names: list[str]
    """Each channel's family."""


class _Channel(NamedTuple):
    family: str
    term: Term
    first: int
    second: int


def _total(terms: Iterable[Term]) -> Term:
    return reduce(add, terms)


class _Figure:
    """One person's landmarks, plainly or in a mirror."""

    def __init__(self, rig: Rig, given: list[Term], mirrored: bool) -> None:
        self.rig, self.side, self.root = rig, -1 if mirrored else 1, given[0]
        places = [it - given[0] for it in given]
        bones = (places[at] - places[parent] for at, parent in enumerate(rig.parents))
        size = _total(it.length() for it in bones).mean()
        self.scale = size * 8 / (size * size + _LEAST)
        a, b, c, d = (places[at] for at in rig.corners)
        self.left = (c - d) + (a - b)
        self.rise = places[1] - _total(places[at] for at in rig.feet)
        self.places = [places[at] for at in rig.twins] if mirrored else places


def _own(figure: _Figure) -> Iterator[_Channel]:
    rig, scale, count = figure.rig, figure.scale, len(figure.places)
    y = (figure.rise * scale).mean().direction(_LEAST)
    x = (figure.left * scale).total(np.linspace(1.5, 0.5, STEPS)).beside(y).direction(_LEAST)
    axes = Term.stacked([x * figure.side, y, x.cross(y)])
    places = [it * scale for it in figure.places]
    bones = [(it - places[at]).direction(_TINY) for it, at in zip(places, rig.parents, strict=True)]
    torso = {0, 1, *rig.corners}
    near = [
        (a, b) for a, b in combinations(range(count), 2) if rig.parents[b] != a and {a, b} - torso
    ]

    def each(family: str, terms: list[Term], first: int = 1) -> Iterator[_Channel]:
        return (_Channel(family, terms[at], at, at) for at in range(first, count))

    def level(vector: Term) -> Term:
        return (vector[0] * vector[0] + vector[2] * vector[2]).root()

    yield from each("bone directions", [it.dot(axes) for it in bones])
    for a, b in combinations([1, *(at for at in range(count) if at not in torso)], 2):
        yield _Channel("angles", bones[a].dot(bones[b]), a, b)
    yield from (_Channel("distances", places[a].distance(places[b]), a, b) for a, b in near)
    for a, b in near:
        yield _Channel("changes of distance", places[a].distance(places[b]).change(), a, b)
    velocities = [it.dot(axes).change() for it in places]
    left = (figure.left * scale * figure.side).dot(axes)
    turn, zero, one = left / (level(left) + _TINY), x.constant(0), x.constant(1)
    facing = Term.stacked([turn[0], zero, turn[2], zero, one, zero, turn[2] * -1, zero, turn[0]])
    yield from each("velocities as the body faces", [it.dot(facing) for it in velocities])
    squares = _total(it.dot(it) for it in velocities[1:]) * (1 / 3 / (count - 1))
    for name, speed in (("clip's", squares.mean().root()), ("step's", squares.root())):
        gain = one / (speed + 0.09)
        yield from each(f"velocities relative to the {name}", [it * gain for it in velocities])
    travel = ((figure.root - figure.root.total(np.eye(STEPS)[0])) * scale).dot(axes)
    centred = travel - travel.mean()
    yield from each("velocities with travel", [it + travel.change() for it in velocities], 0)
    yield from each("heights", [it.dot(axes)[1] + centred[1] for it in places], 0)
    for vector in (travel.change(), centred * 0.5, travel * 0.3):
        yield from (_Channel("travel", it, 0, 0) for it in (level(vector), vector[1]))


def _between(own: _Figure, other: _Figure) -> Iterator[_Channel]:
    scale = (own.scale + other.scale) * 0.5
    gap, channels = (other.root - own.root) * scale, []
    for a, b in product(_CONTACTS, repeat=2):
        distance = (other.places[b] * scale).distance(own.places[a] * scale - gap).root()
        channels.append(_Channel("between: distances", distance, a, b))
    up = ((own.rise + other.rise) * scale).mean().direction(_TINY)
    towards = gap.beside(up).direction(_TINY)
    axes = Term.stacked([towards, up, towards.cross(up) * own.side])
    for figure in (own, other):
        for at, place in enumerate([figure.root - figure.root.mean(), *figure.places[1:]]):
            channels.append(_Channel("between: places", (place * scale).dot(axes), at, at))
    changes = {"between: distances": "between: changes of distance"}
    yield from channels
    for it in channels:
        yield _Channel(changes.get(it.family, "between: velocities"), it.term.change(), *it[2:])


@lru_cache(maxsize=32)
def clip_channels(layout: Layout, people: int) -> Channels:
    rig = rig_of(layout)
    count = len(rig.parents)
    given, images = Term.given(people * count), []
    for mirrored in (False, True):
        figures = [_Figure(rig, given[it * count :][:count], mirrored) for it in range(people)]
        for figure, other in zip(figures, figures[::-1], strict=True):
            images.append([*_own(figure), *(_between(figure, other) if people == 2 else ())])
    entries = Term.table("channels", [[it.term for it in image] for image in images])
    entries |= {"landmarks": rig.joints, "channels.scale": figures[0].scale.first}
    names, _, *ends = zip(*(it for it in images[0] for _ in range(it.term.rows)), strict=True)
    _, families, sizes = np.unique(names, return_inverse=True, return_counts=True)
    emphasis = np.where(np.isin(ends, rig.hands), 3.0, 1.0).prod(axis=0)
    odds = np.sqrt(emphasis / sizes[families])
    return Channels(entries, families, odds / odds.sum(), list(names))
