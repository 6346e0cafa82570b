"""The names that other tools give to joints.

Words that all the names share are ignored. Of two such sets of names, the larger is read, and of
equal ones that with "world" in its names, or else the first. Rigs disagree on whether "Shoulder" is
the collar bone and whether "Leg" is the hip or the knee, so their tree settles that. Markers around
a joint, such as LWRA and LWRB, are averaged.
"""

import re
from collections.abc import Iterator, Sequence

from anyview.layouts.conversion import Parts

# For each joint, its names in order of preference, in lower case and without side or punctuation.
# Markers that are joined by "+" lie around the joint, and are averaged.
_CENTRAL = {
    "hip_centre": "hipcentre hipcenter midhip chip spinebase pelvis hips hip",
    "spine": "spinemid spinenaval spinenavel spine1 spine02 spine abdomen chest",
    "torso": "torso",
    "shoulder_centre": "shouldercentre shouldercenter spineshoulder thorax",
    "neck": "neck neck01 upperneck",
    "head": "head lfhd+rfhd+lbhd+rbhd lhdf+rhdf",
    "head_top": "headtop tophead headtopend headend",
    "nose": "nose",
}
_SIDED = {
    "eye": "eye",
    "eye_inner": "eyeinner",
    "eye_outer": "eyeouter",
    "ear": "ear",
    "mouth": "mouth",
    "shoulder": "sjc shoulder sho acromion acromium acr saj sae caj should",
    "elbow": "ejc elbow+lelbow+melbow+elbowlat+elbowmed elb lel+mel hle+hme",
    "wrist": "wjc wrist+lwrist+mwrist+wristlat+wristmed wra+wrb wri faradius+faulna rsp+usp+uhe",
    "hand": "hand handmiddle1 middle1 middle01 mid1 middleproximal handindex1 finger31 fin hm2",
    "hand_tip": "handtip",
    "thumb": "thumb",
    "index": "index",
    "pinky": "pinky",
    "hip": "hjc hip asi+psi asis+psis fwt+bwt ias+ips ftc",
    "knee": "kjc knee+mknee+kneelat+kneemed kne lfc+mfc fle+fme knee1",
    "ankle": "ajc ankle+mankle+anklelat+anklemed ank lmal+mmal fal+tam mall",
    "heel": "heel hee calc cal fcc",
    "foot": "foot footindex bigtoe toebase toe toes toetip ball toe11 fm2 fm1+fm5 met",
}
# Rigs name each joint of a limb after the bone that starts there.
_BONES = {
    "shoulder": "upperarm upperarm01 uparm humerus shldr arm",
    "elbow": "forearm lowerarm lowerarm01 lowarm radius",
    "wrist": "hand",
    "hip": "upleg upperleg upperleg01 thigh femur",
    "knee": "lowleg lowerleg lowerleg01 shin calf shank tibia leg",
    "ankle": "foot",
}
_LIMBS = (("shoulder", "elbow", "wrist", "hand"), ("hip", "knee", "ankle", "foot"))
_SIDES = ("left", "right")

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_MAX_WORDS = 10

_Points = dict[tuple[str, str], int]  # from side and name to the point's place


def _names_in(*tables: dict[str, str]) -> list[str]:
    return " ".join(text for table in tables for text in table.values()).replace("+", " ").split()


_SPELLINGS = {name: ("", name) for name in _names_in(_CENTRAL)} | {
    spelling: (side, name)
    for side in _SIDES
    for name in _names_in(_SIDED, _BONES)
    for mark in (side, side[0])
    for spelling in (mark + name, name + mark)
}


def find_joints(names: Sequence[str], parents: Sequence[int] | None = None) -> dict[str, Parts]:
    """The joints among some named points. `parents` is a rig's tree, with -1 for its root.

    >>> find_joints(["rig:LeftShoulder", "rig:LeftArm", "rig:LeftForeArm", "rig:Tail"])
    {'left_shoulder': {1: 1.0}, 'left_elbow': {2: 1.0}}
    """
    points = points_of_one_body(names, _SPELLINGS)
    found = {joint: first_of(points, "", names) for joint, names in _CENTRAL.items()}
    if not found["shoulder_centre"]:
        found["shoulder_centre"] = found.pop("neck")
    for side in _SIDES:
        own = {joint: first_of(points, side, names) for joint, names in _SIDED.items()}
        for limb in _LIMBS:
            own |= _settled(limb, own, points, side, parents)
        found |= {f"{side}_{joint}": parts for joint, parts in own.items()}
    return {joint: parts for joint, parts in found.items() if parts}


def points_of_one_body(names: Sequence[str], spellings: dict[str, tuple[str, str]]) -> _Points:
    """Those that share the words around their names, such as "mixamorig:" or a subject's name."""
    bodies: dict[tuple[str, str], _Points] = {}
    for index, name in enumerate(names):
        for before, spelling, after in _cuts(name):
            if spelling in spellings:
                bodies.setdefault((before, after), {}).setdefault(spellings[spelling], index)

    def merit(around: tuple[str, str]) -> tuple[int, bool, bool]:
        words = "".join(around)
        return len(bodies[around]), "world" in words, not words or "pos" in words

    return bodies[max(bodies, key=merit)] if bodies else {}


def _cuts(name: str) -> Iterator[tuple[str, str, str]]:
    words = [word.lower() for word in _WORD.findall(name)[-_MAX_WORDS:]]
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            yield "".join(words[:start]), "".join(words[start:end]), "".join(words[end:])


def first_of(points: _Points, side: str, names: str) -> Parts:
    for group in names.split():
        if places := [points[side, name] for name in group.split("+") if (side, name) in points]:
            return dict.fromkeys(places, 1 / len(places))
    return {}


def _settled(
    limb: tuple[str, str, str, str],
    by_joint: dict[str, Parts],
    points: _Points,
    side: str,
    parents: Sequence[int] | None,
) -> dict[str, Parts]:
    """The joints of a limb whose names have two meanings.

    A rig's "Shoulder" may be the collar bone, its "Leg" the hip or the knee, and its "Hand" and
    "Foot" are the wrist and the ankle.
    """
    top, middle, end, tip = limb
    by_bone = {joint: first_of(points, side, _BONES[joint]) for joint in limb[:3]}
    is_rig = parents is not None or (by_bone[middle] and not by_joint[middle])
    joints = {joint: by_joint[joint] for joint in limb}
    if is_rig:
        joints[top] = by_bone[top] or by_joint[top]
        joints[middle] = by_joint[middle] or by_bone[middle]
    # Only OpenNI has hands and no wrists, and it means the hands.
    if not by_joint[end] and (is_rig or end == "ankle"):
        joints[end] = by_bone[end]
        joints[tip] = first_of(points, side, _SIDED[tip].removeprefix(tip))
    if parents is not None and joints[end]:
        known = {index for (own_side, _), index in points.items() if own_side == side}
        above = [index for index in _ancestors(min(joints[end]), parents) if index in known]
        if len(above) > 1:
            joints[middle], joints[top] = {above[0]: 1}, {above[1]: 1}
        if not joints[tip] and min(joints[end]) in parents:
            joints[tip] = {parents.index(min(joints[end])): 1}
    return joints


def _ancestors(joint: int, parents: Sequence[int]) -> Iterator[int]:
    while (joint := parents[joint]) >= 0:
        yield joint
