"""ELAN's tab-delimited exports.

With "separate column for each tier" there is a header. Otherwise there is none, and a row holds
the tier, the participant, the begin, end and duration in each chosen format, the annotation, its
description and, in an export of several files, the name and path of its own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from anyview._support.errors import InputError
from anyview._support.spelling import name_key
from anyview.clips.files.clocks import read_time
from anyview.clips.files.table import Table
from anyview.datasets.lists.elan_files import Line, is_document, is_recording, read_lines
from anyview.datasets.lists.rows import Row, name_and_figure

# Headings are in the language of ELAN's menus, but the names of the formats keep their shapes:
# "hh:mm:ss.ms", "ss.msec" and "msec". PAL and NTSC count frames.
_TIME_HEADING = re.compile(r".{1,40} - ([\w:.]+|(PAL|NTSC).*)")
_END = re.compile(r"end|eind|fi[nm]|slut|akhir|pabaig|кон|終了|结束|끝|종료", re.IGNORECASE)
_DURATION = re.compile(
    r"dur|dauer|duur|varakt|längd|trukm|длит|продолж|[長长]|持续|継続|間隔|길이|지속", re.IGNORECASE
)
_DESCRIPTION = re.compile(
    r"des[ck]ri|(be|om)s(ch|k)r|keterangan|apraš|описание|説明|记述|記述|说明|描述|설명",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"\d+:\d\d:\d\d[.,]\d+")
_DECIMAL = re.compile(r"\d+[.,]\d+")
_TIME = re.compile(r"(\d+:[0-5]\d:[0-5])?\d{1,9}([.,]\d+)?")
_ANNOTATION_ID = re.compile(r" ?\[a\d+\]$")
_NO_LABELS = ("", "file", "filepath", "filename", "participant", "tier", "tiername", "figure")
_ROUNDING = 0.002  # seconds


class _Columns(NamedTuple):
    times: list[int]
    """In one format: two or three of the begin, the end and the duration."""
    unit: float
    labels: list[int]
    tier: int | None
    subject: int | None
    figure: int | None = None


def is_header(cells: list[str]) -> bool:
    """Or, where there is none, the first row."""
    cells = [cell.strip() for cell in cells]
    if len(cells) < 3 or any(map(is_recording, cells)):
        return False
    return bool(_formats(cells)) or any(
        sum(bool(pattern.fullmatch(cell)) for cell in cells) > 1 for pattern in (_CLOCK, _DECIMAL)
    )


def is_unmistakable(cells: list[str]) -> bool:
    """Even if its tiers have names such as `action` and `video`, as a typed list's columns do."""
    places = _formats([cell.strip() for cell in cells]).values()
    return is_header(cells) and (not places or any(0 in own for own in places))


def read_rows(table: Table) -> Iterator[Row]:
    header = [cell.strip() for cell in table.header]
    has_header = bool(_formats(header))
    lines = list(read_lines(table, has_header))
    columns = _headed_columns(table, header, lines) if has_header else _bare_columns(table, lines)
    tiers, subjects = ([_cell(it, at) for it in lines] for at in (columns.tier, columns.subject))
    spans = _spans(table, lines, columns, header if has_header else None)
    texts = [
        {at: text for at in columns.labels if (text := _ANNOTATION_ID.sub("", _cell(it, at)))}
        for it in lines
    ]
    # Some people give each action a tier, and leave its annotations empty.
    annotated = {tier for tier, own in zip(tiers, texts, strict=True) if own}
    all_named = all(name_and_figure(subject)[0] for subject in subjects)
    for line, tier, subject, span, own in zip(lines, tiers, subjects, spans, texts, strict=True):
        (name, figure), (person, own_figure) = name_and_figure(tier), name_and_figure(subject)
        row = Row(line.number, line.video, "", person if all_named else "", range=span)
        row = row._replace(figure=_cell(line, columns.figure) or own_figure or figure)
        if not own:
            yield row._replace(label="" if tier in annotated else name)
        for place, label in own.items():
            heading = header[place] if has_header else ""
            yield row._replace(label=label, figure=row.figure or name_and_figure(heading)[1])


def _formats(header: list[str]) -> dict[str, list[int]]:
    """The places of the times in each format that has several."""
    places = defaultdict(list)
    for place, heading in enumerate(header):
        if _TIME_HEADING.fullmatch(heading):
            places[heading.rpartition(" - ")[2]].append(place)
    return {name: own for name, own in places.items() if len(own) > 1}


