"""COCO's results, as AlphaPose writes them: a JSON list of each person in each picture.

The last number in "image_id" is the frame. There are no times, so the `fps` is needed.
"""

import re
from pathlib import Path
from typing import Any

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.detections import body_in, detected_clip, require_one_video
from anyview.clips.files.people import Track, require_few
from anyview.layouts import Layout

_PICTURE = re.compile(r"(.{0,300}?)(\d{1,15})\D{0,100}", re.ASCII)


def coco_clip(
    results: list[Any], path: Path, layout: Layout | None, fps: float | None, up: str | None
) -> Clip:
    pictures = [_picture_of(result, place) for place, result in enumerate(results, 1)]
    require_one_video((video for video, _ in pictures), "Give each a file.")
    frames: dict[int, list[Doubles]] = {frame: [] for _, frame in sorted(pictures)}
    tracks: dict[str, Track] = {}
    for (_, frame), result in zip(pictures, results, strict=True):
        if (body := body_in(result, "keypoints", 2, path)) is not None:
            frames[frame].append(body)
            require_few(len(frames[frame]))
            identity = result.get("track_id", result.get("idx"))
            tracks.setdefault(_name_of(identity), {})[frame] = body
    # Without its tracker, AlphaPose gives everybody the same identity.
    is_tracked = sum(map(len, tracks.values())) == sum(map(len, frames.values()))
    return detected_clip(frames, layout, fps, up, _shares, tracks.values() if is_tracked else ())


def _picture_of(result: Any, place: int) -> tuple[str, int]:
    """The words before its number, and that number."""
    if not isinstance(result, dict) or not {"image_id", "keypoints"} <= result.keys():
        raise InputError(
            f'entry {place:,} lacks the "image_id" and "keypoints" of COCO\'s results, and the '
            'file has no "skeletons".'
        )
    picture = _name_of(result["image_id"])
    if not (name := _PICTURE.fullmatch(picture)):
        raise InputError(f"the \"image_id\" '{picture[:40]}' holds no frame number.")
    return name[1], int(name[2])


def _name_of(value: Any) -> str:
    """The same for 7, 7.0, "7" and [7.0]."""
    while isinstance(value, list) and value:
        value = value[0]
    return str(value).removesuffix(".0") if isinstance(value, str | int | float) else ""


def _shares(scores: Doubles) -> Doubles:
    """AlphaPose adds up the scores of the detections that it merges, to as much as 6."""
    return scores.clip(0, 1)
