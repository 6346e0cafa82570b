"""Settles front/back and left/right flips by finding the steadiest path through a track.

Each frame offers the network's readings and relabelled copies of the first. The Viterbi algorithm
weighs the jumps between frames against a price for each second spent away from the first reading.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from anyview.layouts import Layout
from anyview.pose.estimators.estimator import Pose

_SECOND_OPINION_PRICE = 1.0
_RELABEL_PRICE = 2.5
_JITTER_SECONDS = 0.05  # Estimates differ even when no time passes.
_MAX_STEP = 0.2
_DEPTH_MIRROR = np.array([1, 1, -1], np.float32)


class _Relabelling:
    """Row 0 leaves a pose alone; the others swap sides, with depth mirrored too, or legs only."""

    def __init__(self, layout: Layout) -> None:
        index = {name: number for number, name in enumerate(layout.names)}
        self.orders = np.tile(np.arange(len(index)), (4, 1))
        self.scales = np.ones((4, 1, 3), np.float32)
        self.scales[2] = _DEPTH_MIRROR
        for left, right in layout.pairs:
            pair = [index[left], index[right]]
            ancestors = _ancestors(layout, left)
            self.orders[1 : 4 if layout.torso[0] in ancestors else 3, pair] = pair[::-1]
        self.limbs = limb_joints(layout)
        self._limb_orders = self.orders[:, self.limbs]

    def limbs_of(self, readings: Sequence[Pose]) -> NDArray[np.float32]:
        """One row per choice: the relabellings of the first reading, then the other readings."""
        rows: NDArray[np.float32] = readings[0].joints[self._limb_orders] * self.scales
        if others := [pose.joints[None, self.limbs] for pose in readings[1:]]:
            rows = np.concatenate([rows, *others])
        rows[np.isnan(rows)] = 0
        return rows.reshape(len(rows), -1)

    def pose(self, readings: Sequence[Pose], choice: int) -> Pose:
        if not 0 < choice < len(self.orders):
            return readings[choice and choice - len(self.orders) + 1]
        pose, order = readings[0], self.orders[choice]
        return pose._replace(
            joints=pose.joints[order] * self.scales[choice],
            confidence=pose.confidence[order],
            pixels=pose.pixels[order],
        )


_relabelling = lru_cache(maxsize=16)(_Relabelling)


def limb_joints(layout: Layout) -> NDArray[np.intp]:
    """Shoulders to wrists and hips to ankles, which faces and fingers would otherwise outvote."""
    limbs = [
        index
        for index, name in enumerate(layout.names)
        if {name, *_ancestors(layout, name)[:2]} & set(layout.torso)
    ]
    return np.array(limbs)


def _ancestors(layout: Layout, joint: str) -> list[str]:
    parent = layout.parents.get(joint)
    return [] if parent is None else [parent, *_ancestors(layout, parent)]


class Settler:
    """The Viterbi recursion, one frame at a time and in either direction of time."""

    def __init__(self, layout: Layout) -> None:
        self._relabelling = _relabelling(layout)
        self._seconds = 0.0
        self._limbs: NDArray[np.float32] | None = None
        self._costs = np.zeros(1)
        self.choice = 0
        self.origins = np.zeros(0, np.uint8)

    def push(self, seconds: float, readings: Sequence[Pose]) -> Pose:
        """The best pose for this frame, given the frames so far."""
        limbs = self._relabelling.limbs_of(readings)
        prices = np.full(len(limbs), _SECOND_OPINION_PRICE)
        prices[:4] = 0, _RELABEL_PRICE, _RELABEL_PRICE, _RELABEL_PRICE
        if self._limbs is None:
            costs = prices * _JITTER_SECONDS
        else:
            step = abs(seconds - self._seconds)
            moves = np.square(limbs[:, None] - self._limbs).sum(axis=2) / (limbs.shape[1] / 3)
            totals = self._costs + moves / (step + _JITTER_SECONDS)
            self.origins = totals.argmin(axis=1).astype(np.uint8)
            costs = totals.min(axis=1) + prices * min(step, _MAX_STEP)
        self._seconds, self._limbs, self._costs = seconds, limbs, costs - costs.min()
        self.choice = int(costs.argmin())
        return self._relabelling.pose(readings, self.choice)

    def jump(self, pose: Pose) -> float:
        """Root mean square metres from the limbs of the last best pose to those of `pose`."""
        if self._limbs is None:
            return 0.0
        moves = pose.joints[self._relabelling.limbs].ravel() - self._limbs[self.choice]
        return math.sqrt(3 * float(moves @ moves) / len(moves))


def settle(layout: Layout, times: Sequence[float], frames: Sequence[Sequence[Pose]]) -> list[Pose]:
    """The best pose for each frame, given all frames."""
    settler = Settler(layout)
    origins = []
    for seconds, readings in zip(times, frames, strict=True):
        settler.push(seconds, readings)
        origins.append(settler.origins)
    choices = [settler.choice]
    for origin in reversed(origins[1:]):
        choices.append(int(origin[choices[-1]]))
    return list(map(_relabelling(layout).pose, frames, reversed(choices)))
