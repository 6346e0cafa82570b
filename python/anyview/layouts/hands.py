"""A hand's joints, and the ways in which its fingers bend.

The palm's axes point out of the palm, along the hand and towards the thumb. Each finger has three
bones, and a bone has two angles in radians: its bend out of the palm, and its slant to the thumb.
"""

import numpy as np

from anyview._support.arrays import Doubles

JOINTS = 21
WRIST = 0
KNUCKLES = (2, 5, 9, 13, 17)
"""From the thumb to the little finger."""
TIPS = (4, 8, 12, 16, 20)

_OPEN_THUMB = np.radians([(25, 45), (15, 45), (5, 55)])
_CLOSED_THUMB = np.radians([(45, 30), (55, -20), (55, -55)])
_CURLED = np.radians([75, 175, 235])
# A finger curls by more than half a turn, and bends back by less than this.
_BACKWARD = np.radians(70)
_FANNED = np.radians([11, 2, -7, -17])


def finger_angles(curls: np.ndarray, spread: np.ndarray) -> Doubles:
    """(..., 5, 3, 2), from each finger's curl (..., 5) and from their spread, both from 0 to 1."""
    thumb = _OPEN_THUMB + curls[..., :1, None, None] * (_CLOSED_THUMB - _OPEN_THUMB)
    bends = curls[..., 1:, None] * _CURLED
    slants = (1 - curls[..., 1:, None]) * (spread[..., None] * _FANNED)[..., None]
    return np.concatenate([thumb, np.stack(np.broadcast_arrays(bends, slants), -1)], axis=-3)


def posed(hands: np.ndarray, angles: np.ndarray) -> Doubles:
    """Hands (..., 21, 3) in their palms' axes, with the fingers at these angles."""
    bend, slant = np.moveaxis(angles, -1, 0)
    ways = np.stack([np.cos(slant) * np.sin(bend), np.cos(slant) * np.cos(bend), np.sin(slant)], -1)
    fingers = _fingers(hands)
    bones = ways * np.linalg.norm(np.diff(fingers, axis=-2), axis=-1, keepdims=True)
    joints = fingers[..., :1, :] + np.insert(bones, 0, 0, axis=-2).cumsum(axis=-2)
    return np.asarray(np.insert(joints.reshape(*joints.shape[:-3], -1, 3), WRIST, 0, axis=-2))


def angles_of(hands: np.ndarray) -> Doubles:
    """The inverse of `posed`."""
    out, along, aside = np.moveaxis(np.diff(_fingers(hands), axis=-2), -1, 0)
    bend = (np.arctan2(out, along) + _BACKWARD) % (2 * np.pi) - _BACKWARD
    return np.stack([bend, np.arctan2(aside, np.hypot(out, along))], axis=-1)


def palm_axes(along: np.ndarray, across: np.ndarray, is_left: np.ndarray | bool) -> Doubles:
    """Rows (..., 3, 3). A left hand's are a mirror image of a right hand's."""
    y = _unit(along)
    x = _unit(np.cross(y, across))
    return np.stack([x * np.where(is_left, 1, -1)[..., None], y, np.cross(x, y)], axis=-2)


def edges(hands: np.ndarray) -> tuple[Doubles, Doubles]:
    """From the wrist to the knuckles, and across them to the thumb's side."""
    knuckles = hands[..., KNUCKLES[1:], :]
    return knuckles.mean(axis=-2) - hands[..., WRIST, :], knuckles[..., 0, :] - knuckles[..., -1, :]


def leftness(frames: np.ndarray) -> float:
    """Above zero for a left hand, by the side of the palm that its fingers are on. Zero in 2D."""
    bent = frames[:, (*TIPS, KNUCKLES[0])] - frames[:, WRIST, None]
    return float(np.nansum(np.vecdot(bent, _unit(np.cross(*edges(frames)))[:, None])))


def _fingers(hands: np.ndarray) -> Doubles:
    return hands[..., 1:, :].reshape(*hands.shape[:-2], len(TIPS), -1, 3)


def _unit(vectors: np.ndarray) -> Doubles:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-20))
