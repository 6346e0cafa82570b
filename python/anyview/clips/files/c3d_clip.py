"""C3D, the binary files of optical motion capture."""

import struct
import warnings
from itertools import count, takewhile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import seconds_of_frames
from anyview.clips.files.motion_capture import captured_clip
from anyview.clips.files.reading import reading
from anyview.layouts import Layout
from anyview.layouts.matching import Match

_MOST_COUNTED = 65535
# What the library raises on a damaged file.
_DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    MemoryError,
    NameError,
    TypeError,
    ValueError,
    struct.error,
)


def read_c3d(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    # The library warns of every optional part that a file lacks.
    with reading(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            reader = _reader(file, path.stat().st_size)
            frames = reader.frame_count
            if not 0 < frames <= MAX_FRAMES:
                raise ValueError(f"it has {frames:,} frames, where 1 to {MAX_FRAMES:,} may be")
            match = Match(_labels(reader), layout)
            rows = [points[match.used, :4] for _, points, _ in reader.read_frames(copy=False)]
            if len(rows) < frames:
                raise ValueError(f"it ends after {len(rows):,} of its {frames:,} frames")
            rate, screen = float(reader.point_rate), reader.get_screen_axis()
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{path} is damaged, or is not a C3D file: {error}.") from error
    while reader.is_uncounted and len(rows) > 1 and not rows[-1].any():
        rows.pop()  # Zeros fill the file's last block.
    markers = np.array(rows)
    points = np.where(markers[..., 3:] < 0, np.nan, markers[..., :3])  # by their residuals
    times = seconds_of_frames(np.arange(len(rows), dtype=float), rate if rate > 0 else fps)
    usual_up = screen[1].strip("+ \0").lower() if screen else "z"
    return captured_clip(match, points, times, up, usual_up)


def _reader(file: BinaryIO, size: int) -> Any:
    """The library's reader, for more frames than the format's 16 bits can count as well."""
    import c3d

    stated = c3d.Reader(file)
    first, last = int(stated.first_frame), int(stated.last_frame)
    if uncounted := last == _MOST_COUNTED:
        if (rotations := stated.get("ROTATION:USED")) and rotations.uint16_value:
            raise InputError(
                "its frames are too many to count, and rotations follow them; export it in parts "
                "or without rotations"
            )
        numbers = 4 * int(stated.point_used) + int(stated.analog_used) * int(
            stated.analog_per_frame
        )
        room = size - 512 * (int(stated.header.data_block) - 1)
        last = max(last, first + room // (numbers * (4 if stated.point_scale < 0 else 2)) - 1)

    class Reader(c3d.Reader):  # type: ignore[misc]
        first_frame, last_frame, is_uncounted = first, last, uncounted

    return Reader(file)


def _labels(reader: Any) -> list[str]:
    """A parameter holds 255 at most, and further ones are numbered."""
    parts = (reader.get(f"POINT:LABELS{number if number > 1 else ''}") for number in count(1))
    labels = [str(label) for part in takewhile(bool, parts) for label in part.string_array]
    return labels[: reader.point_used]
