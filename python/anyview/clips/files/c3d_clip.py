"""C3D, the binary files of optical motion capture.

Frame 1 is at time zero, so a cropped trial keeps the times of the whole. The usual `up` is
POINT:Y_SCREEN, or else z. A header counts to 65,535 frames, so a longer file that gives no other
count is read to its end.
"""

from pathlib import Path

import numpy as np

from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.clip import Clip
from anyview.clips.files.c3d_format import BLOCK, C3dFile
from anyview.clips.files.clocks import seconds_of_frames
from anyview.clips.files.motion_capture import captured_clip
from anyview.clips.files.reading import reading
from anyview.layouts import Layout
from anyview.layouts.matching import Match

_MOST_COUNTED = 0xFFFF


def read_c3d(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    with reading(path), path.open("rb") as file:
        try:
            c3d = C3dFile(file, path.stat().st_size)
            first, least, most = _extent(c3d)
            frames = min(most, c3d.room)
            if frames < least:
                raise ValueError(f"it ends after {frames:,} of its {least:,} frames")
            if not 0 < frames <= MAX_FRAMES:
                raise InputError(f"it has {frames:,} frames, where 1 to {MAX_FRAMES:,} may be.")
            match = Match(c3d.labels(), layout)
            points = c3d.points(frames, match.used)
            screen = c3d.texts("POINT:Y_SCREEN")
        except InputError:
            raise
        except ValueError as error:
            raise InputError(f"{path} is damaged, or is not a C3D file: {error}.") from error
    # Zeros fill the file's last block.
    while len(points) > max(least, 1, frames - BLOCK // c3d.frame_bytes) and not points[-1].any():
        points = points[:-1]
    numbers = max(first, 1) + np.arange(len(points), dtype=float)
    times = seconds_of_frames(numbers, c3d.rate if c3d.rate > 0 else fps, first=1)
    return captured_clip(match, points, times, up, screen[0].strip("+").lower() if screen else "z")


def _extent(c3d: C3dFile) -> tuple[int, int, int]:
    """The first frame's number, and the fewest and the most frames that the file claims.

    Past 16 bits, writers stop their counts or let them wrap, and some add longer ones.
    """
    start, end = (_long(c3d, f"TRIAL:ACTUAL_{bound}_FIELD") for bound in ("START", "END"))
    # A program that crops a trial may leave those of the whole.
    if end > _MOST_COUNTED and c3d.last in (_MOST_COUNTED, end & _MOST_COUNTED):
        return start, end - start + 1, end - start + 1
    in_header = (c3d.last - c3d.first + 1) & _MOST_COUNTED
    stated = int(c3d.number("POINT:LONG_FRAMES") or c3d.number("POINT:FRAMES")) or in_header
    least, most = sorted((stated, in_header))
    has_stopped = _MOST_COUNTED in (c3d.last, stated) and stated <= _MOST_COUNTED
    if c3d.number("ROTATION:USED"):
        if has_stopped:
            raise InputError(
                "its frames are too many to count, and rotations follow them. Export it in parts "
                "or without rotations."
            )
        return c3d.first, stated, stated
    if stated > _MOST_COUNTED:
        return c3d.first, stated, stated
    if has_stopped or c3d.room > least + _MOST_COUNTED:
        return c3d.first, most, c3d.room
    return c3d.first, least, most


def _long(c3d: C3dFile, name: str) -> int:
    """From its lower and its upper 16 bits."""
    low, high, *_ = *c3d.numbers(name), 0, 0
    return int(low) + (int(high) << 16)
