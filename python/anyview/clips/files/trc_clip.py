"""The TRC marker files of OpenSim and others: a table below a few lines of settings.

If the times are rounded until they repeat, the frame numbers and DataRate give the clock. Unnamed
markers are ignored, and the usual `up` is y.
"""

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
        names = _names(table.header[2:])
        match = Match(names, layout)
        table.header = table.header[:2] + [f"{name} {axis}" for name in names for axis in "XYZ"]
        places = [0, 1, *(2 + 3 * point + axis for point in match.used for axis in range(3))]
        numbers = read_numbers(table, _frames(table), places, MAX_FRAMES, required=0)
    if not len(numbers):
        raise InputError(f"{path} has a header but no rows.")
    frames, times = numbers[:, 0], numbers[:, 1]
    fps = _setting(table, "datarate") or fps
    # Some writers round the times to two decimals, or leave them out.
    if not (times[1:] > times[:-1]).all():
        times = seconds_of_frames(frames, fps)
    points = numbers[:, 2:].reshape(len(numbers), -1, 3)
    return captured_clip(match, points, seconds_of(times, fps), up, "y")


def _is_header(cells: list[str]) -> bool:
    return [name_key(cell)[:5] for cell in cells[:2]] == ["frame", "time"]


def _names(headings: list[str]) -> list[str]:
    """A name stands above its marker's X and may be blank, unless the names are packed together."""
    named = {place: name for place, name in enumerate(headings) if name.strip()}
    if len({place % 3 for place in named}) != 1:
        return list(named.values())
    return headings[min(named) % 3 : max(named) + 1 : 3]


def _frames(table: Table) -> Iterator[Row]:
    """X1, Y1, Z1 and so on come first. Rows may stop early, or go on with unnamed markers."""
    rows = table.rows(pad=True, longer=True)
    for line, cells in dropwhile(lambda row: "x1" in map(name_key, row[1][:3]), rows):
        if sum(bool(cell.strip()) for cell in cells[len(table.header) :]) % 3:
            raise table.error(line, "the cells after the named markers are no whole X, Y and Z.")
        yield line, cells


def _setting(table: Table, key: str) -> float | None:
    lines = [cells for cells in table.titles if any(cells)]
    for keys, values in pairwise(lines):
        if text := dict(zip(map(name_key, keys), values, strict=False)).get(key):
            try:
                return max(float(text.replace(",", ".")), 0)
            except ValueError:
                return None
    return None
