"""A hand's landmarks as terms of a table, and the measures that its channels are made of."""

from collections.abc import Sequence
from itertools import combinations

from anyview._core import Term
from anyview.layouts.hands import KNUCKLES, TIPS, WRIST
from anyview.training.figures import TINY, total

# Lengths are in palms, from the wrist to the knuckles. A shorter bone has little direction.
_SHORT = 0.03


class Palm:
    """One hand, of either side. Its measures fade to zero as it becomes absent.

    Only the first of its axes tells a left hand from a right one, as a body's first does. The core
    has made it `gain` times as large as its wrist's travel. `up` is zero if it is unknown.
    """

    def __init__(self, landmarks: Sequence[Term], full: Term, up: Term, gain: float) -> None:
        size, self.wrist = _size_of(landmarks), landmarks[WRIST]
        unit = size.higher(full) + 1e-30
        self.presence, inverse = size / unit, unit.constant(1) / unit
        self.scale = full / (full * full + 1e-30) * gain
        self.places = [(it - self.wrist) * inverse for it in landmarks]
        """From the wrist."""
        self.travel = self.in_palms(self.wrist - self.wrist.mean())

        _, index, middle, ring, pinky = (self.places[at] for at in KNUCKLES)
        along, across = (index + middle) + (ring + pinky), index - pinky
        self.edges = [it.direction(TINY) * self.presence for it in (along, across)]
        """The directions of the hand, and of its thumb's side."""
        self.axes, self.usual_axes = _axes(along, across), _axes(along.mean(), across.mean())
        self.up = (up + along.mean() * TINY).direction(1e-30)

    def in_palms(self, way: Term) -> Term:
        """A way of the wrist."""
        return way * (self.scale * self.presence)

    def bones(self) -> list[Term]:
        """The directions of the three bones of each finger."""
        return [self._direction(at - 1, at) for tip in TIPS for at in range(tip - 2, tip + 1)]

    def fingers(self) -> list[Term]:
        """The direction of each as a whole."""
        return list(map(self._direction, KNUCKLES, TIPS))

    def pointers(self) -> list[Term]:
        return [*self.edges, *self.fingers()]

    def tilts(self) -> list[Term]:
        """The vertical in the palm's axes, and each finger's cosine to it."""
        return [self.up.dot(self.axes) * self.presence, *(it.dot(self.up) for it in self.fingers())]

    def gaps(self) -> list[Term]:
        """Among the wrist and the tips, and from the thumb to the middle of each other finger."""
        pairs = [*combinations((WRIST, *TIPS), 2), *((TIPS[0], at + 1) for at in KNUCKLES[1:])]
        return [self.places[a].distance(self.places[b]) for a, b in pairs]

    def _direction(self, start: int, end: int) -> Term:
        return (self.places[end] - self.places[start]).direction(_SHORT) * self.presence


def palms_of(hands: Sequence[Sequence[Term]], up: Term, gain: float) -> list[Palm]:
    """One person's hands. Their full size is the one that they have while they are present."""
    if not hands:
        return []
    sizes = list(map(_size_of, hands))
    full = total(it * it for it in sizes).mean() / (total(sizes).mean() + 1e-30)
    return [Palm(landmarks, full, up, gain) for landmarks in hands]


def _size_of(landmarks: Sequence[Term]) -> Term:
    """The palm's length at each step. The core shrinks a hand that is absent to nothing."""
    sides = [landmarks[at].distance(landmarks[WRIST]) for at in KNUCKLES[1:]]
    return total(sides) * (1 / len(sides))


def _axes(along: Term, across: Term) -> Term:
    """Out of the palm or its back, along the hand, and towards the thumb."""
    y = along.direction(TINY)
    z = across.beside(y).direction(TINY)
    return Term.stacked([y.cross(z), y, z])
