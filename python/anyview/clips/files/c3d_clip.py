"""C3D, the binary files of optical motion capture."""

import struct
import warnings
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import seconds_of_frames
from anyview.clips.files.motion_capture import captured_clip
from anyview.clips.files.reading import reading
from anyview.layouts import Layout
from anyview.layouts.matching import Match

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
    import c3d

    # The library warns of every optional part that a file lacks.
    with reading(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            reader = c3d.Reader(file)
            frames = int(reader.frame_count)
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
    markers = np.array(rows)
    points = np.where(markers[..., 3:] < 0, np.nan, markers[..., :3])  # by their residuals
    times = seconds_of_frames(np.arange(frames, dtype=float), rate if rate > 0 else fps)
    usual_up = screen[1].strip("+ \0").lower() if screen else "z"
    return captured_clip(match, points, times, up, usual_up)


def _labels(reader: Any) -> list[str]:
    """A parameter holds 255 at most, and further ones are numbered."""
    parts = (reader.get(f"POINT:LABELS{number if number > 1 else ''}") for number in count(1))
    labels = [str(label) for part in takewhile(bool, parts) for label in part.string_array]
    return labels[: reader.point_used]
