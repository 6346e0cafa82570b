"""Forward kinematics: joint angles to named points.

The mannequin stands on y = 0 and faces +z, which puts its left at +x. Lengths are metres.
"""

import numpy as np

from anyview.layouts import hands
from anyview.layouts.built_in import HAND
from anyview.mannequin.actions import CHANNELS, CURLS
from anyview.mannequin.motion import Array
from anyview.mannequin.person import Person

Points = dict[str, Array]

SIDES = {"left": 1.0, "right": -1.0}
_X, _Y, _Z = range(3)

# Offsets for the left side of a person of size 1, in the frame of the part they sit on.
_ON_FACE = {
    "{side}_eye_inner": (0.018, 0.020, 0.086),
    "{side}_eye": (0.034, 0.020, 0.081),
    "{side}_eye_outer": (0.050, 0.020, 0.073),
    "{side}_ear": (0.088, 0.0, 0.0),
    "{side}_mouth": (0.024, -0.052, 0.080),
    "{side}_brow_inner": (0.016, 0.046, 0.083),
    "{side}_brow_outer": (0.052, 0.044, 0.068),
}
_ON_HEAD = {
    "nose": (0.0, -0.012, 0.094),
    "head_top": (0.0, 0.11, 0.0),
    "chin": (0.0, -0.035, 0.012),
    "hair": (0.0, 0.030, -0.020),
}
_ON_HAND = {
    "{side}_hand": (0.0, -0.08, 0.0),
    "{side}_hand_tip": (0.0, -0.16, 0.0),
    "{side}_index": (0.0, -0.10, 0.025),
    "{side}_pinky": (0.0, -0.09, -0.025),
    "{side}_thumb": (-0.015, -0.06, 0.045),
}
_ON_FOOT = {
    "{side}_heel": (0.0, -0.04, -0.035),
    "{side}_foot": (0.01, -0.04, 0.10),
    "{side}_toe": (0.02, -0.045, 0.15),
}
_ANKLE_HEIGHT = 0.08
# Millimetres, in the palm's axes: where each finger starts, and then its bones.
_FINGERS = (
    ((8, 25, 20), (40, 32, 27)),
    ((0, 90, 25), (41, 24, 21)),
    ((0, 92, 4), (45, 28, 23)),
    ((0, 86, -14), (42, 26, 22)),
    ((2, 77, -31), (33, 19, 20)),
)
_FLAT_HAND = (
    np.vstack(
        [
            (0, 0, 0),
            *(np.cumsum([start, *np.outer(bones, (0, 1, 0))], axis=0) for start, bones in _FINGERS),
        ]
    )
    / 1000
)


def rotation(axis: int, degrees: Array | float) -> Array:
    """Matrices (..., 3, 3) that turn about a coordinate axis."""
    radians = np.radians(degrees)
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros((*np.shape(radians), 3, 3))
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = np.cos(radians)
    matrices[..., second, first] = np.sin(radians)
    matrices[..., first, second] = -np.sin(radians)
    return matrices


def camera_rotation(heading: float, elevation: float) -> Array:
    """From the mannequin's axes to a camera's: x right, y up, z towards the camera."""
    return np.asarray(rotation(_X, elevation) @ rotation(_Y, -heading))


def body_points(angles: Array, person: Person, hand: str) -> Points:
    channel = dict(zip(CHANNELS, angles.T, strict=True))
    points, chest = _trunk(channel, person, SIDES[hand])
    for side in SIDES:
        prefix = "" if side == hand else "off_"
        limb = {name.removeprefix(prefix): channel[name] for name in CHANNELS if prefix in name}
        points |= _arm(limb, person, side, points["shoulder_centre"], chest)
        points |= _leg(limb, person, side)
    shift = _stand(points, person)
    shift[:, _Y] += channel["lift"] / 100
    return {name: point + shift for name, point in points.items()}


