"""From the named points of a file to the joints of a layout."""

from collections.abc import Sequence

import numpy as np

from anyview._core import Blending, common_names
from anyview._support.arrays import Floats, floats
from anyview._support.errors import InputError
from anyview._support.spelling import name_key
from anyview.layouts.built_in import BODIES, BODY_AND_HANDS, BUILT_IN, HAND
from anyview.layouts.conversion import Parts, place
from anyview.layouts.hand_names import find_hands
from anyview.layouts.layout import Layout, both_sides
from anyview.layouts.names import find_joints

_NAMES_SHOWN = 12


class Match:
    """Which of a file's points make which joints.

    Attributes:
        layout: The wanted one if the names allow it, and else the closest built-in one.
        used: The places of the points that are needed.
    """

    def __init__(
        self, names: Sequence[str], wanted: Layout | None, parents: Sequence[int] | None = None
    ) -> None:
        found = find_joints(names, parents)
        if wanted and wanted not in BUILT_IN.values() and (own := _own(wanted, names, found)):
            self.layout, joints = wanted, own
        else:
            self.layout, known = _built_in(wanted, names, found)
            joints = [
                known.get(name, {}) if name.startswith(("left", "right")) else place(name, known)
                for name in _names_of(self.layout)
            ]
        self.used = sorted({point for parts in joints for point in parts})
        self._blending = Blending([{self.used.index(at): w for at, w in j.items()} for j in joints])
        blended = {point for parts in joints if len(parts) > 1 for point in parts}
        self._blended = np.isin(self.used, list(blended - found.get("hip_centre", {}).keys()))

    def joints(
        self, points: np.ndarray, confidence: np.ndarray | None = None
    ) -> tuple[Floats, Floats | None]:
        """The layout's joints and their confidence, from those of the `used` points."""
        lost = self._blended & ~points.any(axis=2)
        points = floats(np.where(lost[..., None], np.nan, points), "joints")
        with np.errstate(all="ignore"):
            trust = None if confidence is None else floats(confidence, "confidence")
            return self._blending.apply(points, trust)


def _built_in(
    wanted: Layout | None, names: Sequence[str], found: dict[str, Parts]
) -> tuple[Layout, dict[str, Parts]]:
    """The layout, and the joints under its names. Hands count unless a body's layout is wanted."""
    hands = {} if wanted in BODIES.values() else find_hands(names)
    sided = {
        f"{side}_hand_{name}": parts
        for side, joints in hands.items()
        for name, parts in joints.items()
        if side
    }
    if hands and not _is_a_body(found):
        if len(hands) == 1 and not (sided and wanted == BODY_AND_HANDS):
            return HAND, next(iter(hands.values()))
        return BODY_AND_HANDS, sided
    _require_a_body(found, names)
    if sided or wanted == BODY_AND_HANDS:
        return BODY_AND_HANDS, found | sided
    return wanted if wanted and wanted in BODIES.values() else _closest(found), found


def _own(layout: Layout, names: Sequence[str], found: dict[str, Parts]) -> list[Parts]:
    """A user's own layout goes by its own names first. Empty if the file lacks its torso."""
    places = {name_key(name): index for index, name in enumerate(names)}
    joints = {
        name: {places[name_key(name)]: 1.0} if name_key(name) in places else place(usual, found)
        for name, usual in zip(layout.names, _names_of(layout), strict=True)
    }
    return list(joints.values()) if all(joints[name] for name in layout.torso) else []


def _names_of(layout: Layout) -> list[str]:
    return [name.replace("foot_index", "foot") for name in common_names(layout.to_record())]


def _closest(found: dict[str, Parts]) -> Layout:
    return min(reversed(BODIES.values()), key=lambda it: len(found.keys() ^ _names_of(it)))


def _is_a_body(found: dict[str, Parts]) -> bool:
    return any(found.keys() >= set(both_sides("shoulder", other)) for other in ("hip", "elbow"))


def _require_a_body(found: dict[str, Parts], names: Sequence[str]) -> None:
    if _is_a_body(found):
        return
    used = {point for parts in found.values() for point in parts}
    others = [name.strip()[:40] for index, name in enumerate(names) if index not in used]
    raise InputError(
        "it needs left_shoulder and right_shoulder, with left_hip and right_hip or with both "
        f"elbows, or the joints of a hand. Joints found: {_listed(list(found))}. Names not known: "
        f"{_listed(others)}. Rename them, or give the layout."
    )


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return (", ".join(names[:_NAMES_SHOWN]) or "none") + f" and {more} more" * (more > 0)
