"""Turns a rig into tables of channels, which the core evaluates for clips and for single frames."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from anyview._core import STEPS, Term
from anyview._support.arrays import Doubles, Indices
from anyview.layouts import Layout
from anyview.layouts.rig import Rig, rig_of
from anyview.training.figures import TINY, Figure, relative, total
from anyview.training.state import State

# How readily a unit reads a family. One camera measures the vertical well, and guesses at depth.
_MINOR, _USUAL, _VERTICAL, _BETWEEN = 0.6, 1.0, 1.8, 4.0
# And a channel, for each hand that it is about.
_HAND = 2.0
_MAX_DISTANCES = 128
# In torso lengths. A smaller movement is jitter, and is not scaled up in full.
_STILLNESS = 0.1
# A frame's steps are running means over so many seconds, and last the frame itself.
_SHORT, _LONG = 0.12, 0.45
_TRAIL = [_LONG, *[3.0] * (STEPS - 3), _SHORT, 0.0]


class Channels(NamedTuple):
    entries: State
    families: Indices
    """The channels of a family share a unit of measure."""
    odds: Doubles
    """How likely a unit is to read each channel."""


class _Family(NamedTuple):
    weight: float
    terms: Sequence[Term]
    about: Sequence[Sequence[int]] = ()
    """Each term's landmarks. By default the last term is about the last landmark, and so on."""


@lru_cache(maxsize=32)
def clip_channels(layout: Layout, people: int, has_gravity: bool, roams: bool) -> Channels:
    """`roams` is whether the clips show travel through the room, which video does not."""
    rig = rig_of(layout)
    images, figures = [], _images(rig, people, has_gravity)
    for figure, other in figures:
        own = [*_of_shape(figure), *_of_motion(figure), *_against_gravity(figure, roams)]
        images.append(own if people == 1 else [*own, *_between(figure, other)])
    rows = [
        figure.channels(term for family in image for term in family.terms)
        for image, (figure, _) in zip(images, figures, strict=True)
    ]
    entries: State = Term.table("channels", rows)
    entries |= {"landmarks": rig.joints, "channels.scale": figures[0][0].scale.first}
    odds = [_odds(family, rig) for family in images[0]]
    families = np.repeat(range(len(odds)), list(map(len, odds)))
    return Channels(entries, families, np.concatenate(odds))


@lru_cache(maxsize=32)
def frame_channels(layout: Layout, people: int, has_gravity: bool) -> State:
    """The pose and the direction in which it is moving, whatever the pace."""
    rig, images = rig_of(layout), []
    for figure, other in _images(rig, people, has_gravity):
        if people == 1:
            axes = figure.axes(figure.trunk, figure.left)
            pose = [*(it.dot(axes) for it in figure.bones), *figure.tilts()]
        else:
            axes, distances = _towards(figure, other), _distances_between(figure, other)
            pose = [it.dot(axes) for it in figure.places[1:]]
            pose += [it.dot(axes)[2] for it in other.places[1:]]
            pose += [reduce(Term.lower, row) for row in distances]
        images.append(figure.channels([*pose, *_ways(figure, axes)]))
    return Term.table("frame", images) | {
        "landmarks": rig.joints,
        "frame.seconds": np.array(_TRAIL),
    }


def _images(rig: Rig, people: int, has_gravity: bool) -> list[tuple[Figure, Figure]]:
    """Each person with the other, plainly and then in a mirror."""
    count = len(rig.parents)
    *landmarks, gravity = Term.given(people * count)
    images: list[tuple[Figure, Figure]] = []
    for mirrored in (False, True):
        figures = [
            Figure(rig, landmarks[first : first + count], gravity * has_gravity, mirrored)
            for first in range(0, len(landmarks), count)
        ]
        images += zip(figures, reversed(figures), strict=True)
    return images


def _of_shape(figure: Figure) -> Iterator[_Family]:
    own = figure.axes(figure.stature.mean(), figure.usual_left())
    level = figure.axes(figure.up, figure.usual_left(), least=_STILLNESS)
    directions = [it.dot(own) for it in figure.bones]
    yield _Family(_USUAL, directions)
    yield _Family(_MINOR, [it - it.mean() for it in directions])
    yield _Family(_MINOR, [it.dot(level) for it in figure.bones])
    pairs = _loose_pairs(figure.rig)
    distances = [figure.places[a].distance(figure.places[b]) for a, b in pairs]
    yield _Family(_USUAL, distances, pairs)
    yield _Family(_USUAL, [it.change() for it in distances], pairs)


