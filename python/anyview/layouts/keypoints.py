"""The orders in which detectors give keypoints without names."""

import re
from collections.abc import Sequence
from itertools import combinations, groupby

import numpy as np

from anyview._support.spelling import name_key
from anyview.layouts.built_in import BODY_AND_HANDS, BUILT_IN, HAND
from anyview.layouts.layout import Layout, both_sides
from anyview.layouts.names import find_joints

_OPENPOSE_ARMS = "Neck RShoulder RElbow RWrist LShoulder LElbow LWrist"
_OPENPOSE_LEGS = "RHip RKnee RAnkle LHip LKnee LAnkle"
_FEET = "LBigToe LSmallToe LHeel RBigToe RSmallToe RHeel"
_COCO = " ".join(BUILT_IN["coco17"].names)
_BODY_25B = f"{_COCO} UpperNeck HeadTop {_FEET}"
_HALPE = f"{_COCO} HeadTop Neck Hip LBigToe RBigToe LSmallToe RSmallToe LHeel RHeel"
HANDS = BODY_AND_HANDS.names[-2 * len(HAND.names) :]
_FACE_AND_HANDS = " other " * 68 + " ".join(HANDS)
_BY_COUNT = (
    f"HeadTop {_OPENPOSE_ARMS} {_OPENPOSE_LEGS} Chest",  # OpenPose's MPI
    _COCO,
    f"Nose {_OPENPOSE_ARMS} {_OPENPOSE_LEGS} REye LEye REar LEar",  # OpenPose's COCO
    f"Nose {_OPENPOSE_ARMS} MidHip {_OPENPOSE_LEGS} REye LEye REar LEar {_FEET}",  # BODY_25
    _BODY_25B,
    _HALPE,
    " ".join(BUILT_IN["blazepose33"].names),
    " ".join(BODY_AND_HANDS.names),  # MediaPipe's Holistic, without the face
    f"{_COCO} {_FEET}{_FACE_AND_HANDS}",  # COCO-WholeBody
    _HALPE + _FACE_AND_HANDS,
)
ORDERS: dict[int, list[Sequence[str]]] = {
    count: list(orders) for count, orders in groupby(map(str.split, _BY_COUNT), len)
}
"""The names that so many keypoints may have."""

_NUMBERED = re.compile(r"(\D*)(\d{1,3})")
_OF_A_HAND = re.compile(r"(left|right|l|r)?hand(left|right|l|r)?(?:landmarks?|keypoints?)?")
_FACE = ("nose", *both_sides("eye", "ear"))


def usual_orders(count: int, has_depth: bool) -> list[Sequence[str]]:
    """Empty if the count does not tell. In 3D, several layouts have 17 or 25 joints."""
    return ORDERS.get(count, []) if count in (33, 75) or not has_depth else []


def numbered(names: Sequence[str], wanted: Layout | None, has_depth: bool) -> list[Sequence[str]]:
    """Each way to put joints' names in place of "0", "1" or "landmark_0", "landmark_1"."""
    runs: dict[str, dict[int, int]] = {}
    for index, name in enumerate(names):
        if match := _NUMBERED.fullmatch(name_key(name)):
            runs.setdefault(match[1], {})[index] = int(match[2])
    for stem, run in list(runs.items()):
        if (hand := _OF_A_HAND.fullmatch(stem)) and len(run) == len(HAND.names):
            side = hand[1] or hand[2] or ""
            names = (
                _renamed(names, runs.pop(stem), [f"{side}_hand_{it}" for it in HAND.names]) or names
            )
    for run in sorted(runs.values(), key=len, reverse=True):
        orders = usual_orders(len(set(run.values())), has_depth)
        if wanted and wanted != BODY_AND_HANDS:  # Its body may be any, with hands beside it.
            orders = [wanted.names]
        if ways := [it for order in orders if (it := _renamed(names, run, order))]:
            return ways
    return [names]


def _renamed(names: Sequence[str], run: dict[int, int], order: Sequence[str]) -> Sequence[str]:
    """Empty unless the run numbers all of the order, from 0 or from 1."""
    first = min(run.values())
    if first > 1 or set(run.values()) != set(range(first, first + len(order))):
        return []
    return [order[run[at] - first] if at in run else name for at, name in enumerate(names)]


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
