"""The events that BORIS exports: aggregated, with a row for each, or tabular, with two."""

from collections.abc import Iterator

from anyview._support.spelling import name_key
from anyview.clips.files.clocks import read_time
from anyview.clips.files.table import Table
from anyview.datasets.lists.rows import Row, refuse_offset

_COLUMN_NAMES = {
    "path": ("mediafilename", "mediafilepath", "mediafile"),
    "label": ("behavior",),
    "subject": ("subject",),
    "kind": ("behaviortype", "status"),
    "time": ("time",),
    "start": ("starts", "start"),
    "stop": ("stops", "stop"),
    "observation": ("observationid",),
    "source": ("source",),
    "offset": ("timeoffsets",),
}

_Event = dict[str, str]


def is_header(cells: list[str]) -> bool:
    keys = set(map(name_key, cells))
    return all(keys.intersection(_COLUMN_NAMES[column]) for column in ("path", "label"))


def read_rows(table: Table) -> Iterator[Row]:
    """Older tabular exports give their time offset above the header."""
    for line, cells in enumerate(table.titles, start=1):
        if len(cells) > 1 and name_key(cells[0]) in _COLUMN_NAMES["offset"]:
            refuse_offset(table, line, cells[1])
    under_way: dict[Row, tuple[int, float]] = {}
    tabular = table.find(_COLUMN_NAMES["start"]) is None
    for line, event in _events(table):
        kind = event["kind"].upper()
        row = Row(0, event["path"], event["label"], event["subject"] or "No focal subject")
        start = end = read_time(table, line, event["time" if tabular else "start"])
        if kind == "POINT":
            yield row._replace(line=line, is_point=True)
        elif not tabular:
            yield row._replace(line=line, range=(start, read_time(table, line, event["stop"])))
        elif kind == "START" and row not in under_way:
            under_way[row] = line, start
        elif kind == "STOP" and row in under_way:
            first_line, start = under_way.pop(row)
            yield row._replace(line=first_line, range=(start, end))
        else:
            expected = "STOP" if row in under_way else "START"
            raise table.error(line, f"expected a {expected} of '{row.label}', not '{kind[:40]}'.")
    for row, (line, _) in under_way.items():
        raise table.error(line, f"this START of '{row.label}' has no STOP.")


def _events(table: Table) -> Iterator[tuple[int, _Event]]:
    places = {column: table.find(names) for column, names in _COLUMN_NAMES.items()}
    videos: dict[str, str] = {}
    for line, cells in table.rows(pad=True):
        event = {key: "" if at is None else cells[at].strip() for key, at in places.items()}
        refuse_offset(table, line, event["offset"])
        path, later_videos = event["path"], event["source"].partition(";")[2].partition("|")[0]
        # The titles of an older tabular export describe its one observation.
        one_clock = event["observation"] or table.titles
        first_video = videos.setdefault(event["observation"], path) if one_clock else path
        if path and (path != first_video or path in later_videos):
            raise table.error(
                line,
                "this observation plays several videos in a row, so its times do not count from "
                f"the start of {path}. Make an observation for each video.",
            )
        yield line, event
