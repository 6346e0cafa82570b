"""Single frames with their skeletons, and the evidence of each bone."""

from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats
from anyview.clips.depth import in_space
from anyview.clips.drawing import side_view
from anyview.layouts import Layout
from anyview.layouts.limbs import limbs_of
from anyview.recognition.explanation.evidence import Hearing
from anyview.recognition.explanation.recording import Recording

_ROUNDING = 1e-3  # seconds
_MOST_ROWS = 720  # Of a video's picture


class Still(NamedTuple):
    bones: Floats
    """Bones x their two ends x (right, down)."""
    evidence: Floats
    """NaN for a bone that the model does not look at."""
    centre: Floats
    size: Floats
    """The width and the height that hold the figure throughout its clip."""
    picture: NDArray[np.uint8] | None = None
    picture_size: tuple[int, int] = (0, 0)


def still_of(
    recording: Recording,
    hearing: Hearing,
    parts: Mapping[str, float],
    seconds: float,
    fps: float | None,
) -> Still:
    """The frame nearest a time: from the video, if one person's skeletons come from one."""
    frame = np.abs(hearing.times - seconds).argmin()
    if (filmed := recording.pixels()) is None:
        points = side_view(hearing.bodies, hearing.layout, hearing.people[0].up)
        return _figure(points, int(frame), hearing.layout, hearing, parts)
    from anyview.video.slow_motion import open_in_real_time

    (path, pixels), clip = filmed, recording.people[0]
    points = clip.layout._body.select(in_space(pixels))[:, None, :, :2]
    shown = np.searchsorted(clip.times, hearing.times[frame])
    still = _figure(points, int(shown), clip.layout, hearing, parts)
    with open_in_real_time(path, fps) as video:
        start = max(hearing.times[frame] - _ROUNDING, 0)
        with closing(video.frames(None, start, 1)) as frames:
            image = next(frames)
    step = -(-image.height // _MOST_ROWS)
    return still._replace(picture=image.rgb()[::step, ::step], picture_size=image.size)


def _figure(
    points: Floats, frame: int, layout: Layout, hearing: Hearing, parts: Mapping[str, float]
) -> Still:
    """`points` is frames x people x body joints x 2."""
    evidence = np.full(points.shape[1:3], np.nan, np.float32)
    for own, whose in zip(evidence, hearing.whose, strict=True):
        for name, joints in limbs_of(layout).items():
            own[joints] = parts.get(whose + name, np.nan)
    drawn = points[:, np.isfinite(evidence)]
    low, high = np.fmin.reduce(drawn, axis=1), np.fmax.reduce(drawn, axis=1)
    bones = np.stack([points[frame], points[frame][:, layout._body.parents]], axis=2)
    return Still(
        bones[:, 1:].reshape(-1, 2, 2),
        evidence[:, 1:].ravel(),
        (low + high)[frame] / 2,
        np.nanquantile(high - low, 0.9, axis=0),
    )
