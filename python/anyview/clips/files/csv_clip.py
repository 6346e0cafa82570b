"""A clip from CSV: a row for each frame, or for each joint of each frame.

`csv_columns` has the headings. The joints' names may stand on a row of their own above X, Y and Z,
and a row of units may follow the header. "NA", "#N/A", "NaN" and "-" are missing values. A row with
too few or too many cells is refused, since its values would land in the wrong joints. So are times
that mostly repeat, unless the `fps` is given or the heading "time (s)" confirms them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError
from anyview._support.limits import MAX_FRAMES
from anyview.clips.clip import Clip
from anyview.clips.files import csv_columns
from anyview.clips.files.clocks import (
    GIVE_FPS,
    mostly_repeat,
    read_time,
    seconds_of,
    seconds_of_frames,
)
from anyview.clips.files.csv_columns import AXES, Columns, place_of
from anyview.clips.files.numbers import MINUS_SIGN, as_shares, is_missing, read_numbers
from anyview.clips.files.people import Track, main_person, require_few
from anyview.clips.files.table import Row, Table, open_table
from anyview.clips.up import UP_AXES
from anyview.layouts import Layout
from anyview.layouts.keypoints import likeliest, numbered
from anyview.layouts.matching import Match

_MAX_NAMES = 10_000


def read_csv(path: Path, layout: Layout | None, fps: float | None, up: str | None) -> Clip:
    wanted = "joint columns such as left_shoulder_x, left_shoulder_y, left_shoulder_z"
    with open_table(path, csv_columns.is_header, wanted) as table:
        csv_columns.join_headings(table)
        rows = _Rows(table)
        is_long = "point" in rows.places and {"x", "y"} <= rows.bare.keys()
        match, points, marks = (_read_long if is_long else _read_wide)(rows, layout)
    if "person" in marks:
        points, marks = _of_main_person(points, marks, points.shape[2] - rows.has_confidence)
    shares = None
    if rows.has_confidence:
        points, scores = points[..., :-1], points[..., -1]
        given = ~np.isnan(points).any(axis=2)
        shares = np.where(np.isnan(scores), given, as_shares(np.nan_to_num(scores)))
    joints, confidence = match.joints(points, shares)
    times = _seconds(marks, rows.unit, fps, len(joints))
    return Clip(
        joints, match.layout, times=times, confidence=confidence, up=rows.up or up, sparse=True
    )


class _Rows:
    """A table's rows as numbers, with the marks that say when and whose each one is."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.bare = csv_columns.bare_columns(table.header)
        time, self.unit = csv_columns.time_column(table)
        places = {
            "time": time,
            "frame": table.find(csv_columns.FRAME_KEYS),
            "person": table.find(csv_columns.PERSON_KEYS),
            "point": table.find(csv_columns.POINT_KEYS) if self.bare else None,
        }
        self.places = {key: place for key, place in places.items() if place is not None}
        self.names: dict[str, dict[str, int]] = {"person": {}, "point": {}}
        self.up: str | None = None
        self.has_confidence = False

    def read(self, points: dict[str, Columns]) -> tuple[Doubles, dict[str, Doubles]]:
        """Rows x points x coordinates, with any confidence last, and the marks' columns."""
        parts = [it for it in (*AXES, "confidence") if any(it in c for c in points.values())]
        self.has_confidence = "confidence" in parts
        cells = {
            index * len(parts) + number: place_of(self.table, name, columns, part)
            for index, (name, columns) in enumerate(points.items())
            for number, part in enumerate(parts)
            if part in AXES or part in columns
        }
        rows = self.table.rows()
        first = list(islice(rows, 3))
        # A column may be there and unused, or hold the names of pictures.
        for key in {"time", "frame"} & self.places.keys():
            texts = [row[self.places[key]].strip() for _, row in first]
            if all(is_missing(it) or (key == "frame" and it[-1].isalpha()) for it in texts):
                del self.places[key]
        required = self.places.get("time", self.places.get("frame"))
        places = [*cells.values(), *self.places.values()]
        coded = map(self._coded, self._noting_up(chain(first, rows)))
        numbers = read_numbers(self.table, coded, places, MAX_FRAMES, required=required)
        if not len(numbers):
            raise InputError(f"{self.table.path} has a header but no rows.")
        values = np.full((len(numbers), len(points) * len(parts)), np.nan)
        values[:, list(cells)] = numbers[:, : len(cells)]
        marks = dict(zip(self.places, numbers[:, len(cells) :].T, strict=True))
        return values.reshape(len(numbers), len(points), -1), marks

    def _coded(self, row: Row) -> Row:
        """With numbers for names, and for times of day."""
        line, cells = row
        for key, codes in self.names.items():
            if (place := self.places.get(key)) is not None and not is_missing(cells[place]):
                cells[place] = str(codes.setdefault(cells[place].strip(), len(codes)))
                if len(codes) > _MAX_NAMES:
                    raise self.table.error(line, f"there are over {_MAX_NAMES:,} names of a {key}.")
        if (place := self.places.get("time")) is not None and ":" in cells[place]:
            try:
                moment = datetime.fromisoformat(cells[place].strip())
                seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            except ValueError:
                seconds = read_time(self.table, line, cells[place])
            cells[place], self.unit = f"{seconds * 1e6:.0f}e-6", 1.0  # It needs no decimal mark.
        return row

    def _noting_up(self, rows: Iterator[Row]) -> Iterator[Row]:
        place = self.table.find(["upaxis"])
        for line, cells in rows:
            if place is not None and not is_missing(cells[place]):
                axis = cells[place].strip().lstrip("'=+").replace(MINUS_SIGN, "-").lower()
                if axis not in (allowed := [self.up] if self.up else UP_AXES):
                    cause = f"the up axis is '{cells[place][:40]}', but must be"
                    cause += f" {' or '.join(allowed)}, and the same in every row."
                    raise self.table.error(line, cause)
                self.up = axis
            yield line, cells


