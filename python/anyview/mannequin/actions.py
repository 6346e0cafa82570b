"""The mannequin's repertoire, as key poses.

A pose maps channels to angles in degrees (``lift`` is in centimetres, and the fingers' curls and
spread in percent). Channels of the limbs belong to the leading side, or to the other side when
they start with ``off_``. Every action leaves from and returns to the resting pose, so that actions
can follow each other.
"""

from typing import NamedTuple

Pose = dict[str, float]

LIMB_CHANNELS = (
    "arm_forward",
    "arm_out",
    "arm_twist",
    "elbow",
    "leg_forward",
    "leg_out",
    "knee",
    "foot",
)
BODY_CHANNELS = (
    *LIMB_CHANNELS,
    *(f"off_{channel}" for channel in LIMB_CHANNELS),
    "bend",
    "lean",
    "twist",
    "nod",
    "glance",
    "lift",
)
CURLS = ("thumb", "index", "middle", "ring", "pinky")
_HAND_CHANNELS = (*CURLS, "spread", "roll", "flex")
CHANNELS = (*BODY_CHANNELS, *_HAND_CHANNELS, *(f"off_{channel}" for channel in _HAND_CHANNELS))


class Action(NamedTuple):
    seconds: float
    poses: list[Pose]


def _both(**angles: float) -> Pose:
    return angles | {f"off_{channel}": angle for channel, angle in angles.items()}


def _wave(elbow: float) -> Pose:
    return {"arm_out": 90, "arm_forward": 10, "arm_twist": 85, "elbow": elbow, "lean": -3}


def _step(leg: str, arm: str) -> Pose:
    raised: Pose = {f"{leg}leg_forward": 70, f"{leg}knee": 85, f"{leg}foot": 20}
    return raised | _both(elbow=45) | {f"{arm}arm_forward": 35, f"{leg}arm_forward": -30}


def _clap(opening: float) -> Pose:
    return _both(arm_forward=45, arm_out=opening / 3 - 8, arm_twist=opening - 25, elbow=60)


_RELAXED = 25.0
REST = _both(arm_out=9, elbow=12, leg_out=3, knee=3, leg_forward=1)
REST |= _both(**dict.fromkeys(CURLS, _RELAXED), spread=30)

_GUARD = _both(arm_forward=25, elbow=110, arm_twist=-15, knee=12, leg_forward=8)
_JAB = _GUARD | {"arm_forward": 88, "elbow": -5, "twist": -20, "bend": 8}
_CHAMBER = _both(arm_out=15, elbow=50) | {"leg_forward": 55, "knee": 95, "foot": 35, "bend": -4}
_KICK = _both(arm_out=28, elbow=35) | {"leg_forward": 80, "knee": 5, "foot": -45, "bend": -14}
_SQUAT = _both(leg_forward=85, knee=112, leg_out=8, arm_forward=105) | {"bend": 30, "nod": -22}
_BOW = _both(arm_forward=50, leg_forward=10, knee=4) | {"bend": 58, "nod": -8}
_STAR = _both(arm_out=145, arm_twist=70, leg_out=18)
_AIRBORNE = _both(arm_out=75, arm_twist=35, leg_out=9, foot=25) | {"lift": 11.0}

REPERTOIRE = {
    "bow": Action(2.0, [_BOW, _BOW]),
    "clap": Action(2.0, [_clap(45), _clap(0), _clap(40), _clap(0), _clap(40), _clap(0)]),
    "jumping_jack": Action(2.0, [_AIRBORNE, _STAR, _AIRBORNE, {}, _AIRBORNE, _STAR, _AIRBORNE]),
    "kick": Action(1.6, [_CHAMBER, _KICK, _CHAMBER]),
    "march": Action(2.4, [_step("", "off_"), {}, _step("off_", ""), {}, _step("", "off_")]),
    "punch": Action(1.8, [_GUARD, _JAB, _GUARD, _JAB, _GUARD]),
    "squat": Action(2.0, [_SQUAT, _SQUAT]),
    "wave": Action(2.2, [_wave(95), _wave(45), _wave(105), _wave(45), _wave(100)]),
}


def _showing(*straight: str, **more: float) -> Pose:
    """A raised hand with its palm to the front, and its other fingers curled."""
    curls = {finger: (0 if finger in straight else 95) - _RELAXED for finger in CURLS}
    return {"arm_forward": 25, "elbow": 115, "roll": 85, "flex": -20, "spread": 45} | curls | more


_OPEN, _FIST = _showing(*CURLS), _showing()
_PINCH = _OPEN | {"thumb": 35, "index": 30}
_THUMBS_UP = _showing("thumb", arm_forward=30, elbow=55, roll=0, flex=0)

GESTURE_REPERTOIRE = {
    "fist": Action(2.0, [_FIST] * 3),
    "grab": Action(2.0, [_OPEN, _OPEN, _FIST, _FIST]),
    "open_hand": Action(2.0, [_OPEN] * 3),
    "pinch": Action(2.0, [_OPEN, _PINCH, _OPEN]),
    "point": Action(2.0, [_showing("index")] * 3),
    "swipe": Action(1.8, [_OPEN | {"arm_twist": it} for it in (35, 35, -40, -40)]),
    "thumbs_up": Action(2.0, [_THUMBS_UP] * 3),
    "victory": Action(2.0, [_showing("index", "middle", spread=70)] * 3),
}


def _shake(elbow: float) -> Pose:
    return {"arm_forward": 30, "arm_out": -22, "elbow": elbow, "bend": 2}


_SHAKE = Action(2.2, [_shake(35), _shake(15), _shake(42), _shake(15), _shake(35)])
_RAISED: Pose = {"arm_forward": 115, "arm_out": 12, "elbow": 65}
_FIVE = Action(1.7, [_RAISED, _RAISED | {"arm_forward": 130, "elbow": 10, "bend": 6}, _RAISED])
_READY = _both(arm_forward=35, elbow=85)
_SHOVE = _both(arm_forward=100, elbow=-5) | {"bend": 20}
_REEL = _both(arm_forward=15, arm_out=22, elbow=30, knee=14) | {"bend": -18}

# Each has a part for the first person and one for the second, with as many poses.
PAIR_REPERTOIRE = {
    "handshake": (_SHAKE, _SHAKE),
    "high_five": (_FIVE, _FIVE),
    "push": (Action(2.0, [_READY, _SHOVE, _READY]), Action(2.0, [{}, {"bend": -8}, _REEL])),
}

# Largest swing, in degrees, of the fidgeting of someone who is doing nothing in particular.
FIDGET = _both(arm_forward=7, arm_out=3, elbow=9) | {"bend": 3, "lean": 3, "twist": 8, "glance": 20}
FIDGET |= _both(**dict.fromkeys(CURLS, 20.0), spread=25, roll=25, flex=15)
