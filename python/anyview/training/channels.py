"""Turns a rig into tables of channels, which the core evaluates for clips and for single frames."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from anyview._core import HAND_GAIN, STEPS, Term
from anyview._support.arrays import Doubles, Indices
from anyview.layouts import Layout
from anyview.layouts.hands import JOINTS, KNUCKLES, TIPS
from anyview.layouts.rig import Rig, rig_of
from anyview.training.figures import TINY, Figure, relative, total
from anyview.training.hand_channels import of_hand, on_body, pose_of_hand
from anyview.training.palms import Palm, palms_of
from anyview.training.state import State

# How readily a unit reads a family. One camera measures the vertical well, and guesses at depth.
_MINOR, _USUAL, _VERTICAL, _BETWEEN = 0.6, 1.0, 1.8, 4.0
# And a channel, for each hand that it is about.
_HAND = 2.0
# A body's families, where its hands are read too.
_BESIDE_HANDS = 0.3
_MAX_DISTANCES = 128
# In torso lengths. A smaller movement is jitter, and is not scaled up in full.
_STILLNESS = 0.1
# A frame's steps are running means over so many seconds, and last the frame itself.
_SHORT, _LONG = 0.12, 0.45
_TRAIL = [_LONG, *[3.0] * (STEPS - 3), _SHORT, 0.0]


Heeds: TypeAlias = Literal["body", "hands", "both"]
"""What the channels of a clip are about. Any tree that is no hand counts as a body."""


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


class _Image(NamedTuple):
    """One way to see a movement. In each list, the one that it is about comes first."""

    figures: list[Figure]
    palms: list[Palm]
    mirrored: bool

    def channels(self, terms: Iterable[Term]) -> list[Term]:
        """One for each row. A vector's first is to the side, and changes sign in a mirror."""
        return [
            term[row] * (-1 if self.mirrored and row == 0 and term.rows == 3 else 1)
            for term in terms
            for row in range(term.rows)
        ]


@lru_cache(maxsize=32)
def clip_channels(
    layout: Layout, people: int, has_gravity: bool, roams: bool, heeds: Heeds = "body"
) -> Channels:
    """`roams` is whether the clips show travel through the room, which video does not."""
    rig = rig_of(layout, people)
    images = _images(rig._replace(wrists=[]) if heeds == "body" else rig, people, has_gravity)
    families = [list(_families(image, roams, heeds)) for image in images]
    rows = [
        image.channels(term for family in own for term in family.terms)
        for image, own in zip(images, families, strict=True)
    ]
    entries: State = Term.table("channels", rows)
    scale = (images[0].figures or images[0].palms)[0].scale
    entries |= {"landmarks": rig.joints, "channels.scale": scale.first}
    odds = [_odds(family, rig) for family in families[0]]
    return Channels(
        entries, np.repeat(range(len(odds)), list(map(len, odds))), np.concatenate(odds)
    )


@lru_cache(maxsize=32)
def frame_channels(layout: Layout, people: int, has_gravity: bool) -> State:
    """The pose and the direction in which it is moving, whatever the pace."""
    rig = rig_of(layout, people)
    images = [it.channels(_of_frame(it)) for it in _images(rig, people, has_gravity)]
    return Term.table("frame", images) | {
        "landmarks": rig.joints,
        "frame.seconds": np.array(_TRAIL),
    }


def _images(rig: Rig, people: int, has_gravity: bool) -> list[_Image]:
    """Each person with the other, plainly and then in a mirror. Plainly, a right hand leads."""
    count = len(rig.joints)
    *landmarks, gravity = Term.given(people * count)
    hands = [landmarks[wrist : wrist + JOINTS] for wrist in rig.wrists]
    images: list[_Image] = []
    for mirrored in (False, True):
        figures = [
            Figure(
                rig, landmarks[first : first + len(rig.parents)], gravity * has_gravity, mirrored
            )
            for first in range(0, len(landmarks), count)
            if rig.parents
        ]
        up, gain = gravity * has_gravity, HAND_GAIN if figures else 1
        if hands and figures and not has_gravity:
            up = figures[0].up
        palms = palms_of(hands if mirrored else hands[::-1], up, gain)
        images += [_Image(figures[::order], palms, mirrored) for order in (1, -1)[:people]]
    return images


def _families(image: _Image, roams: bool, heeds: Heeds) -> Iterator[_Family]:
    figures, palms, _ = image
    if heeds != "hands":
        figure, share = figures[0], _BESIDE_HANDS if heeds == "both" else 1
        own = (*_of_shape(figure), *_of_motion(figure), *_against_gravity(figure, roams))
        yield from (it._replace(weight=share * it.weight) for it in own)
    if len(figures) == 2:
        yield from _between(*figures)
    if heeds != "body":
        # A body's hand travels with its arm, wherever the hips are.
        of_hands = list(of_hand(palms[0], roams or bool(figures)))
        of_hands += on_body(palms[0], palms[1], figures[0]) if figures else ()
        yield from (_Family(weight, terms, [()] * len(terms)) for weight, terms in of_hands)


def _of_frame(image: _Image) -> Iterator[Term]:
    for figure in image.figures[:1]:
        if len(image.figures) == 1:
            axes = figure.axes(figure.trunk, figure.left)
            yield from [*(it.dot(axes) for it in figure.bones), *figure.tilts()]
        else:
            other = image.figures[1]
            axes, distances = _towards(figure, other), _distances_between(figure, other)
            yield from [it.dot(axes) for it in figure.places[1:]]
            yield from [it.dot(axes)[2] for it in other.places[1:]]
            yield from [reduce(Term.lower, row) for row in distances]
        yield from list(_ways([figure.travel, *figure.places[1:]], axes))
    for palm in image.palms[:1]:
        yield from pose_of_hand(palm)
        places = [palm.travel, *(palm.places[at] for at in (*TIPS, KNUCKLES[1], KNUCKLES[-1]))]
        yield from _ways(places, palm.axes)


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


def _ways(places: Sequence[Term], axes: Term) -> Iterator[Term]:
    """From two running means to the present. Each lot is about as long as a few bones."""
    first = np.eye(STEPS)[0].tolist()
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