def _headed_columns(table: Table, header: list[str], lines: list[Line]) -> _Columns:
    def holds_times(places: list[int]) -> bool:
        """Tiers too may have names such as "anna - arms" and "ben - arms"."""
        return all(any(_cell(it, at)[:1].isdigit() for it in lines) for at in places)

    formats = {name: own for name, own in _formats(header).items() if holds_times(own) or not lines}
    usable = [name for name in formats if not name.upper().startswith(("PAL", "NTSC"))]
    if not usable:
        raise _without_times(table, table.header_line)
    times = {place for own in formats.values() for place in own}
    labels = [
        place
        for place, heading in enumerate(header)
        if place not in times
        and name_key(heading) not in _NO_LABELS
        and not any(is_document(_cell(it, place)) for it in lines)
    ]
    labels = [at for at in labels if not _DESCRIPTION.match(header[at])] or labels
    unit = 1 if re.search(r"\.\w", usable[0]) else 1e-3
    others = (["tier", "tiername"], ["participant"], ["figure"])
    tier, subject, figure = map(table.find, others)
    return _Columns(formats[usable[0]], unit, labels, tier, subject, figure)


def _bare_columns(table: Table, lines: list[Line]) -> _Columns:
    def holding(pattern: re.Pattern[str]) -> list[int]:
        """A spreadsheet drops the ".0" of whole seconds, so one cell of a column must do."""
        places = range(len(table.header))
        return [at for at in places if any(pattern.fullmatch(_cell(it, at)) for it in lines)]

    times = (holding(_CLOCK) or holding(_DECIMAL))[:2]
    if len(times) < 2:
        raise _without_times(table, table.header_line)
    begin, step = times[0], times[1] - times[0]
    three = [*times, begin + 2 * step]
    # Annotations may be numbers too.
    if _TIME.fullmatch(_cell(lines[0], three[2])):
        start, end, third = (_time(table, lines[0], place, 1) for place in three)
        times = three if abs(end - start - third) < _ROUNDING else times
    tier, subject = (place if place < begin else None for place in (0, 1))
    return _Columns(times, 1, [begin + len(times) * step], tier, subject)


def _spans(
    table: Table, lines: list[Line], columns: _Columns, header: list[str] | None
) -> list[tuple[float, float]]:
    """Any of the begin, the end and the duration may have been left out."""
    names = {at: header[at].rpartition(" - ")[0] if header else "" for at in columns.times}
    end, duration = (
        next((at for at, name in names.items() if it.search(name)), None)
        for it in (_END, _DURATION)
    )
    # Those of no known name are in ELAN's order.
    others = [at for at in columns.times if at not in (end, duration)]
    places = [*others, *(at for at in (end, duration) if at is not None)][:2]
    first, second = ([_time(table, it, at, columns.unit) for it in lines] for at in places)
    spans = list(zip(first, second, strict=True))
    if places == [end, duration]:
        return [(round(stop - length, 9), stop) for stop, length in spans]
    if places[1] == duration:
        return [(begin, round(begin + length, 9)) for begin, length in spans]
    if end is None and len(columns.times) == 2:
        _require_ends(table, lines, spans, columns.tier)
    return spans


def _require_ends(
    table: Table, lines: list[Line], spans: list[tuple[float, float]], tier: int | None
) -> None:
    """Durations give themselves away: annotations would run backwards, or overlap in a tier."""
    tiers = defaultdict(list)
    for line, (begin, end) in zip(lines, spans, strict=True):
        if end <= begin:
            raise _without_times(table, line.number)
        if tier is not None:
            tiers[line.video, _cell(line, tier)].append((begin, end, line.number))
    for own in tiers.values():
        for (_, end, _), (begin, _, number) in pairwise(sorted(own)):
            if begin < end - _ROUNDING:
                raise _without_times(table, number)


def _without_times(table: Table, line: int) -> InputError:
    cause = "export both the begin and the end time from ELAN, as hh:mm:ss.ms or ss.msec."
    return table.error(line, cause)


def _time(table: Table, line: Line, place: int, unit: float) -> float:
    return read_time(table, line.number, _cell(line, place), unit)


def _cell(line: Line, place: int | None) -> str:
    return line.cells[place] if place is not None and place < len(line.cells) else ""
