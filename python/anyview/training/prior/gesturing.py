"""What hands can do, performed by the hands in the user's clips.

No recordings stand behind it. Fingers curl, the palm turns and the wrist travels, each by itself.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Doubles, Floats
from anyview.clips.clip import Clip
from anyview.clips.up import vertical
from anyview.layouts import hands
from anyview.layouts.built_in import BODY_AND_HANDS, HANDS_OF_BODY
from anyview.training.prior.statistics import FRAMES, axes_from, unit
from anyview.training.sight import present_hands

_MAX_CLIPS, _FRAMES_PER_CLIP = 64, 4
# How often a hand is unseen, a finger is as in the clips, and the made-up fingers curl together.
_UNSEEN, _OWN, _TOGETHER = 0.25, 0.5, 0.5
# The most that a hand tilts and rolls, as tangents, and that it travels and jitters, in palms.
_TILT, _ROLL, _TRAVEL, _JITTER = 0.5, 0.75, 1.0, 0.06
# The orders in which something goes through some states.
_ORDERS = ("00000", "00000", "00111", "01111", "01110", "00100", "01010", "01234")
_COURSES = np.array([list(it) for it in _ORDERS], int)
_KEYS = _COURSES.shape[1]


class Hands(NamedTuple):
    """Those in single frames of some clips."""

    shapes: Doubles
    """In their palms' axes."""
    axes: Doubles
    """With y up."""
    is_left: np.ndarray

    def alone(self, count: int, random: np.random.Generator) -> Floats:
        """Movements x FRAMES x joints x 3, with y up."""
        forearms = np.zeros((count, FRAMES, 3))
        return _wandering(self, forearms, random.choice(self.is_left, count), random)

    def put_on(self, bodies: Floats, random: np.random.Generator) -> None:
        """Replaces the hands in movements x frames x blazepose75's joints. Some are unseen."""
        for side, own in zip(("left", "right"), HANDS_OF_BODY, strict=True):
            elbow, wrist = (
                bodies[:, :, BODY_AND_HANDS.names.index(f"{side}_{it}")]
                for it in ("elbow", "wrist")
            )
            is_left = np.full(len(bodies), side == "left")
            bodies[:, :, own] = wrist[:, :, None] + _wandering(self, wrist - elbow, is_left, random)
            bodies[random.random(len(bodies)) < _UNSEEN, :, own] = np.nan


def jitter(shape: tuple[int, ...], random: np.random.Generator) -> Floats:
    """A tracker's, in palms, for movements x frames x joints x axes. Each has an amount of it."""
    amounts = random.random((shape[0], 1, 1, 1), np.float32) * np.float32(_JITTER)
    return amounts * random.standard_normal(shape, np.float32)


def hands_in(clips: Sequence[Clip], random: np.random.Generator) -> Hands | None:
    some = random.permutation(len(clips))[:_MAX_CLIPS].tolist()
    found = [it for at in some for it in _seen(clips[at], random)]
    return Hands(*map(np.concatenate, zip(*found, strict=True))) if found else None


def _seen(clip: Clip, random: np.random.Generator) -> Iterator[Hands]:
    upright = axes_from(np.array([1, 2e-3, 3e-3], np.float32), vertical(clip.up or "y"))
    for hand in present_hands(clip):
        is_left = np.full(_FRAMES_PER_CLIP, hands.leftness(hand) > 0)
        some = random.choice(hand - hand[:, :1], _FRAMES_PER_CLIP) @ upright.T
        axes = hands.palm_axes(*hands.edges(some), is_left)
        yield Hands(some @ axes.mT, axes, is_left)


def _wandering(
    seen: Hands, forearms: np.ndarray, is_left: np.ndarray, random: np.random.Generator
) -> Floats:
    """Each hand about follows its forearm. Where that is zero, it travels by itself."""
    count, frames = forearms.shape[:2]
    who = random.integers(len(seen.shapes), size=count)
    is_free = ~forearms.any(axis=(1, 2), keepdims=True)

    def drift(reach: float) -> Doubles:
        """From a place that is so far off, to others that may be near it."""
        first, later = random.normal(size=(count, 1, 3)), random.normal(size=(count, _KEYS, 3))
        sizes = reach * random.random((2, count, 1, 1))
        return _through(first * sizes[0] + later * sizes[1], frames, random)

    along = np.where(is_free, seen.axes[who, None, 1], unit(forearms))
    across = np.where(is_free, seen.axes[who, None, 2], random.normal(size=(count, 1, 3)))
    axes = hands.palm_axes(along + drift(_TILT), across + drift(_ROLL), is_left[:, None])
    shapes = hands.posed(
        seen.shapes[who, None], _through(_fingers(seen, count, random), frames, random)
    )
    palms = np.linalg.norm(hands.edges(seen.shapes[who])[0], axis=1)[:, None, None]
    joints = shapes @ axes + (is_free * palms * drift(_TRAVEL))[:, :, None]
    joints += palms[..., None] * jitter(joints.shape, random)
    return np.asarray(joints, np.float32)


def _fingers(seen: Hands, count: int, random: np.random.Generator) -> Doubles:
    """Angles for each state. A finger is as in some frame, or curls alone, or with the others."""
    size = (count, _KEYS, len(hands.TIPS))
    alone, together = random.beta(0.4, 0.4, size), random.random((count, _KEYS, 1))
    curls = np.where(
        random.random((count, _KEYS, 1)) < _TOGETHER,
        together + 0.1 * random.normal(size=size),
        alone,
    )
    made = hands.finger_angles(curls.clip(0, 1), random.random(size[:2]))
    own = hands.angles_of(seen.shapes)[random.integers(len(seen.shapes), size=size), range(size[2])]
    return np.where(random.random((*size, 1, 1)) < _OWN, own, made)


def _through(states: np.ndarray, frames: int, random: np.random.Generator) -> Doubles:
    """Movements x frames, each going smoothly through its states in some order."""
    count = len(states)
    courses = np.eye(_KEYS)[random.choice(_COURSES, count)]
    places = np.linspace(0, 1, frames) ** np.exp(random.normal(0, 0.25, (count, 1))) * (_KEYS - 1)
    shares = np.cos(np.pi / 2 * (places[..., None] - np.arange(_KEYS)).clip(-1, 1)) ** 2
    blends = shares @ courses @ states.reshape(count, _KEYS, -1)
    return np.asarray(blends.reshape(count, frames, *states.shape[2:]))
