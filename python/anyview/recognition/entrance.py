"""The skeletons that a stream is given, in its model's layout."""

import numpy as np
from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.arrays import Floats, floats
from anyview._support.errors import InputError
from anyview.clips.batches import require_convertible
from anyview.clips.clip import as_confidence
from anyview.clips.converting import Converter
from anyview.clips.depth import detectors_layout, without_false_depth, without_third
from anyview.layouts import BODIES, Layout
from anyview.layouts.built_in import HAND


class Entrance:
    """Without a `source`, the first skeleton's number of joints tells which layout they are in."""

    def __init__(self, layout: Layout, source: Layout | None, up: _core.Up) -> None:
        self._layout, self._is_settled = layout, source is not None
        self._up = up
        self._expect(source or layout)
        self.restart()

    def restart(self) -> None:
        """The next body tells anew what a third column holds, and which hand is meant."""
        self._expect(self._source)
        self._third: _core.ThirdColumn | None = None

    def admit(
        self, joints: ArrayLike, seconds: float, confidence: ArrayLike | None
    ) -> tuple[Floats, Floats | None]:
        skeleton = floats(joints, "joints")
        if skeleton.shape not in self._shapes:
            self._expect(self._layout_of(skeleton[None]))
        self._is_settled = True
        trust = as_confidence(confidence, skeleton.shape[:1])
        if not self._converts:
            return skeleton, trust
        frames, rated = skeleton[None], None if trust is None else trust[None]
        if self._third is None and skeleton.shape[1] == 3:
            self._third = self._source._body.third_column(frames, self._up)
        frames, rated = without_third(frames, rated, self._third)
        frames, rated = self._converter(frames, np.array([seconds], float), rated)
        return frames[0], None if rated is None else rated[0]

    def _expect(self, source: Layout) -> None:
        require_convertible(source, self._layout)
        self._source, self._converts = source, source != self._layout
        self._converter = Converter(source, self._layout, self._up)
        self._shapes = [(len(source.names), width) for width in (3, 2)]

    def _layout_of(self, frames: Floats) -> Layout:
        if not self._is_settled:
            if layout := detectors_layout(frames):
                return layout
            if self._layout._body.hands and frames.shape[1:] in (
                (len(HAND.names), 3),
                (len(HAND.names), 2),
            ):
                return HAND
            fits = [it for it in BODIES.values() if frames.shape[1:] == (len(it.names), 3)]
            # Without depth, they would be some detector's and not a sensor's.
            if len(fits) == 1 and without_false_depth(frames, None, fits[0], None)[0] is frames:
                return fits[0]
        raise InputError(
            f"a skeleton must have shape {self._shapes[0]} or {self._shapes[1]}, not "
            f"{frames.shape[1:]}; for a layout other than {self._source}, call model.stream(layout)"
        )
