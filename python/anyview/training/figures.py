"""A person's landmarks as terms of a table, and the measures that channels are made of."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add

import numpy as np

from anyview._core import STEPS, Term
from anyview.layouts.rig import Rig

# Lengths are in mean bones times this, which makes a torso about one.
_BONE = 8 / 14
# A shorter vector has no direction to speak of.
TINY = 1e-3
# A body stands from this cosine to `up` on. Standing straight, it outweighs `up` threefold.
_STANDING, _PLUMB = 0.6, 8.0


def total(terms: Iterable[Term]) -> Term:
    """In the order of their rows, so that a mirror image finds its sum in the table already."""
    return reduce(add, sorted(terms, key=lambda it: it.first))


def relative(terms: Sequence[Term], stillness: float, over_clip: bool = False) -> list[Term]:
    """Movements in units of their own size, so that neither pace nor extent counts for much."""
    squares = total(it.dot(it) if it.rows == 3 else it * it for it in terms)
    squares *= 1 / sum(it.rows for it in terms)
    size = (squares.mean() if over_clip else squares).root() + stillness
    gain = size.constant(1) / size
    return [it * gain for it in terms]


class Figure:
    """One person, plainly or in a mirror. `gravity` points up, or is zero if that is unknown."""

    def __init__(self, rig: Rig, landmarks: Sequence[Term], gravity: Term, mirrored: bool) -> None:
        self.rig, self.sign, self.root = rig, -1 if mirrored else 1, landmarks[0]
        places = [it - self.root for it in landmarks]
        bones = total(places[at].distance(places[up]) for at, up in enumerate(rig.parents)).mean()
        self.scale = bones * (_BONE * (len(places) - 1)) / (bones * bones + 1e-30)
        places = [it * self.scale for it in places]

        a, b, c, d = (places[at] for at in rig.corners)
        self.shoulders = c - d
        self.left, self.trunk = self.shoulders + (a - b), ((c + d) - (a + b)) * 0.5
        # Legs stay nearer the vertical than the trunk does, and most so when the body is straight.
        self.stature = self.trunk - total(places[at] for at in rig.feet)
        straightness = self.stature.dot(self.stature)
        for _ in range(2):
            straightness *= straightness
        upright = (self.stature * straightness).mean().direction(1e-30)
        # Somebody who stands straight shows how the camera is tilted.
        along = self.stature.direction(TINY)
        nearness = (along.dot(gravity) + -_STANDING).higher(bones.constant(0))
        plumb = (along * (nearness * straightness)).mean() / (straightness.mean() + 1e-30)
        self.up = (gravity + plumb * _PLUMB + upright * TINY).direction(1e-30)

        self.places = [places[at] for at in rig.twins] if mirrored else places
        """From the root."""
        ends = zip(self.places, rig.parents, strict=True)
        self.bones = [(it - self.places[parent]).direction(TINY) for it, parent in ends][1:]
        self.travel = (self.root - self.root.mean()) * self.scale

    def axes(self, up: Term, left: Term, least: float = TINY) -> Term:
        """Left, up and forward. The other two fade out as `left` turns towards `up`."""
        y = up.direction(TINY)
        x = left.beside(y).direction(least)
        return Term.stacked([x, y, x.cross(y)])

    def usual_left(self) -> Term:
        # The start weighs more, so that a full turn does not cancel out.
        return self.left.total((np.linspace(1.5, 0.5, STEPS) / STEPS).tolist())

    def levels(self) -> list[Term]:
        """Each landmark's height, as the whole body rises and falls."""
        return [it.dot(self.up) + self.travel.dot(self.up) for it in self.places]

    def heights(self) -> list[Term]:
        """Above the lowest landmark."""
        lowest = reduce(Term.lower, sorted(self.levels(), key=lambda it: it.first))
        return [it - lowest for it in self.levels()]

    def tilts(self) -> list[Term]:
        """The cosine to the vertical of the chest's facing, and then of each bone."""
        facing = self.left.cross(self.trunk).direction(TINY)
        return [it.dot(self.up) for it in (facing, *self.bones)]
