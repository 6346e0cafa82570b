"""Seconds, from whatever a file counts time in.

Times of no stated unit get the one that gives 5 to 240 frames a second. If such a clock starts
after the first hour, the clip starts at zero.

With an `fps`, whole times such as 0, 5, 10 may be frame numbers. They are a clock if they give
about that rate, or if as frames they would be over a second apart. Otherwise, even steps of up to 8
are frames, and uneven longer ones are a clock. The rest, such as 0, 10, 20, is refused.
"""

import re

import numpy as np

from anyview import _core
from anyview._support.arrays import Doubles
from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.files.numbers import without_thousands
from anyview.clips.files.table import Table

# Seconds in a unit, with the frame rates that are plausible in it. No step fits two of them.
_UNITS = (
    (1e-3, 5, 241),
    (1e-6, 5, 241),
    (1e-7, 5, 35),  # The ticks of the Kinect's clock
    (1e-9, 5, 241),
)
_TIME = re.compile(
    r"\+?(?:(?:(\d{1,6}):)?(\d{1,6}):(?=[0-5]?\d(?!\d)))?(\d{1,15}(?:[.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?"
    r"(?:\s*(?:s|secs?|seconds?))?",
    re.ASCII | re.IGNORECASE,
)

_HOUR = 3600
_FASTEST_USUAL_RATE = 120
GIVE_FPS = "Give its frame rate, as --fps or fps."


def seconds_of(stamps: Doubles, fps: float | None) -> Doubles:
    """From times of no stated unit. With `fps`, whole numbers may count frames."""
    if _core.are_seconds(stamps):
        return stamps
    steps = np.diff(stamps)
    step = float(np.median(steps[steps > 0]))
    unit = next((it for it, low, high in _UNITS if low * step * it <= 1 <= high * step * it), None)
    may_count = fps is not None and (stamps == np.round(stamps)).all()
    if unit and not (fps and may_count and _count_frames(stamps, step, 1 / (step * unit), fps)):
        # A clock that starts late has nothing to do with that of the video.
        start = float(stamps[0])
        return (stamps - (start if abs(start) * unit > _HOUR else 0)) * unit
    if may_count:
        return seconds_of_frames(stamps, fps)
    raise InputError(
        f"the times are {step:g} apart, which is no usual frame rate in seconds, milliseconds or "
        "nanoseconds. For frame numbers, give the fps; in a CSV, a heading such as 'time (s)' or "
        "'time (ms)' names the unit."
    )


def _count_frames(stamps: Doubles, step: float, rate: float, fps: float) -> bool:
    """Whether these are the numbers of every so many frames, though as times they give `rate`.

    `fps` alone does not settle it, since it may have been given for other files.
    """
    if abs(rate - fps) < 0.1 * fps or step > fps or stamps[0] > MAX_FRAMES:
        return False
    is_stride, is_too_fast = not (np.diff(stamps) % step).any(), rate > _FASTEST_USUAL_RATE
    if is_stride != is_too_fast:
        raise InputError(
            f"the times are {step:g} apart, so they may be frame numbers, or a clock at {rate:.3g} "
            f"frames a second and not the {fps:g} that were given. In a CSV, head the column "
            "'frame' or 'time (ms)'; elsewhere, give the times in seconds."
        )
    return is_stride


def seconds_of_frames(numbers: Doubles, fps: float | None, first: int | None = None) -> Doubles:
    """Frame `first` is at time zero. Unless it is known, frames count from 0 or from 1."""
    if fps is None:
        raise InputError(f"it has no times. {GIVE_FPS}")
    return (numbers - (float(numbers[0] == 1) if first is None else first)) / fps


def read_time(table: Table, line: int, cell: str, unit: float = 1) -> float:
    """Seconds from "62.5", "1:02,5" or "0:01:02.5". A plain number counts ``unit`` seconds."""
    match = _TIME.fullmatch(without_thousands(cell.strip()))
    if match is None:
        found = f"'{cell.strip()[:40]}' is not a time" if cell.strip() else "a time is missing"
        raise table.error(line, f"{found}. Write seconds, m:ss or h:mm:ss, such as 1:02.5.")
    number = float(match[3].replace(",", ".") + (match[4] or ""))
    if match[2] is None:
        return number * unit
    return round(3600 * int(match[1] or 0) + 60 * int(match[2]) + number, 9)


def mostly_repeat(stamps: Doubles) -> bool:
    return len(stamps) > 2 and 2 * int(np.sum(stamps[1:] == stamps[:-1])) >= len(stamps)
