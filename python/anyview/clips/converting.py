"""One person's frames, expressed in another layout."""

import numpy as np

from anyview import _core
from anyview._support.arrays import Doubles, Floats
from anyview.clips.depth import in_space
from anyview.layouts import Layout, conversion, hands
from anyview.layouts.built_in import BODY_AND_HANDS, HAND, HANDS_OF_BODY

_LEFT, _RIGHT = HANDS_OF_BODY


class Converter:
    """Takes frames in order, in 2D or 3D. Which hand is meant may depend on the earlier ones."""

    def __init__(self, source: Layout, target: Layout, up: _core.Up) -> None:
        self._source, self._target, self._up = source, target, up
        picks = source == BODY_AND_HANDS and target == HAND
        self._leader = _core.LeadingHand(source._body) if picks else None
        self._leftness = 0.0

    def __call__(
        self, joints: Floats, times: Doubles, confidence: Floats | None
    ) -> tuple[Floats, Floats | None]:
        width = joints.shape[2]
        marked = self._source._body.mark_lost(in_space(joints))  # Or zeros would be blended in.
        if self._leader:
            hand, trust = self._leader.take(marked, times, confidence, self._up)
            return hand[..., :width], None if confidence is None else trust
        made = conversion.convert(marked[..., :width], confidence, self._source, self._target)
        if self._source == HAND and self._target == BODY_AND_HANDS:
            self._put_on_its_side(marked, *made)
        return made

    def _put_on_its_side(self, hand: Floats, joints: Floats, confidence: Floats | None) -> None:
        joints += np.float32(1e-30)  # On a body, a wrist at the origin would count as lost.
        self._leftness += hands.leftness(hand)
        for values in (joints, confidence):
            if self._leftness > 0 and values is not None:
                values[:, _LEFT], values[:, _RIGHT] = values[:, _RIGHT], values[:, _LEFT].copy()
