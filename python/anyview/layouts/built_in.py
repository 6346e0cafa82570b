"""The layouts that can be given by name."""

from itertools import pairwise

from anyview.layouts.layout import Layout, both_sides, limbs


def _alternating(*names: str) -> list[str]:
    return [joint for name in names for joint in both_sides(name)]


def _side(side: str, *names: str) -> list[str]:
    return [f"{side}_{name}" for name in names]


_ARM, _LEG = ("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle")
_KINECT_LIMBS = both_sides(*_ARM, "hand") + both_sides(*_LEG, "foot")
_SPINE = {"spine": "hip_centre", "shoulder_centre": "spine"}
_FULL_LIMBS = limbs("shoulder_centre", *_ARM, "hand") | limbs("hip_centre", *_LEG, "foot")
_SHORT_LIMBS = limbs("shoulder_centre", *_ARM) | limbs("hip_centre", *_LEG)
_FACE = {"nose": "shoulder_centre"} | limbs("nose", "ear")

_BLAZEPOSE = Layout(
    "blazepose33",
    [
        "nose",
        *both_sides("eye_inner", "eye", "eye_outer"),
        *_alternating("ear", "mouth", *_ARM, "pinky", "index", "thumb"),
        *_alternating(*_LEG, "heel", "foot_index"),
    ],
    _FACE | limbs("shoulder_centre", *_ARM, "index") | limbs("hip_centre", *_LEG, "foot_index"),
)

_LAYOUTS = [
    _BLAZEPOSE,
    Layout(
        "vnect21",
        [
            *("head_top", "shoulder_centre", *_side("right", *_ARM), *_side("left", *_ARM)),
            *(*_side("right", *_LEG), *_side("left", *_LEG), "hip_centre", "spine", "head"),
            *("right_hand", "left_hand", "right_foot", "left_foot"),
        ],
        _SPINE | {"head": "shoulder_centre", "head_top": "head"} | _FULL_LIMBS,
    ),
    Layout(
        "kinect20",
        ["hip_centre", "spine", "shoulder_centre", "head", *_KINECT_LIMBS],
        _SPINE | {"head": "shoulder_centre"} | _FULL_LIMBS,
    ),
    Layout(
        "kinect25",
        [
            *("hip_centre", "spine", "neck", "head", *_KINECT_LIMBS, "shoulder_centre"),
            *both_sides("hand_tip", "thumb"),
        ],
        _SPINE | {"neck": "shoulder_centre", "head": "neck"} | _FULL_LIMBS,
    ),
    Layout(
        "openni15",
        [
            *("head", "neck", "torso", *both_sides("shoulder", "elbow", "hand")),
            *both_sides("hip", "knee", "foot"),
        ],
        {"torso": "hip_centre", "neck": "torso", "head": "neck"}
        | limbs("neck", "shoulder", "elbow", "hand")
        | limbs("hip_centre", "hip", "knee", "foot"),
    ),
    Layout(
        "h36m17",
        [
            *("hip_centre", *_side("right", *_LEG), *_side("left", *_LEG)),
            *("spine", "shoulder_centre", "nose", "head", *both_sides(*_ARM)),
        ],
        _SPINE | {"nose": "shoulder_centre", "head": "nose"} | _SHORT_LIMBS,
    ),
    Layout("coco17", ["nose", *_alternating("eye", "ear", *_ARM, *_LEG)], _FACE | _SHORT_LIMBS),
]

BODIES = {layout.name: layout for layout in _LAYOUTS}
"""Those of a body without fingers."""

FINGERS = [
    [f"{finger}_{joint}" for joint in joints.split()]
    for finger, joints in {
        "thumb": "cmc mcp ip tip",
        **dict.fromkeys(
            ("index_finger", "middle_finger", "ring_finger", "pinky"), "mcp pip dip tip"
        ),
    }.items()
]
_HAND_TREE = {joint: above for it in FINGERS for above, joint in pairwise(["wrist", *it])}
# The core derives the anchor, against which it measures how a lone hand travels.
HAND = Layout("hand21", ["wrist", *_HAND_TREE], {"wrist": "anchor"} | _HAND_TREE)

BODY_AND_HANDS = Layout(
    "blazepose75",
    [*_BLAZEPOSE.names, *both_sides(*(f"hand_{name}" for name in HAND.names))],
    dict(_BLAZEPOSE.parents)
    | {f"{side}_hand_wrist": f"{side}_wrist" for side in ("left", "right")}
    | {
        f"{side}_hand_{joint}": f"{side}_hand_{above}"
        for side in ("left", "right")
        for joint, above in _HAND_TREE.items()
    },
)

HANDS_OF_BODY = slice(33, 54), slice(54, 75)
"""The left and the right among its joints."""

BUILT_IN = BODIES | {layout.name: layout for layout in (HAND, BODY_AND_HANDS)}
