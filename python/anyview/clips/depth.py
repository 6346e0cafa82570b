"""Keypoints without depth."""

import numpy as np

from anyview import _core
from anyview._support.arrays import Floats, floats
from anyview._support.errors import InputError
from anyview.clips.up import native_up
from anyview.layouts import BUILT_IN, Layout


def without_false_depth(
    joints: Floats, confidence: Floats | None, layout: Layout, up: str | None
) -> tuple[Floats, Floats | None, str | None]:
    """The joints, in 2D unless their third column is a depth, with their confidence and `up`."""
    third = layout._body.third_column(joints, native_up(up)) if joints.shape[2] == 3 else None
    joints, confidence = without_third(joints, confidence, third)
    if joints.shape[2] == 2 and up in ("z", "-z"):
        raise InputError(f"2D keypoints have no z axis, so up cannot be {up!r}")
    return joints, confidence, up or ("-y" if joints.shape[2] == 2 else None)


def without_third(
    joints: Floats, confidence: Floats | None, third: _core.ThirdColumn | None
) -> tuple[Floats, Floats | None]:
    """Drops a third column that the core has found to be no depth. None leaves the joints alone."""
    if joints.shape[2] == 2 or third in (None, _core.ThirdColumn.depth):
        return joints, confidence
    if third is _core.ThirdColumn.confidence and confidence is None:
        confidence = np.nan_to_num(joints[..., 2]).clip(0, 1)
    return joints[..., :2], confidence


def in_space(joints: Floats) -> Floats:
    """2D keypoints as the core holds them, with a depth of zero."""
    if joints.shape[2] == 3:
        return joints
    return np.dstack([joints, np.zeros(joints.shape[:2], np.float32)])


def detectors_layout(joints: np.ndarray) -> Layout | None:
    """MediaPipe's or YOLO's, if the frames can only be theirs."""
    for layout in (BUILT_IN[it] for it in ("blazepose33", "blazepose75", "coco17")):
        if joints.shape[1:] in ((len(layout.names), 2), (len(layout.names), 3)):
            kept, _, _ = without_false_depth(floats(joints, "joints"), None, layout, None)
            # Human3.6M has 17 joints too, but is known in 3D.
            return layout if layout != "coco17" or kept.shape[2] == 2 else None
    return None
