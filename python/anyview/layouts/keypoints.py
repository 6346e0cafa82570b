"""The orders in which detectors give keypoints without names."""

import re
from collections.abc import Sequence
from itertools import combinations, groupby

import numpy as np

from anyview._support.spelling import name_key
from anyview.layouts.built_in import BUILT_IN
from anyview.layouts.layout import Layout, both_sides
from anyview.layouts.names import find_joints

_OPENPOSE_ARMS = "Neck RShoulder RElbow RWrist LShoulder LElbow LWrist"
_OPENPOSE_LEGS = "RHip RKnee RAnkle LHip LKnee LAnkle"
_FEET = "LBigToe LSmallToe LHeel RBigToe RSmallToe RHeel"
_COCO = " ".join(BUILT_IN["coco17"].names)
_BODY_25B = f"{_COCO} UpperNeck HeadTop {_FEET}"
_HALPE = f"{_COCO} HeadTop Neck Hip LBigToe RBigToe LSmallToe RSmallToe LHeel RHeel"
_FACE_AND_HANDS = " other" * 110
_BY_COUNT = (
    f"HeadTop {_OPENPOSE_ARMS} {_OPENPOSE_LEGS} Chest",  # OpenPose's MPI
    _COCO,
    f"Nose {_OPENPOSE_ARMS} {_OPENPOSE_LEGS} REye LEye REar LEar",  # OpenPose's COCO
    f"Nose {_OPENPOSE_ARMS} MidHip {_OPENPOSE_LEGS} REye LEye REar LEar {_FEET}",  # BODY_25
    _BODY_25B,
    _HALPE,
    " ".join(BUILT_IN["blazepose33"].names),
    f"{_COCO} {_FEET}{_FACE_AND_HANDS}",  # COCO-WholeBody
    _HALPE + _FACE_AND_HANDS,
)
ORDERS: dict[int, list[Sequence[str]]] = {
    count: list(orders) for count, orders in groupby(map(str.split, _BY_COUNT), len)
}
"""The names that so many keypoints may have."""

_NUMBERED = re.compile(r"(\D*)(\d{1,3})")
_FACE = ("nose", *both_sides("eye", "ear"))


def usual_orders(count: int, has_depth: bool) -> list[Sequence[str]]:
    """Empty if the count does not tell. In 3D, several layouts have 17 or 25 joints."""
    return ORDERS.get(count, []) if count == 33 or not has_depth else []


def numbered(names: Sequence[str], wanted: Layout | None, has_depth: bool) -> list[Sequence[str]]:
    """Each way to put joints' names in place of "0", "1" or "landmark_0", "landmark_1"."""
    runs: dict[str, dict[int, int]] = {}
    for index, name in enumerate(names):
        if match := _NUMBERED.fullmatch(name_key(name)):
            runs.setdefault(match[1], {})[index] = int(match[2])
    for run in sorted(runs.values(), key=len, reverse=True):
        first, count = min(run.values()), len(set(run.values()))
        orders = [wanted.names] if wanted else usual_orders(count, has_depth)
        if orders and first < 2 and max(run.values()) - first + 1 == count == len(orders[0]):
            return [
                [order[run[at] - first] if at in run else name for at, name in enumerate(names)]
                for order in orders
            ]
    return [names]


def likeliest(orders: Sequence[Sequence[str]], points: np.ndarray) -> Sequence[str]:
    """The names that give the points the smallest face. A wrong order puts limbs in it.

    `points` is frames x keypoints x numbers, with NaN or zeros for those that are missing.
    """
    if len(orders) == 1:
        return orders[0]
    flat = points[..., :2].astype(float)
    flat[~flat.any(axis=2)] = np.nan

    def face_size(names: Sequence[str]) -> float:
        found = find_joints(names)
        face = [flat[:, at] for joint in _FACE for at in found.get(joint, ())]
        lengths = np.array([np.hypot(*(a - b).T) for a, b in combinations(face, 2)])
        seen = lengths[np.isfinite(lengths)]
        return float(seen.mean()) if seen.size else 0

    return min(orders, key=face_size)
