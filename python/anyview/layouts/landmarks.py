"""Fifteen points that stand for any layout: three central ones, the left side, then the right."""

import numpy as np

from anyview._support.arrays import Indices
from anyview.layouts.layout import Layout

PARENTS = (0, 0, 1, 1, 3, 4, 0, 6, 7, 1, 9, 10, 0, 12, 13)
HIPS, NECK, HEAD, SHOULDER, ELBOW, HAND, HIP, KNEE, ANKLE = range(9)
SIDE = 6
"""Add this to a left landmark to get the right one."""
TORSO = (HIPS, NECK, SHOULDER, SHOULDER + SIDE, HIP, HIP + SIDE)
LEFT_ARM, RIGHT_ARM = (ELBOW, HAND), (ELBOW + SIDE, HAND + SIDE)
LEFT_LEG, RIGHT_LEG = (KNEE, ANKLE), (KNEE + SIDE, ANKLE + SIDE)
LIMBS = (*LEFT_ARM, *RIGHT_ARM, *LEFT_LEG, *RIGHT_LEG)


def landmarks_of(layout: Layout) -> Indices:
    """For each landmark, the two body joints that it lies midway between.

    They follow from the layout's tree, so any names will do. A limb that is too short, or
    absent, repeats its last joint. Fingers have landmarks of their own.
    """
    parents, mirror = layout._body.parents, layout._body.mirror
    torso = [layout.body_names.index(name) for name in layout.torso]
    left_hip, right_hip, left_shoulder, right_shoulder = torso

    # Children come after their parents, so each joint's longest branch is known when it is needed.
    branches = [[joint] for joint in range(len(parents))]
    for joint in reversed(range(1, min(layout._body.hands, default=len(parents)))):
        parent = parents[joint]
        in_pair_with_sibling = mirror[joint] != joint and parents[mirror[joint]] == parent
        if joint not in torso and not in_pair_with_sibling:
            branches[parent] = max([parent, *branches[joint]], branches[parent], key=len)

    def along(start: int, *steps: int) -> list[int]:
        return [branches[start][min(step, len(branches[start]) - 1)] for step in steps]

    joints = [
        branches[0][-1],
        *along(left_shoulder, 0, 1, 3),
        *along(left_hip, 0, 1, 2),
        *along(right_shoulder, 0, 1, 3),
        *along(right_hip, 0, 1, 2),
    ]
    centres = [(left_hip, right_hip), (left_shoulder, right_shoulder)]
    return np.array([*centres, *zip(joints, joints, strict=True)])
