"""A body as data: the landmarks that stand for a layout, and how they hang together."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from anyview._support.arrays import Indices
from anyview.layouts import landmarks as marks
from anyview.layouts.built_in import BUILT_IN
from anyview.layouts.layout import Layout


class Rig(NamedTuple):
    """All but `joints` and `parts` are in landmarks. The first is the root of their tree."""

    joints: Indices
    """For each landmark, the two body joints that it lies midway between."""
    parents: list[int]
    twins: list[int]
    """The landmark on the other side, or the landmark itself."""
    corners: list[int]
    """The four that give the axes: lower left and right, then upper left and right."""
    feet: list[int]
    hands: list[int]
    """Those that say most about an action."""
    parts: dict[str, list[int]]
    """The body joints of each part that may be out of sight. A later part may hold earlier ones."""
    wrists: list[int]
    """The first of the 21 landmarks of each hand with fingers, which come after the tree's."""


@lru_cache(maxsize=32)
def rig_of(layout: Layout, people: int = 1) -> Rig:
    """Fifteen landmarks stand for a built-in layout. In any other, every joint is one too.

    A hand's joints are all landmarks, but for actions between two `people`.
    """
    body = layout._body
    if not layout.torso:
        joints = np.arange(len(body.names)).repeat(2).reshape(-1, 2)
        if body.hands and people == 1:
            return Rig(joints[body.hands[0] :], [], [], [], [], [], {}, [0])
        return Rig(joints, body.parents, body.mirror, body.corners, [0], [], {}, [])

    joints, parents = marks.landmarks_of(layout), list(marks.PARENTS)
    left = range(marks.SHOULDER, marks.SHOULDER + marks.SIDE)
    twins = [marks.HIPS, marks.NECK, marks.HEAD, *(it + marks.SIDE for it in left), *left]
    parts, wrists = {"legs": body.below_hips}, []
    if body.hands and people == 1:
        fingers = np.arange(body.hands[0], len(body.names))
        parts |= {"hands": fingers.tolist(), "body": list(range(fingers[0]))}
        wrists = [len(joints) + wrist - body.hands[0] for wrist in body.hands]
        joints = np.vstack([joints, fingers.repeat(2).reshape(-1, 2)])
    elif BUILT_IN.get(layout.name) != layout:
        places = {joint: at for at, joint in enumerate(joints[:, 0].tolist()) if at > marks.NECK}
        places[0] = marks.HIPS
        others = [joint for joint in range(len(body.names)) if joint not in places]
        places |= {joint: at for at, joint in enumerate(others, len(joints))}
        joints = np.array([*joints, *zip(others, others, strict=True)])
        parents += [places[body.parents[joint]] for joint in others]
        twins += [places[body.mirror[joint]] for joint in others]
    hips, shoulders, feet, hands = (
        [it, twins[it]] for it in (marks.HIP, marks.SHOULDER, marks.ANKLE, marks.HAND)
    )
    return Rig(joints, parents, twins, hips + shoulders, feet, hands, parts, wrists)
