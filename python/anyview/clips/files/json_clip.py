"""The JSON of skeleton data sets, ``{"skeletons": frames x joints x 3}``, or COCO's results."""

from pathlib import Path

import numpy as np
import orjson

from anyview._support.collector import collector_paused
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.coco_clip import coco_clip
from anyview.clips.files.reading import as_numbers, parsed_json
from anyview.clips.files.stored import stored_clip
from anyview.layouts import Layout

# N-UCLA's files, which others copy, name neither layout nor frame rate.
_USUAL_LAYOUT, _USUAL_JOINTS, _USUAL_FPS = "kinect20", 20, 15.0


@collector_paused()
def read_json(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    content = parsed_json(path)
    if isinstance(content, list):
        return coco_clip(content, path, layout, fps, up)
    if isinstance(content, dict) and "people" in content and "skeletons" not in content:
        raise InputError(f"{path} is one frame from OpenPose. Give the folder that holds it.")
    if not isinstance(content, dict) or "skeletons" not in content:
        raise InputError(f'{path} has no "skeletons" entry with frames x joints x 3 numbers.')
    arrays = {
        key: as_numbers(content[key], key, path)
        for key in ("skeletons", "times", "confidence", "fps")
        if content.get(key) is not None
    }
    joints = arrays.pop("skeletons", np.empty(0))
    named = content.get("layout")
    if named is not None and not isinstance(named, str):
        raise InputError(f'{path}: "layout" must be the name of a built-in layout.')
    up = content.get("up") or up
    if joints.shape[1:2] == (_USUAL_JOINTS,):
        named = named or layout or _USUAL_LAYOUT
        fps = fps if "times" in arrays else fps or _USUAL_FPS
    ours = "joint_names" in content
    return stored_clip(path, joints, named or layout, arrays, fps, up, ours=ours)


def json_text(clip: Clip) -> str:
    """The clip in the form that ``read_json`` takes; missing values are null."""
    arrays = {"times": clip.times, "skeletons": clip.joints, "confidence": clip.confidence}
    content = {"layout": clip.layout.name, "joint_names": clip.layout.names, "up": clip.up} | {
        key: np.ascontiguousarray(array) for key, array in arrays.items() if array is not None
    }
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY).decode()
