"""The events that BORIS exports: aggregated, with a row for each, or tabular, with two."""

from collections import defaultdict
from collections.abc import Iterator

from anyview._support.spelling import name_key
from anyview.clips.files.clocks import read_time
from anyview.clips.files.table import Table
from anyview.datasets.lists.rows import Row, name_and_figure, refuse_offset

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
    "figure": ("figure",),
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
    tabular = table.find(_COLUMN_NAMES["start"]) is None
    # Modifiers are no part of a label, so states that differ only in them may be one clip.
    rows = _paired(table) if tabular else _aggregated(table)
    yield from {row._replace(line=0): row for row in rows}.values()


def _aggregated(table: Table) -> Iterator[Row]:
    for line, event in _events(table):
        row = _row(event)._replace(line=line)
        if not row.is_point:
            start, stop = (read_time(table, line, event[it]) for it in ("start", "stop"))
            row = row._replace(range=(start, stop))
        yield row


def _paired(table: Table) -> Iterator[Row]:
    """A state may start again with other modifiers while it is under way."""
    under_way = defaultdict[Row, dict[str, tuple[int, float]]](dict)
    for line, event in _events(table):
        kind, row, modifiers = event["kind"].upper(), _row(event), event["modifiers"]
        time, states = read_time(table, line, event["time"]), under_way[row]
        if row.is_point:
            yield row._replace(line=line)
        elif kind == "START" and modifiers not in states:
            states[modifiers] = line, time
        elif kind == "STOP" and (modifiers in states or len(states) == 1):
            first_line, start = (
                states.pop(modifiers) if modifiers in states else states.popitem()[1]
            )
            yield row._replace(line=first_line, range=(start, time))
        else:
            expected = "STOP" if modifiers in states else "START"
            raise table.error(line, f"expected a {expected} of '{row.label}', not '{kind[:40]}'.")
    for row, states in under_way.items():
        for line, _ in states.values():
            raise table.error(line, f"this START of '{row.label}' has no STOP.")


def _row(event: _Event) -> Row:
    subject, figure = name_and_figure(event["subject"])
    return Row(
        0,
        event["path"],
        event["label"],
        subject or "No focal subject",
        figure=event["figure"] or figure,
        is_point=event["kind"].upper() == "POINT",
    )


def _events(table: Table) -> Iterator[tuple[int, _Event]]:
    places = {column: table.find(names) for column, names in _COLUMN_NAMES.items()}
    modifiers = [at for at, it in enumerate(table.header) if name_key(it).startswith("modifier")]
    videos: dict[str, str] = {}
    for line, cells in table.rows(pad=True):
        event = {key: "" if at is None else cells[at].strip() for key, at in places.items()}
        event["modifiers"] = "|".join(cells[at].strip() for at in modifiers)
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