def _read_wide(rows: _Rows, layout: Layout | None) -> tuple[Match, Doubles, dict[str, Doubles]]:
    points = list(csv_columns.point_columns(rows.table.header).items())
    has_depth = any("z" in columns for _, columns in points)
    orders = numbered([name for name, _ in points], layout, has_depth)
    used = _used_by_any(orders, layout)
    values, marks = rows.read(dict(points[index] for index in used))
    return *_matched(orders, layout, used, values), marks


def _read_long(rows: _Rows, layout: Layout | None) -> tuple[Match, Doubles, dict[str, Doubles]]:
    values, marks = rows.read({"": rows.bare})
    names = list(rows.names["point"])
    orders = numbered(names, layout, "z" in rows.bare)
    used = _used_by_any(orders, layout)
    point, clock = marks.pop("point"), marks.get("frame", marks.get("time"))
    if clock is None:
        raise InputError("it has a row for each joint, and so needs a column 'frame' or 'time'.")
    keys = np.nan_to_num([clock, marks.get("person", 0 * clock)]).T
    _, firsts, frame = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    if 2 * len(firsts) > len(values):
        raise InputError("it has a row for each joint, but they do not share their frames.")
    points = np.full((len(firsts), len(used), values.shape[2]), np.nan)
    for slot, code in enumerate(used):
        own = point == code
        if len(np.unique(frame.ravel()[own])) < own.sum():
            raise InputError(
                f"'{names[code][:40]}' comes twice in a frame. For several people, add a column "
                "'person'."
            )
        points[frame.ravel()[own], slot] = values[own, 0]
    return *_matched(orders, layout, used, points), {key: it[firsts] for key, it in marks.items()}


def _used_by_any(orders: list[Sequence[str]], layout: Layout | None) -> list[int]:
    return sorted({index for names in orders for index in Match(names, layout).used})


def _matched(
    orders: list[Sequence[str]], layout: Layout | None, used: list[int], points: Doubles
) -> tuple[Match, Doubles]:
    """The match of the likeliest order, and those of the `used` points that it needs."""
    shortened: list[Sequence[str]] = [[names[index] for index in used] for names in orders]
    match = Match(orders[shortened.index(likeliest(shortened, points))], layout)
    return match, points if match.used == used else points[:, np.searchsorted(used, match.used)]


def _of_main_person(
    points: Doubles, marks: dict[str, Doubles], axes: int
) -> tuple[Doubles, dict[str, Doubles]]:
    """A row for each frame, which is missing where only others are there."""
    people, clock = np.nan_to_num(marks["person"], nan=-1), marks.get("frame", marks.get("time"))
    if clock is None:
        if np.count_nonzero(np.diff(named := people[people >= 0])) > len(np.unique(named)):
            raise InputError("its people take turns, so it needs a column 'frame' or 'time'.")
        return points, marks
    # A rounded clock repeats, so a frame is a time and how often that person has had it before.
    had: Counter[tuple[float, float]] = Counter()
    keys = []
    for who, time in zip(people.tolist(), np.nan_to_num(clock).tolist(), strict=True):
        keys.append((time, had[who, time]))
        had[who, time] += 1
    _, firsts, frames, crowds = np.unique(
        keys, axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    if len(firsts) == len(points):
        return points, marks
    require_few(int(crowds.max()))
    points = np.where(points[..., :axes].any(axis=2, keepdims=True), points, np.nan)
    tracks: dict[float, Track] = {}
    for row in np.flatnonzero(np.isfinite(points[..., 0]).any(axis=1)):
        tracks.setdefault(people[row], {})[int(frames[row])] = points[row]
    if any(list(track) != sorted(track) for track in tracks.values()):
        raise InputError("it has several people, and one's frames or times are out of order.")
    person, absent = main_person(tracks.values(), axes), np.full(points.shape[1:], np.nan)
    kept = np.array([person.get(frame, absent) for frame in range(len(firsts))])
    return kept, {key: column[firsts] for key, column in marks.items()}


def _seconds(
    marks: dict[str, Doubles], unit: float | None, fps: float | None, count: int
) -> Doubles:
    times = marks.get("time")
    if times is not None and unit is not None:
        return times * unit
    if times is not None and not mostly_repeat(times):
        return seconds_of(times, fps)
    if times is not None and fps is None:
        raise InputError(
            "most times repeat the one before, as when a spreadsheet has rounded them. "
            f"{GIVE_FPS} If they are right, head the column 'time (s)'."
        )
    if fps is None:
        raise InputError(f"it has no column named 'time'. {GIVE_FPS}")
    frames = marks.get("frame")
    if frames is None or (frames % 1).any() or (np.diff(frames) < 0).any():
        frames = np.arange(count, dtype=float)
    return seconds_of_frames(frames, fps)
