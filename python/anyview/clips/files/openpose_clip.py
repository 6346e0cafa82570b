"""OpenPose's folder of JSON files: one for each frame, with its people in no order.

There are no times, so the `fps` is needed. Keypoints in 3D are used if there are any, and of the
files that `--3d` writes for several views, the first view's are read.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.detections import body_in, detected_clip, require_one_video
from anyview.clips.files.numbers import as_shares
from anyview.clips.files.people import require_few
from anyview.clips.files.reading import parsed_json, require_size
from anyview.layouts import BODIES, Layout
from anyview.layouts.keypoints import HANDS

MAX_FILES = 1_000_000
# With several cameras, the views after the first end in "_keypoints_1" and so on.
_FRAME_NAME = re.compile(
    r"(?!\.)(?P<video>.*?)(?P<frame>\d{1,15})(?:_keypoints(?:_(?P<view>\d{1,3}))?)?\.json",
    re.IGNORECASE,
)
_AXES = {"keypoints_3d": 3, "keypoints_2d": 2, "keypoints": 2}
_PARTS = ("pose", "hand_left", "hand_right")
_BODY_25 = 25

# The left and the right, each None if it is not seen. Empty if OpenPose did not look for them.
_Hands: TypeAlias = list[Doubles | None]


def is_openpose_folder(path: Path) -> bool:
    """Whether its first numbered JSON file lists people."""
    try:
        first = next((it for it in path.iterdir() if _FRAME_NAME.fullmatch(it.name)), None)
        if first is None or not first.is_file():
            return False
        with first.open("rb") as file:
            return b'"people"' in file.read(256)
    except OSError:
        return False


def read_openpose(folder: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    parts = _PARTS[:1] if layout in BODIES.values() else _PARTS
    found = {frame: _people_in(path, parts) for frame, path in _frame_files(folder).items()}
    everybody = [person for people in found.values() for person in people]
    # A body that one view alone shows has no place among those in 3D.
    width = max((body.shape[1] for body, _ in everybody), default=0)
    has_hands = any(hands for _, hands in everybody)
    frames = {
        frame: [_joined(*it) if has_hands else it[0] for it in people if it[0].shape[1] == width]
        for frame, people in found.items()
    }
    return detected_clip(frames, layout, fps, up, as_shares, more=HANDS * has_hands)


def _joined(body: Doubles, hands: _Hands) -> Doubles:
    unseen = np.full((len(HANDS) // 2, body.shape[1]), np.nan)
    return np.vstack([body, *(unseen if it is None else it for it in hands or (None, None))])


def _frame_files(folder: Path) -> dict[int, Path]:
    """Those of the first view, since every view repeats the keypoints in 3D."""
    named = {path: name for path in folder.iterdir() if (name := _FRAME_NAME.fullmatch(path.name))}
    view = min(int(name["view"] or 0) for name in named.values())
    named = {path: name for path, name in named.items() if int(name["view"] or 0) == view}
    if len(named) > MAX_FILES:
        raise InputError(f"{folder} has more than {MAX_FILES:,} frames, which is the limit.")
    require_one_video((name["video"] for name in named.values()), "Give each a folder.")
    require_size(sum(path.stat().st_size for path in named if path.exists()), folder)
    return dict(sorted((int(name["frame"]), path) for path, name in named.items()))


def _people_in(path: Path, parts: Sequence[str]) -> list[tuple[Doubles, _Hands]]:
    content = parsed_json(path)
    people = content.get("people") if isinstance(content, dict) else None
    if not isinstance(people, list) or not all(isinstance(person, dict) for person in people):
        raise InputError(f'{path} has no list of "people".')
    require_few(len(people))
    return [found for person in people if (found := _keypoints_of(person, parts, path))]


def _keypoints_of(
    person: dict[str, Any], parts: Sequence[str], path: Path
) -> tuple[Doubles, _Hands] | None:
    for kind, axes in _AXES.items():
        keys = [f"{part}_{kind}" for part in parts]
        body, *hands = (body_in(person, it, axes, path) if person.get(it) else None for it in keys)
        if any(it is not None and 2 * len(it) != len(HANDS) for it in hands):
            raise InputError(f"{path}: a hand must have {len(HANDS) // 2} keypoints.")
        if body is None and any(it is not None for it in hands) and not person.get(keys[0]):
            body = np.full((_BODY_25, axes + 1), np.nan)  # It ran on hands alone.
        if body is not None:
            return body, hands * any(map(person.get, keys[1:]))
    return None
