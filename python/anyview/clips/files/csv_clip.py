"""A clip as CSV: a row per frame, with a time column and named joint columns."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from anyview import _core
from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.clip import Clip
from anyview.clips.files.numbers import MINUS_SIGN, is_missing, read_numbers
from anyview.clips.files.table import (
    SECONDS_PER_UNIT,
    Row,
    Table,
    as_text,
    column_key,
    open_table,
    write_table,
)
from anyview.clips.up import UP_AXES
from anyview.layouts import BUILT_IN, Layout

_AXES = ("x", "y", "z")
_CONFIDENCE_NAMES = ("confidence", "conf", "visibility", "score")
_TIME_NAMES = ("time", "times", "timestamp", "t", "")
_JOINT_COLUMN = re.compile(f"(.+?)({'|'.join(_AXES + _CONFIDENCE_NAMES)})")
_LENGTH_UNIT = re.compile(r"[(\[]\s*[cm]?m\s*[)\]]\s*$", re.IGNORECASE)
_ROWS_PER_BLOCK = 1024

_Columns = dict[str, dict[str, int]]  # joint, then "x", "y", "z" or "confidence", to its place


def read_csv(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    wanted = "joint columns such as left_shoulder_x, left_shoulder_y, left_shoulder_z"
    with open_table(path, _is_header, wanted) as table:
        columns = _joint_columns(table)
        layout = layout or _closest_layout(columns)
        joints = _select(columns, layout, path)
        time_place, unit = _time_column(table)
        if time_place is None and fps is None:
            raise InputError(f"{path} has no column named 'time'. Add one, or give the fps.")
        rated = [index for index, joint in enumerate(joints) if "confidence" in joint]
        places = [joint[axis] for joint in joints for axis in _AXES]
        places += [joints[index]["confidence"] for index in rated]
        places += [] if time_place is None else [time_place]
        stated_up: list[str] = []
        rows = _noting_up(table, stated_up)
        numbers = read_numbers(table, rows, places, MAX_FRAMES, required=time_place)

    if not len(numbers):
        raise InputError(f"{path} has a header but no rows.")
    positions = numbers[:, : 3 * len(joints)].reshape(len(numbers), -1, 3)
    confidence = None
    if rated:
        confidence = np.full(positions.shape[:2], np.nan)
        confidence[:, rated] = numbers[:, 3 * len(joints) :][:, : len(rated)]
        confidence = np.where(np.isnan(confidence), ~np.isnan(positions).any(axis=2), confidence)
    times = None if time_place is None else _seconds(numbers[:, -1], unit, path)
    fps = fps if times is None else None
    up = stated_up[0] if stated_up else up
    return Clip(
        positions,
        layout,
        fps,
        times=times,
        confidence=confidence,
        up=up,
        sparse=True,
        name=str(path),
    )


def write_csv(clip: Clip, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        print_csv(clip, file)


def print_csv(clip: Clip, file: TextIO) -> None:
    parts = _AXES if clip.confidence is None else (*_AXES, "confidence")
    time = "time (s)" if _doubt_about(clip.times) else "time"
    header = [time, *(f"{name}_{part}" for name in clip.layout.names for part in parts)]
    write_table(file, [header if clip.up is None else [*header, "up_axis"]])
    file.writelines(_lines(clip))


def _lines(clip: Clip) -> Iterator[str]:
    ending = "\n" if clip.up is None else f",{as_text(clip.up)}\n"
    for start in range(0, len(clip), _ROWS_PER_BLOCK):
        block = slice(start, start + _ROWS_PER_BLOCK)
        values = clip.joints[block]
        if clip.confidence is not None:
            values = np.dstack([values, clip.confidence[block]])
        rows = values.reshape(len(values), -1).tolist()
        template = "%r" + ",%.9g" * len(rows[0]) + ending  # nine digits give any float32 back
        for seconds, row in zip(clip.times[block].tolist(), rows, strict=True):
            yield (template % (seconds, *row)).replace("nan", "")


def _noting_up(table: Table, stated: list[str]) -> Iterator[Row]:
    """The table's rows. The axis that any of them names goes into ``stated``."""
    place = table.find(["upaxis"])
    for line, cells in table.rows():
        if place is not None and not is_missing(cells[place]):
            axis = cells[place].strip().lstrip("'=+").replace(MINUS_SIGN, "-").lower()
            if axis not in (allowed := stated or UP_AXES):
                cause = f"the up axis is '{cells[place][:40]}', but must be {' or '.join(allowed)}"
                raise table.error(line, f"{cause}, and the same in every row.")
            stated[:] = [axis]
        yield line, cells


def _joint_key(name: str) -> str:
    return column_key(_LENGTH_UNIT.sub("", name)).replace("center", "centre")


def _is_header(cells: list[str]) -> bool:
    keys = {_joint_key(cell) for cell in cells}
    return any(len(key) > 1 and key[-1] == "x" and f"{key[:-1]}y" in keys for key in keys)


def _joint_columns(table: Table) -> _Columns:
    columns: _Columns = {}
    for place, heading in enumerate(table.header):
        if match := _JOINT_COLUMN.fullmatch(_joint_key(heading)):
            part = "confidence" if match[2] in _CONFIDENCE_NAMES else match[2]
            if columns.setdefault(match[1], {}).setdefault(part, place) != place:
                raise InputError(f"{table.path} has two columns for '{heading.strip()}'.")
    return columns


def _closest_layout(columns: _Columns) -> Layout:
    def mismatches(layout: Layout) -> int:
        return len(set(map(_joint_key, layout.names)) ^ columns.keys())

    return min(BUILT_IN.values(), key=mismatches)


def _select(columns: _Columns, layout: Layout, path: Path) -> list[dict[str, int]]:
    joints = [columns.get(_joint_key(name), {}) for name in layout.names]
    if any(joints) and not any("z" in joint for joint in joints):
        raise InputError(f"{path} has no z columns. 2D keypoints cannot be used.")
    missing = [
        f"{name}_{axis}"
        for name, joint in zip(layout.names, joints, strict=True)
        for axis in _AXES
        if axis not in joint
    ]
    if missing:
        listed = ", ".join(missing[:6]) + (f" and {len(missing) - 6} more" * (len(missing) > 6))
        raise InputError(
            f"{path} lacks the columns {listed} of the layout {layout.name}. Add them, with empty "
            "cells if need be, or name the file's layout."
        )
    return joints


def _time_column(table: Table) -> tuple[int | None, float | None]:
    """Its place, and the seconds in its unit if the heading names one."""
    for name in _TIME_NAMES:
        for unit, seconds in [("", None), *SECONDS_PER_UNIT.items()]:
            if (name or len(unit) > 2) and (place := table.find([name + unit])) is not None:
                return place, seconds
    return None, None


def _seconds(times: NDArray[np.float64], unit: float | None, path: Path) -> NDArray[np.float64]:
    if unit is None and (doubt := _doubt_about(times)):
        raise InputError(f"{path}: {doubt}. If they are right, head the column 'time (s)'.")
    return times * (unit or 1)


def _doubt_about(times: NDArray[np.float64]) -> str | None:
    """Why these times are hardly the seconds of a recording, if so."""
    with np.errstate(all="ignore"):
        step = np.median(np.diff(times)) if len(times) > 2 else np.nan
    if not _core.are_seconds(times):
        return (
            f"the times are {step:g} apart. For other units write 'time (ms)' or 'time (us)'; for "
            "frame numbers write 'frame' and give the fps"
        )
    if step == 0:
        return "most times repeat the one before, as when a spreadsheet has rounded them"
    return None
