"""OpenPose's folder of JSON files: one for each frame, with its people in no order."""

import re
from pathlib import Path

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.detections import body_in, detected_clip, require_one_video
from anyview.clips.files.numbers import as_shares
from anyview.clips.files.people import require_few
from anyview.clips.files.reading import parsed_json, require_size
from anyview.layouts import Layout

MAX_FILES = 1_000_000
# With several cameras, the views after the first end in "_keypoints_1" and so on.
_FRAME_NAME = re.compile(
    r"(?!\.)(?P<video>.*?)(?P<frame>\d{1,15})(?:_keypoints(?:_(?P<view>\d{1,3}))?)?\.json",
    re.IGNORECASE,
)
_AXES = {"pose_keypoints_3d": 3, "pose_keypoints_2d": 2, "pose_keypoints": 2}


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
    frames = {frame: _bodies_in(path) for frame, path in _frame_files(folder).items()}
    # A body that one view alone shows has no place among those in 3D.
    width = max((body.shape[1] for bodies in frames.values() for body in bodies), default=0)
    for bodies in frames.values():
        bodies[:] = [body for body in bodies if body.shape[1] == width]
    return detected_clip(frames, layout, fps, up, as_shares)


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


def _bodies_in(path: Path) -> list[Doubles]:
    content = parsed_json(path)
    people = content.get("people") if isinstance(content, dict) else None
    if not isinstance(people, list) or not all(isinstance(person, dict) for person in people):
        raise InputError(f'{path} has no list of "people".')
    require_few(len(people))
    bodies = []
    for person in people:
        kinds = (body_in(person, key, axes, path) for key, axes in _AXES.items() if person.get(key))
        if (body := next((it for it in kinds if it is not None), None)) is not None:
            bodies.append(body)
    return bodies
