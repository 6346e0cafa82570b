"""A body as data: the landmarks that stand for a layout, and how they hang together."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Indices
from anyview.layouts import landmarks as marks
from anyview.layouts.layout import Layout


class Rig(NamedTuple):
    """All but `joints` and `parts` are in landmarks. The first is the root of their tree."""

    joints: Indices
    """For each landmark, the two body joints that it lies midway between."""
    parents: tuple[int, ...]
    twins: tuple[int, ...]
    """The landmark on the other side, or the landmark itself."""
    corners: tuple[int, ...]
    """The four that give the axes: lower left and right, then upper left and right."""
    feet: tuple[int, ...]
    hands: tuple[int, ...]
    """Those that say most about an action."""
    parts: dict[str, list[int]]
    """The body joints of each part that may be out of sight."""


@lru_cache(maxsize=32)
def rig_of(layout: Layout) -> Rig:
    left = np.arange(marks.SHOULDER, marks.SHOULDER + marks.SIDE).tolist()
    twins = (marks.HIPS, marks.NECK, marks.HEAD, *(it + marks.SIDE for it in left), *left)

    def both(landmark: int) -> tuple[int, ...]:
        return landmark, twins[landmark]

    return Rig(
        marks.landmarks_of(layout),
        marks.PARENTS,
        twins,
        both(marks.HIP) + both(marks.SHOULDER),
        both(marks.ANKLE),
        both(marks.HAND),
        {"legs": layout._body.below_hips},
    )
