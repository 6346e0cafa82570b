"""What the headings of a skeleton table mean.

The time may also be headed t, timestamp, TimeSpan, elapsed or seconds, and the frame frame_index,
frame_id or Frame#. A coordinate may be JOINT_x, JointX, x_JOINT or "Joint X (mm)", and a confidence
conf, visibility, v, score or likelihood. A person may be a track_id or a body_id, and a landmark a
keypoint or a joint.
"""

import re
from itertools import zip_longest
from typing import TypeAlias

from anyview._support.errors import InputError
from anyview._support.spelling import name_key
from anyview.clips.files.table import SECONDS_PER_UNIT, Table

AXES = ("x", "y", "z")
FRAME_KEYS = [
    f"frame{word}" for word in ("", "index", "idx", "number", "num", "no", "id", "count", "s")
]
PERSON_KEYS = [
    who + word for who in ("person", "track", "tracking", "body") for word in ("id", "index", "idx")
] + ["person"]
POINT_KEYS = [
    what + word
    for word in ("name", "", "id", "index", "idx")
    for what in ("landmark", "keypoint", "joint", "bodypart", "marker")
] + ["name"]
CONFIDENCE_KEYS = ["confidence", "conf", "visibility", "vis", "score", "likelihood", "v", "c"]
_TIME_KEYS = (
    *("time", "times", "timestamp", "timestamps", "t", "timespan", "elapsed", "elapsedtime"),
    *("relativetime", "frametime", "unixtime", "datetime", ""),
)

_PART = f"(?P<part>{'|'.join([*AXES, *CONFIDENCE_KEYS])})"
_FORMS = (
    re.compile(rf"(?P<point>.*?[^\W_])[\W_]*{_PART}(?:[\W_]?pos(?:ition)?)?\W*", re.I | re.A),
    re.compile(rf"\W*{_PART}(?:[\W_]+|(?=\d))(?P<point>[^\W_].*)", re.I | re.A),
)
_UNIT = re.compile(r"[(\[]\s*(?:[cm]?m|px|pixels?)\s*[)\]]$", re.IGNORECASE)
_LONGEST_HEADING = 200

Columns: TypeAlias = dict[str, list[int]]  # "x", "y", "z" or "confidence", to its places


def is_header(cells: list[str]) -> bool:
    keys = list(map(_bare, cells))
    if "x" in keys and "y" in keys and (keys.count("x") > 1 or set(keys) & set(POINT_KEYS)):
        return True
    return bool(point_columns(cells))


def join_headings(table: Table) -> None:
    """Where points are named on a row above their X, Y and Z, puts the two together."""
    above = next((cells for cells in reversed(table.titles) if any(cells)), [])
    if list(map(_bare, table.header)).count("x") < 2:
        return
    point, joined = "", []
    for name, heading in zip_longest(above, table.header, fillvalue=""):
        point = name.strip() or point
        is_part = _bare(heading) in (*AXES, *CONFIDENCE_KEYS)
        joined.append(f"{point} {heading}" if is_part else heading or name)
    table.header = joined[: len(table.header)]


def point_columns(header: list[str]) -> dict[str, Columns]:
    """The points that have several axes, as in "nose_x", "NoseX", "x_nose" or "x0"."""

    def by_form(form: re.Pattern[str]) -> dict[str, Columns]:
        points: dict[str, tuple[str, Columns]] = {}
        for place, heading in enumerate(header):
            if match := form.fullmatch(_without_unit(heading)):
                part = match["part"].lower()
                _, columns = points.setdefault(name_key(match["point"]), (match["point"], {}))
                columns.setdefault(part if part in AXES else "confidence", []).append(place)
        return {
            name: columns
            for name, columns in points.values()
            if sum(len(columns.get(axis, ())) for axis in AXES) > 1
        }

    return max(map(by_form, _FORMS), key=len)


def bare_columns(header: list[str]) -> Columns:
    """Those of a table that has a row for each point."""
    columns: Columns = {}
    for place, key in enumerate(map(_bare, header)):
        if key in (*AXES, *CONFIDENCE_KEYS):
            columns.setdefault(key if key in AXES else "confidence", []).append(place)
    return columns


def place_of(table: Table, name: str, columns: Columns, part: str) -> int:
    if part not in columns:
        raise InputError(
            f"{table.path} lacks the columns {name}_{part}. Add them, with empty cells if need be."
        )
    first, *others = columns[part]
    if others and part in AXES:
        raise InputError(f"{table.path} has two columns for '{table.header[others[0]].strip()}'.")
    return first


def time_column(table: Table) -> tuple[int | None, float | None]:
    """Its place, and the seconds in its unit if the heading names one."""
    for name in _TIME_KEYS:
        for unit, seconds in [("", None), *SECONDS_PER_UNIT.items()]:
            if (name or len(unit) > 2) and (place := table.find([name + unit])) is not None:
                return place, seconds
    return None, None


def _without_unit(heading: str) -> str:
    return _UNIT.sub("", heading.strip()[:_LONGEST_HEADING]).strip()


def _bare(heading: str) -> str:
    return name_key(_without_unit(heading))
