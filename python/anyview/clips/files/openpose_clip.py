"""OpenPose's folder of JSON files: one for each frame, with its people in no order."""

import re
from pathlib import Path

import numpy as np

from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import seconds_of_frames
from anyview.clips.files.json_clip import as_numbers, parsed_json
from anyview.clips.files.numbers import as_shares
from anyview.clips.files.people import Track, main_track
from anyview.clips.files.reading import require_size
from anyview.layouts import Layout
from anyview.layouts.matching import KEYPOINTS, Match

MAX_FILES = 1_000_000
MAX_PEOPLE = 100
_FRAME_NAME = re.compile(r"(?!\.)(.*?)(\d{1,15})(?:_keypoints)?\.json", re.IGNORECASE)
_NUMBERS_PER_POINT = {"pose_keypoints_3d": 4, "pose_keypoints_2d": 3, "pose_keypoints": 3}
_PATIENCE = 30  # frames for which somebody may be missed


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
    files = _frame_files(folder)
    times = seconds_of_frames(np.array(list(files), float), fps)
    frames = [_people_in(path) for path in files.values()]
    shapes = {person.shape for people in frames for person in people}
    if not shapes:
        raise NoPersonError(f"{folder} holds no body.")
    (count, width), *others = shapes
    if others or not (count in KEYPOINTS or (layout and count == len(layout.names))):
        raise InputError(
            f"{folder} has people of {' and '.join(sorted({str(n) for n, _ in shapes}))} "
            f"keypoints. All need the same kind, with one of {', '.join(map(str, KEYPOINTS))}."
        )
    match = Match(KEYPOINTS.get(count) or (layout.names if layout else ()), layout)
    # Alone in every frame, a person is one track however long they are missed.
    alone = {frame: people[0] for frame, people in enumerate(frames) if people}
    track = alone if max(map(len, frames)) == 1 else main_track(_follow(frames))
    points = np.full((len(frames), count, width), np.nan)
    points[list(track)] = list(track.values())
    points = points[:, match.used]
    joints, confidence = match.joints(points[..., :-1], as_shares(np.nan_to_num(points[..., -1])))
    return Clip(joints, match.layout, times=times, confidence=confidence, up=up, sparse=True)


def _frame_files(folder: Path) -> dict[int, Path]:
    named = {path: name for path in folder.iterdir() if (name := _FRAME_NAME.fullmatch(path.name))}
    if len(named) > MAX_FILES:
        raise InputError(f"{folder} has more than {MAX_FILES:,} frames, which is the limit.")
    if len(videos := sorted({name[1] for name in named.values()})) > 1:
        raise InputError(
            f"{folder} mixes the frames of '{videos[0]}' and '{videos[1]}'. Give each a folder."
        )
    require_size(sum(path.stat().st_size for path in named if path.exists()), folder)
    return dict(sorted((int(name[2]), path) for path, name in named.items()))


def _people_in(path: Path) -> list[np.ndarray]:
    """Each one's keypoints with their confidence last, and NaN where there is none."""
    content = parsed_json(path)
    people = content.get("people") if isinstance(content, dict) else None
    if not isinstance(people, list) or not all(isinstance(person, dict) for person in people):
        raise InputError(f'{path} has no list of "people".')
    if len(people) > MAX_PEOPLE:
        raise InputError(f"{path} has more than {MAX_PEOPLE} people, which is the limit.")
    found = []
    for person in people:
        if key := next((key for key in _NUMBERS_PER_POINT if person.get(key)), None):
            numbers = as_numbers(person[key], key, path)
            if numbers.size % _NUMBERS_PER_POINT[key]:
                raise InputError(f'{path}: "{key}" ends in the middle of a keypoint.')
            points = numbers.reshape(-1, _NUMBERS_PER_POINT[key])
            seen = (points[:, -1:] > 0) & np.isfinite(points).all(axis=1, keepdims=True)
            found += [np.where(seen, points, np.nan)] * bool(seen.any())
    return found


def _follow(frames: list[list[np.ndarray]]) -> list[Track]:
    """Gives each person to the recent track that is nearest, if that is within their own size."""
    tracks: list[Track] = []
    recent: list[Track] = []
    for frame, people in enumerate(frames):
        recent = [it for it in recent[-MAX_PEOPLE:] if frame - next(reversed(it)) <= _PATIENCE]
        distances = [
            (_distance(person, next(reversed(track.values()))), who, which)
            for who, person in enumerate(people)
            for which, track in enumerate(recent)
        ]
        waiting = dict(enumerate(people))
        for distance, who, which in sorted(distances):
            if distance < 1 and who in waiting and frame not in recent[which]:
                recent[which][frame] = waiting.pop(who)
        new = [{frame: person} for person in waiting.values()]
        tracks += new
        recent += new
    return tracks


def _distance(person: np.ndarray, other: np.ndarray) -> float:
    """In the sizes of the first, over the keypoints that both have."""
    steps = np.linalg.norm(person[:, :-1] - other[:, :-1], axis=1)
    size = np.max(np.nanmax(person[:, :-1], axis=0) - np.nanmin(person[:, :-1], axis=0))
    return float(np.nanmean(steps) / size) if size > 0 and np.isfinite(steps).any() else np.inf
