"""What is measured of a hand, alone or on a body."""

from collections.abc import Iterator
from typing import TypeAlias

from anyview._core import Term
from anyview.layouts import hands
from anyview.layouts import landmarks as marks
from anyview.training.figures import Figure, relative
from anyview.training.palms import Palm

Weighted: TypeAlias = tuple[float, list[Term]]
"""How readily a unit reads a family of channels, and the family."""

_MINOR, _USUAL, _MAJOR, _CHIEF = 0.6, 1.0, 1.5, 2.5
# In palms. A smaller movement is jitter, and is not scaled up in full.
_STILLNESS = 0.1
_PALM = 0.2  # torsos


def of_hand(palm: Palm, roams: bool) -> Iterator[Weighted]:
    directions = [it.dot(palm.axes) for it in palm.bones()]
    yield _USUAL, directions
    yield _MINOR, [(it - it.mean()) * palm.presence for it in directions]
    yield _MINOR, [it.dot(palm.usual_axes) for it in palm.bones()]
    yield _USUAL, [it.dot(palm.usual_axes) for it in palm.pointers()]
    yield _MAJOR, palm.gaps()
    yield _MAJOR, palm.tilts()
    yield _USUAL, _relative([it.change() for it in palm.gaps()])
    yield _USUAL, _relative([palm.places[at].change().dot(palm.axes) for at in hands.TIPS])
    yield _MAJOR, _relative([it.change().dot(palm.axes) for it in palm.edges])
    if roams:
        way, axes = palm.in_palms(palm.wrist.change()), (palm.axes, palm.usual_axes, palm.up)
        yield _MAJOR, [way.dot(palm.axes), way.dot(palm.up), way.length()]
        yield _MAJOR, _relative([way.dot(it) for it in axes])
        yield _USUAL, _relative([palm.travel.dot(it) for it in axes[1:]])


def on_body(palm: Palm, other: Palm, figure: Figure) -> Iterator[Weighted]:
    """`palm` is the figure's right hand. Without a body, only what the two hands share is left."""
    # The hips of somebody who is seen from the waist up are a guess, so they have no say.
    axes = figure.axes(palm.up, figure.shoulders.mean())
    normal = palm.edges[0].cross(palm.edges[1]) * figure.sign
    yield _MAJOR, [it.dot(axes) for it in (normal, *palm.edges)]
    yield _CHIEF, [it.dot(axes) for it in palm.pointers()]
    yield _MAJOR, [it.dot(axes) for it in palm.bones()]

    own, theirs = _spots(palm, figure, marks.HAND + marks.SIDE), _spots(other, figure, marks.HAND)
    head, neck = figure.places[marks.HEAD], figure.places[marks.NECK]
    yield _CHIEF, [(it - head).dot(axes) * palm.presence for it in own]
    yield _MAJOR, [it.distance(to).root() * palm.presence for it in own for to in (head, neck)]
    ways = [it.change().dot(axes) * palm.presence for it in own]
    yield _USUAL, relative(ways, _PALM * _STILLNESS, over_clip=True)

    both = palm.presence * other.presence
    between = [(own[0] - theirs[0]).dot(axes), *map(Term.distance, own, theirs)]
    alike = map(Term.dot, palm.edges, other.edges)
    yield _USUAL, [*(it * both for it in between), *alike, other.presence]


def pose_of_hand(palm: Palm) -> list[Term]:
    """For single frames."""
    fingers = [it.dot(palm.axes) for it in palm.fingers()]
    return [*fingers, *palm.gaps(), *palm.tilts()]


def _relative(terms: list[Term]) -> list[Term]:
    return relative(terms, _STILLNESS, over_clip=True)


def _spots(palm: Palm, figure: Figure, landmark: int) -> list[Term]:
    """The wrist and three tips, among the figure's places."""
    gain = figure.scale / (figure.scale + 1e-30) * _PALM
    return [figure.places[landmark] + palm.places[at] * gain for at in (0, *hands.TIPS[:3])]