def _trunk(channel: Points, person: Person, sign: float) -> tuple[Points, Array]:
    def turned(share: float) -> Array:
        return np.asarray(
            rotation(_X, share * channel["bend"])
            @ rotation(_Z, -sign * share * channel["lean"])
            @ rotation(_Y, sign * share * channel["twist"])
        )

    chest = turned(1.1)
    skull = chest @ rotation(_Y, sign * channel["glance"]) @ rotation(_X, channel["nod"])
    spine = turned(0.8)[..., _Y] * person.bones["trunk"] / 2
    shoulder_centre = spine + chest[..., _Y] * person.bones["trunk"] / 2
    neck = shoulder_centre + chest[..., _Y] * person.bones["neck"] * 0.4
    head = neck + skull[..., _Y] * person.bones["neck"] * 0.6
    points = {
        "hip_centre": np.zeros_like(spine),
        "spine": spine,
        "shoulder_centre": shoulder_centre,
        "neck": neck,
        "head": head,
    }
    points |= _attach(_ON_HEAD, head, skull, person, "left")
    for side in SIDES:
        points |= _attach(_ON_FACE, head, skull, person, side)
    return points, chest


def _arm(limb: Points, person: Person, side: str, shoulder_centre: Array, chest: Array) -> Points:
    sign = SIDES[side]
    upper = (
        chest
        @ rotation(_Z, sign * limb["arm_out"])
        @ rotation(_X, -limb["arm_forward"])
        @ rotation(_Y, sign * limb["arm_twist"])
    )
    lower = upper @ rotation(_X, -limb["elbow"])
    shoulder = shoulder_centre + chest @ (sign * person.bones["shoulder_width"], -0.02, 0)
    elbow = shoulder - upper[..., _Y] * person.bones["upper_arm"]
    wrist = elbow - lower[..., _Y] * person.bones["forearm"]
    points = {f"{side}_shoulder": shoulder, f"{side}_elbow": elbow, f"{side}_wrist": wrist}
    points |= _attach(_ON_HAND, wrist, lower, person, side)
    return points | _hand(limb, person, side, wrist, lower)


def _hand(limb: Points, person: Person, side: str, wrist: Array, forearm: Array) -> Points:
    """At rest, the palm faces the thigh and the thumb is in front."""
    sign = SIDES[side]
    curls = np.stack([limb[finger] for finger in CURLS], axis=-1).clip(0, 100) / 100
    shape = hands.posed(person.size * _FLAT_HAND, hands.finger_angles(curls, limb["spread"] / 100))
    palm = forearm @ rotation(_Y, -sign * limb["roll"]) @ rotation(_Z, -sign * limb["flex"])
    joints = wrist[:, None] + shape * (-sign, -1, 1) @ palm.mT
    return {f"{side}_hand_{name}": joints[:, at] for at, name in enumerate(HAND.names)}


def _leg(limb: Points, person: Person, side: str) -> Points:
    sign = SIDES[side]
    upper = rotation(_Z, sign * limb["leg_out"]) @ rotation(_X, -limb["leg_forward"])
    lower = upper @ rotation(_X, limb["knee"])
    hip = np.zeros((len(upper), 3))
    hip[:, _X] = sign * person.bones["hip_width"]
    knee = hip - upper[..., _Y] * person.bones["thigh"]
    ankle = knee - lower[..., _Y] * person.bones["shin"]
    points = {f"{side}_hip": hip, f"{side}_knee": knee, f"{side}_ankle": ankle}
    return points | _attach(_ON_FOOT, ankle, rotation(_X, limb["foot"]), person, side)


def _attach(
    offsets: dict[str, tuple[float, float, float]],
    origin: Array,
    frame: Array,
    person: Person,
    side: str,
) -> Points:
    scale = person.size * np.array([SIDES[side], 1, 1])
    return {name.format(side=side): origin + frame @ (scale * at) for name, at in offsets.items()}


def _stand(points: Points, person: Person) -> Array:
    """The shift that puts the lower foot on the floor and the weight over it."""
    ankles = np.array([points[f"{side}_ankle"] for side in SIDES])
    lowest = ankles[..., _Y].min(axis=0)
    load = np.exp((lowest - ankles[..., _Y]) / 0.08)[..., None]
    shift: Array = -(ankles * load).sum(axis=0) / load.sum(axis=0)
    shift[:, _X] *= 0.4
    shift[:, _Y] = _ANKLE_HEIGHT * person.size - lowest
    return shift
