"""A list as people type it: path and label, and optionally subject, camera, start and end."""

from collections.abc import Iterator

from anyview._support.spelling import name_key
from anyview.clips.files.clocks import read_time
from anyview.clips.files.table import SECONDS_PER_UNIT, Table
from anyview.datasets.lists.rows import Row

_COLUMN_NAMES = {
    "path": ("path", "filepath", "file", "filename", "video", "clip"),
    "label": ("label", "action", "class", "behavior", "behaviour"),
    "subject": ("subject", "subjectid", "person", "personid", "actor", "performer"),
    "camera": ("camera", "cameraid", "cam", "view"),
}
_BOUND_NAMES = {"start": ("start", "begin", "onset"), "end": ("end", "stop", "finish", "offset")}
_UNITS = {"": 1.0, **SECONDS_PER_UNIT, **dict.fromkeys(["mss", "mmss", "hmmss", "hhmmss"], 1.0)}

_Bound = tuple[int, float]  # The column's place, and the seconds in its unit


def is_header(cells: list[str]) -> bool:
    keys = set(map(name_key, cells))
    return all(keys.intersection(_COLUMN_NAMES[column]) for column in ("path", "label"))


def read_rows(table: Table) -> Iterator[Row]:
    places = [table.find(names) for names in _COLUMN_NAMES.values()]
    bounds = _bounds(table)
    for line, cells in table.rows(pad=True):
        path, label, subject, camera = ("" if place is None else cells[place] for place in places)
        span = None
        if any(cells[place].strip() for place, _ in bounds):
            start, end = (read_time(table, line, cells[place], unit) for place, unit in bounds)
            span = start, end
        yield Row(line, path, label, subject, camera, span)


def _bounds(table: Table) -> list[_Bound]:
    """Both columns or neither. Passing over a range would train on the whole recording."""
    start, end = (_bound(table, names) for names in _BOUND_NAMES.values())
    if not (start or end):
        start, end = _bound(table, ("from",)), _bound(table, ("to",))
    if start and end:
        return [start, end]
    for heading in table.header:
        if name_key(heading).removeprefix("frame").startswith(_BOUND_NAMES["start"]):
            raise table.error(
                table.header_line,
                f"'{heading.strip()[:40]}' looks like the start of a range. A range takes two "
                "columns, 'start' and 'end', in seconds, m:ss or h:mm:ss. If this is something "
                "else, rename it.",
            )
    return []


def _bound(table: Table, names: tuple[str, ...]) -> _Bound | None:
    for name in names:
        for unit, seconds in _UNITS.items():
            keys = [name + unit, f"{name}time{unit}", f"time{name}{unit}", f"t{name}{unit}"]
            if (place := table.find(keys)) is not None:
                return place, seconds
    return None
