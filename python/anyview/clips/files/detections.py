"""The steps that OpenPose's and COCO's JSON share: each frame's unnamed keypoints to a clip."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import seconds_of_frames
from anyview.clips.files.people import Track, follow, main_person
from anyview.clips.files.reading import as_numbers
from anyview.layouts import Layout
from anyview.layouts.keypoints import ORDERS, likeliest
from anyview.layouts.matching import Match


def body_in(person: dict[str, Any], key: str, axes: int, path: Path) -> Doubles | None:
    """Keypoints with their confidence last, and NaN for those not seen. None if none is."""
    numbers = as_numbers(person[key], key, path)
    if numbers.size % (axes + 1):
        raise InputError(f'{path}: "{key}" ends in the middle of a keypoint.')
    points = numbers.reshape(-1, axes + 1)
    seen = (points[:, -1:] > 0) & np.isfinite(points).all(axis=1, keepdims=True)
    return np.where(seen, points, np.nan) if seen.any() else None


def require_one_video(names: Iterable[str], advice: str) -> None:
    """From what the frames' names hold besides their numbers."""
    if len(videos := sorted(set(names))) > 1:
        raise InputError(f"it mixes the frames of '{videos[0]}' and '{videos[1]}'. {advice}")


def detected_clip(
    frames: Mapping[int, list[Doubles]],
    layout: Layout | None,
    fps: float | None,
    up: str | None,
    shares_of: Callable[[Doubles], Doubles],
    tracks: Collection[Track] = (),
    more: Sequence[str] = (),
) -> Clip:
    """The main person among the bodies, which are followed unless their `tracks` are known.

    `more` names the keypoints that come after each body's.
    """
    shapes = {body.shape for bodies in frames.values() for body in bodies}
    if not shapes:
        raise NoPersonError("it holds no body.")
    times = seconds_of_frames(np.array(list(frames), float), fps)
    (count, width), *others = shapes
    own = count - len(more)
    orders = ORDERS.get(own) or ([layout.names] if layout and own == len(layout.names) else [])
    if others or not orders:
        raise InputError(
            f"it has people of {' and '.join(sorted({str(n - len(more)) for n, _ in shapes}))} "
            f"keypoints. All need the same kind, with one of {', '.join(map(str, ORDERS))}."
        )
    person = main_person(tracks or follow(frames, width - 1), width - 1)
    absent = np.full((count, width), np.nan)
    points = np.array([person.get(frame, absent) for frame in frames])
    match = Match(likeliest([[*it, *more] for it in orders], points), layout)
    points = points[:, match.used]
    joints, confidence = match.joints(points[..., :-1], shares_of(np.nan_to_num(points[..., -1])))
    return Clip(joints, match.layout, times=times, confidence=confidence, up=up, sparse=True)
