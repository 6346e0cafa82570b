"""The TRC marker files of OpenSim and others: a table below a few lines of settings."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise
from pathlib import Path

from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview._support.spelling import name_key
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import seconds_of, seconds_of_frames
from anyview.clips.files.motion_capture import captured_clip
from anyview.clips.files.numbers import read_numbers
from anyview.clips.files.table import Row, Table, open_table
from anyview.layouts import Layout
from anyview.layouts.matching import Match


def read_trc(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    with open_table(path, _is_header, "Frame#, Time and the markers' names") as table:
        names = [name for name in table.header[2:] if name.strip()]
        match = Match(names, layout)
        table.header = table.header[:2] + [f"{name} {axis}" for name in names for axis in "XYZ"]
        places = [0, 1, *(2 + 3 * point + axis for point in match.used for axis in range(3))]
        numbers = read_numbers(table, _frames(table), places, MAX_FRAMES, required=0)
    if not len(numbers):
        raise InputError(f"{path} has a header but no rows.")
    frames, times = numbers[:, 0], numbers[:, 1]
    # Some writers round the times to two decimals, or leave them out.
    if not (times[1:] > times[:-1]).all():
        times = seconds_of_frames(frames, _setting(table, "datarate") or fps)
    points = numbers[:, 2:].reshape(len(numbers), -1, 3)
    return captured_clip(match, points, seconds_of(times, fps), up, "y")


def _is_header(cells: list[str]) -> bool:
    return [name_key(cell)[:5] for cell in cells[:2]] == ["frame", "time"]


def _frames(table: Table) -> Iterator[Row]:
    """Rows may stop before markers that are missing. X1, Y1, Z1 and so on come first."""
    return dropwhile(lambda row: "x1" in map(name_key, row[1][:3]), table.rows(pad=True))


def _setting(table: Table, key: str) -> float | None:
    lines = [cells for cells in table.titles if any(cells)]
    for keys, values in pairwise(lines):
        if text := dict(zip(map(name_key, keys), values, strict=False)).get(key):
            try:
                return max(float(text.replace(",", ".")), 0)
            except ValueError:
                return None
    return None
