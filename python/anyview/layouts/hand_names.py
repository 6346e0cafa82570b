"""The names that other tools give to the joints of a hand.

These include MediaPipe's left_hand_index_finger_tip, OpenPose's LIndex4FingerTip and
COCO-WholeBody's left_forefinger4.
"""

from collections.abc import Sequence

from anyview.layouts.built_in import HAND
from anyview.layouts.conversion import Parts
from anyview.layouts.names import first_of, points_of_one_body

# What COCO-WholeBody and others number from the palm on, and what OpenPose adds to the number.
_FINGERS = (
    "thumb",
    "forefinger indexfinger",
    "middlefinger",
    "ringfinger",
    "pinkyfinger pinky",
)
_OPENPOSE = ("thumb", "index", "middle", "ring", "pinky")
_OF_THUMB, _OF_FINGER = (
    ("cmc", "knuckles", "ip", "fingertip"),
    ("knuckles", "pip", "dip", "fingertip"),
)
# Some files leave a finger out. A rig whose thumb alone has such names shows no hand.
_FEWEST = 16


def _names_of(joint: int) -> str:
    """In order of preference. A body's wrist serves if the hand has none."""
    if joint == 0:
        return "handwrist handroot wristbase wrist"
    finger, place = divmod(joint - 1, 4)
    names = [
        HAND.names[joint].replace("_", ""),
        *(f"{it}{place + 1}" for it in _FINGERS[finger].split()),
    ]
    names.append(f"{_OPENPOSE[finger]}{place + 1}{(_OF_FINGER if finger else _OF_THUMB)[place]}")
    return " ".join(prefix + name for prefix in ("hand", "") for name in names)


_NAMES = {name: _names_of(joint) for joint, name in enumerate(HAND.names)}
_SPELLINGS = {
    spelling: (side, name)
    for side in ("", "left", "right")
    for name in " ".join(_NAMES.values()).split()
    for mark in (side, side[:1])
    for spelling in (mark + name, name + mark, name.replace("hand", "hand" + mark))
    if spelling != name or not side
}


def find_hands(names: Sequence[str]) -> dict[str, dict[str, Parts]]:
    """The joints of each hand among some named points, by its side, which may be empty.

    >>> find_hands([f"LeftHand.{name.upper()}" for name in HAND.names])["left"]["thumb_tip"]
    {4: 1.0}
    """
    points = points_of_one_body(names, _SPELLINGS)
    found = {
        side: {
            joint: parts for joint, own in _NAMES.items() if (parts := first_of(points, side, own))
        }
        for side in ("left", "right", "")
    }
    return {side: joints for side, joints in found.items() if len(joints) >= _FEWEST}
