"""ELAN's tab-delimited exports.

With "separate column for each tier" there is a header. Otherwise there is none, and a row holds
the tier, the participant, the begin, end and duration in each chosen format, the annotation and,
in an export of several files, the name and path of its own.
"""

import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from anyview._support.errors import InputError
from anyview._support.spelling import name_key
from anyview.clips.files import SKELETON_SUFFIXES
from anyview.clips.files.clocks import read_time
from anyview.clips.files.table import Table
from anyview.datasets.lists.rows import Row, refuse_offset
from anyview.video import VIDEO_SUFFIXES

# The words before the format are in the language of ELAN's menus.
_TIME_HEADING = re.compile(r".* - (hh:mm:ss\.ms|ss\.msec|msec|pal.*|ntsc.*)", re.IGNORECASE)
_UNITS = {"hh:mm:ss.ms": 1.0, "ss.msec": 1.0, "msec": 1e-3}
_CLOCK = re.compile(r"\d+:\d\d:\d\d[.,]\d+")
_DECIMAL = re.compile(r"\d+[.,]\d+")
_ANY_TIME = re.compile(r"\d[\d:.,]*")
_MEDIA = re.compile(r"#(?:file:/*(?=/))?(.+?) -- offset: *(-?\d+)")
_ANNOTATION_ID = re.compile(r"\[a\d+\]$")
_NO_LABELS = ("", "file", "filepath", "filename", "participant", "tier", "tiername")


def is_header(cells: list[str]) -> bool:
    """Or, where there is none, the first row."""
    cells = [cell.strip() for cell in cells]
    if any(_suffix(cell) in {*VIDEO_SUFFIXES, *SKELETON_SUFFIXES} for cell in cells):
        return False
    patterns = (_TIME_HEADING, _CLOCK, _DECIMAL)
    return len(cells) > 2 and any(sum(bool(it.fullmatch(c)) for c in cells) > 1 for it in patterns)


def read_rows(table: Table) -> Iterator[Row]:
    rows = [(line, [cell.strip() for cell in cells]) for line, cells in table.rows(pad=True)]
    header = [cell.strip() for cell in table.header]
    if any(map(_TIME_HEADING.fullmatch, header)):
        bounds, unit, labels = _headed_columns(table, header)
        tier, subject = table.find(["tier", "tiername"]), table.find(["participant"])
    else:
        rows.insert(0, (table.header_line, header))
        columns = list(zip(*(cells for _, cells in rows), strict=False))
        bounds, unit, labels = _bare_columns(table, columns)
        tier, subject = (place if place < bounds[0] else None for place in (0, 1))
    subject = subject if subject is not None and all(row[subject] for _, row in rows) else None
    videos = {name: _video(table, name) for name in {_document(cells) for _, cells in rows}}
    # Some people give each action a tier, and leave its annotations empty.
    tiers = ["" if tier is None else cells[tier] for _, cells in rows]
    texts = [[_ANNOTATION_ID.sub("", cells[at]).strip() for at in labels] for _, cells in rows]
    annotated = {name for name, own in zip(tiers, texts, strict=True) if any(own)}
    for (line, cells), name, own in zip(rows, tiers, texts, strict=True):
        start, end = (read_time(table, line, cells[place], unit) for place in bounds)
        for label in list(filter(None, own)) or ["" if name in annotated else name]:
            person = "" if subject is None else cells[subject]
            yield Row(line, videos[_document(cells)], label, person, range=(start, end))


def _headed_columns(table: Table, header: list[str]) -> tuple[list[int], float, list[int]]:
    """The places of the begin and the end, the seconds in their unit, and the labels' places."""
    formats = [match[1].lower() if (match := _TIME_HEADING.fullmatch(it)) else "" for it in header]
    labels = [
        place
        for place, heading in enumerate(header)
        if not formats[place] and name_key(heading) not in _NO_LABELS
    ]
    for name, unit in _UNITS.items():
        if len(places := [place for place, it in enumerate(formats) if it == name]) > 1:
            return places[:2], unit, labels
    raise _without_times(table)


def _bare_columns(
    table: Table, columns: list[tuple[str, ...]]
) -> tuple[list[int], float, list[int]]:
    def holding(pattern: re.Pattern[str]) -> list[int]:
        """A spreadsheet drops the ".0" of whole seconds, so one cell of a column must do."""
        return [at for at, cells in enumerate(columns) if any(map(pattern.fullmatch, cells))]

    bounds = (holding(_CLOCK) or holding(_DECIMAL))[:2]
    if len(bounds) < 2:
        raise _without_times(table)
    after = [at for at in range(bounds[1] + 1, len(columns)) if _suffix(columns[at][0]) != ".eaf"]
    texts = [at for at in after if not any(map(_ANY_TIME.fullmatch, columns[at]))]
    return bounds, 1, texts[:1] or after[-1:]


def _without_times(table: Table) -> InputError:
    cause = "export both the begin and the end time from ELAN, as hh:mm:ss.ms or ss.msec."
    return table.error(table.header_line, cause)


def _document(cells: list[str]) -> str:
    return next((cell for cell in cells if _suffix(cell) == ".eaf"), "")


def _video(table: Table, document: str) -> str:
    """The first video named above the rows, or the one beside the export that shares its name."""
    stem = PureWindowsPath(document or table.path.name).stem
    named = [
        (line, match[1], match[2])
        for line, cells in enumerate(table.titles, start=1)
        if (match := _MEDIA.match(table.delimiter.join(cells)))
        and _suffix(match[1]) in VIDEO_SUFFIXES
    ]
    for line, path, offset in named:
        if not document or len(named) == 1 or PureWindowsPath(path).stem == stem:
            refuse_offset(table, line, offset)
            return path
    beside = [it for it in sorted(table.path.parent.iterdir()) if it.stem == stem]
    for suffixes in (VIDEO_SUFFIXES, SKELETON_SUFFIXES):
        for path in beside:
            if path.suffix.lower() in suffixes and path != table.path:
                return path.name
    raise InputError(
        f"{table.path} looks like an export from ELAN, but names no video. Put one named like "
        f"{Path(stem + '.mp4')} beside it, or export with the header lines of media file "
        "information. A list of your own needs a header row with 'path' and 'label'."
    )


def _suffix(cell: str) -> str:
    return "." + cell.rpartition(".")[2].lower() if "." in cell else ""