def _of_motion(figure: Figure) -> Iterator[_Family]:
    stature = figure.stature.mean()
    changes = [it.change() for it in figure.places[1:]]
    facing, own = figure.axes(stature, figure.left), figure.axes(stature, figure.usual_left())
    yield _Family(_USUAL, [it.dot(facing) for it in changes])
    for over_clip in (True, False):
        yield _Family(_USUAL, relative([it.dot(own) for it in changes], _STILLNESS, over_clip))


def _against_gravity(figure: Figure, roams: bool) -> Iterator[_Family]:
    yield _Family(_VERTICAL, figure.heights())
    yield _Family(_VERTICAL, figure.tilts())
    rises = [it - it.mean() for it in figure.levels()]
    yield _Family(_VERTICAL, relative(rises, _STILLNESS, over_clip=True))
    if roams:
        level = figure.travel.beside(figure.up)
        yield _Family(_USUAL, [level.change().length(), level.length() * 0.5], [(), ()])


def _between(figure: Figure, other: Figure) -> Iterator[_Family]:
    pairs = list(product(_contacts(figure.rig), repeat=2))
    distances = [it for row in _distances_between(figure, other) for it in row]
    axes = _towards(figure, other)
    places = [it.dot(axes) for one in (figure, other) for it in (one.travel, *one.places[1:])]
    about = 2 * [(at, at) for at in range(len(figure.places))]
    for terms, landmarks in ((distances, pairs), (places, about)):
        yield _Family(_BETWEEN, terms, landmarks)
        yield _Family(_BETWEEN, [it.change() for it in terms], landmarks)


def _gap(figure: Figure, other: Figure) -> Term:
    return (other.root - figure.root) * ((figure.scale + other.scale) * 0.5)


def _towards(figure: Figure, other: Figure) -> Term:
    """The two people's own axes: across, up, and towards the other."""
    up = (figure.up + other.up).direction(TINY)
    towards = _gap(figure, other).beside(up).direction(TINY)
    return Term.stacked([towards.cross(up), up, towards])


def _distances_between(figure: Figure, other: Figure) -> list[list[Term]]:
    # The root makes a hand's breadth count for more in a touch than across the room.
    contacts = _contacts(figure.rig)
    theirs = [other.places[at] + _gap(figure, other) for at in contacts]
    return [[figure.places[at].distance(it).root() for it in theirs] for at in contacts]


def _ways(figure: Figure, axes: Term) -> Iterator[Term]:
    """From two running means to the present. Each lot is about as long as a few bones."""
    places, first = (figure.travel, *figure.places[1:]), np.eye(STEPS)[0].tolist()
    short, long = [it.change() for it in places], [it - it.total(first) for it in places]
    for ways, seconds in ((short, _SHORT), (long, _LONG)):
        size = total(it.dot(it) for it in ways).root() + 1.5 * seconds
        scaled = axes * (size.constant(2.5) / size)
        yield from (it.dot(scaled) for it in ways)


def _contacts(rig: Rig) -> list[int]:
    """The middle of the body, and the first few ends of its limbs."""
    ends = [at for at in range(len(rig.parents)) if at not in rig.parents]
    return list(dict.fromkeys([0, 1, *rig.hands, *(rig.parents[at] for at in rig.hands), *ends]))[
        :9
    ]


def _loose_pairs(rig: Rig) -> list[tuple[int, int]]:
    """The pairs of landmarks whose distance can change, or a fair sample of them."""
    rigid = {0, *rig.corners, *(rig.parents[at] for at in rig.corners)} if rig.hands else set()
    every = combinations(range(len(rig.parents)), 2)
    pairs = [(a, b) for a, b in every if rig.parents[b] != a and {a, b} - rigid] or [(0, 1)]
    kept = np.random.default_rng(0).permutation(len(pairs))[:_MAX_DISTANCES]
    return [pairs[at] for at in sorted(kept)]


def _odds(family: _Family, rig: Rig) -> Doubles:
    """For each of its rows. Those of a large family are each less likely."""
    about = family.about or [(at, at) for at in range(len(rig.parents))][-len(family.terms) :]
    hands = [sum(at in rig.hands for at in landmarks) for landmarks in about]
    odds = np.repeat(np.power(_HAND, hands), [term.rows for term in family.terms])
    return np.asarray(family.weight * odds / np.sqrt(len(odds)))
