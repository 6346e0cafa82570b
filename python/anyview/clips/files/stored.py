"""The step that NPZ and JSON share: named arrays to a clip."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.depth import detectors_layout
from anyview.clips.files.clocks import GIVE_FPS, seconds_of
from anyview.layouts import BUILT_IN, Layout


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
    layout = layout or detectors_layout(joints)
    if layout is None:
        raise InputError(f"{path} does not name its layout. Give one of {', '.join(BUILT_IN)}.")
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
        confidence=arrays.get("confidence"),
        up=up,
        sparse=True,
        pose_source=pose_source,
    )
