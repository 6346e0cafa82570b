"""The step that NPZ, NPY and JSON share: named arrays to a clip."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from anyview._support.arrays import Floats
from anyview._support.errors import InputError
from anyview.clips.clip import Clip, as_confidence
from anyview.clips.depth import without_false_depth
from anyview.clips.files.clocks import GIVE_FPS, seconds_of
from anyview.layouts import BUILT_IN, Layout
from anyview.layouts.keypoints import ORDERS, likeliest, usual_orders
from anyview.layouts.matching import Match

# Depth sensors give so many joints too, in pixels as well, but with no score for each.
_SENSORS_COUNTS = (15, 25)


def stored_clip(
    path: Path,
    joints: np.ndarray,
    layout: str | Layout | None,
    arrays: Mapping[str, np.ndarray],
    fps: float | None,
    up: str | None,
    pose_source: dict[str, Any] | None = None,
    *,
    ours: bool,
) -> Clip:
    """``arrays`` may hold "times", "fps" and "confidence"; its timing goes before ``fps``.

    The times in a file of ``ours`` are known to be seconds.
    """
    confidence = arrays.get("confidence")
    if layout is None:
        joints, confidence, layout = _of_a_detector(path, joints, confidence)
    times = arrays.get("times")
    if times is not None and times.ndim == 1 and not ours:
        times = seconds_of(times.astype(np.float64), fps)
    if times is not None:
        fps = None
    elif "fps" in arrays:
        if arrays["fps"].size != 1:
            raise InputError(f"{path}: fps must be a single number.")
        fps = float(arrays["fps"].item())
    elif fps is None:
        raise InputError(f"{path} holds neither times nor fps. {GIVE_FPS}")
    return Clip(
        joints,
        layout,
        fps,
        times=times,
        confidence=confidence,
        up=up,
        sparse=True,
        pose_source=pose_source,
    )


def _of_a_detector(
    path: Path, points: np.ndarray, confidence: np.ndarray | None
) -> tuple[Floats, Floats | None, Layout]:
    """Keypoints whose count tells which they are, in the closest layout."""
    if points.ndim == 3 and points.shape[2] in (2, 3) and (count := points.shape[1]) in ORDERS:
        match = Match(likeliest(ORDERS[count], points), None)
        trust = as_confidence(confidence, points.shape[:2])
        joints, trust = match.joints(
            points[:, match.used], None if trust is None else trust[:, match.used]
        )
        kept, scores, _ = without_false_depth(joints, trust, match.layout, None)
        may_be_a_sensors = scores is None and count in _SENSORS_COUNTS
        if usual_orders(count, has_depth=kept.shape[2] == 3) and not may_be_a_sensors:
            return joints, trust, match.layout
    raise InputError(
        f"{path} does not name its layout. Give one of {', '.join(BUILT_IN)}, to read_clip or as "
        "in 'anyview pose FILE --layout NAME -o take.npz'."
    )
