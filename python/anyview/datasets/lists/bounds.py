"""The columns of a typed list that say where in its file each row lies."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from anyview._support.errors import InputError
from anyview._support.spelling import name_key
from anyview.clips.files.clocks import read_time
from anyview.clips.files.table import SECONDS_PER_UNIT, Table

# Of several for one role, the earlier counts.
_WORDS = {
    "start": "start begin beginning onset from in anfang beginn début debut inicio início inizio",
    "end": "end stop finish offset to out until ende einde fin fim fine",
    "duration": "duration dur dauer durée duración durata",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_UNITS = {
    "": 1.0,
    **SECONDS_PER_UNIT,
    **dict.fromkeys(["secs", "mss", "mmss", "hmmss", "hhmmss"], 1.0),
    **dict.fromkeys(["ssmsec", "hhmmssms"], 1.0),  # As ELAN writes them
}
_TIME = "(?:time|timestamp|timecode|point|t|ts)?"
_BOUND = re.compile(
    "(?P<of>clip|segment|seg|range|action|activity|event|behaviou?r|gesture|label|annotation|rep"
    f"|repetition|trim|cut|){_TIME}(?P<word>{'|'.join(_ROLES)}){_TIME}"
    f"(?:in(?=.))?(?P<unit>{'|'.join(_UNITS)})"
)

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_HINT = re.compile(
    r"(frame)?(start|begin|onset|stop|finish).*|.+(start|onset)|(frame)?(end|offset)(frame|idx)?"
    r"|(first|last|in|out|from|to)frame|frame(in|out|from|to)"
)
_SPAN_WORDS = {"time", "times", "timestamp", "frames", "range", "segment", "interval", "span"}
_NUMBER = r"\d[\d:;.,]*\s*[a-z]{0,3}"
_SPAN = re.compile(rf"[\[(]?{_NUMBER}\s*(-+>?|\N{{EN DASH}}|to|,\s)\s*{_NUMBER}[\])]?")
_CLOCK = re.compile(r"\d+(:\d\d){1,3}([.,]\d+)?")


class _Column(NamedTuple):
    place: int
    unit: float

    def read(self, table: Table, line: int, cells: list[str]) -> float:
        return read_time(table, line, cells[self.place], self.unit)


class Bounds(NamedTuple):
    start: _Column
    end: _Column
    ends_with_duration: bool

    def read(self, table: Table, line: int, cells: list[str]) -> tuple[float, float] | None:
        if not (cells[self.start.place] + cells[self.end.place]).strip():
            return None
        start, end = self.start.read(table, line, cells), self.end.read(table, line, cells)
        return start, round(start + end, 9) if self.ends_with_duration else end


def find_bounds(table: Table) -> Bounds | None:
    """Plain `start` and `end` go before a pair such as `clip_start` and `clip_end`."""
    matches = filter(None, (_BOUND.fullmatch(name_key(heading)) for heading in table.header))
    columns: dict[str, dict[str, _Column]] = {}
    for match in sorted(matches, key=lambda it: list(_ROLES).index(it["word"])):
        if (place := table.find([match[0]])) is not None:
            column = _Column(place, _UNITS[match["unit"]])
            columns.setdefault(match["of"], {}).setdefault(_ROLES[match["word"]], column)
    # Beside a duration, a bare "from" may as well say where the video came from.
    bare = columns.get("", {})
    if "end" not in bare and "start" in bare and bare["start"].place == table.find(["from"]):
        del columns[""]
    pairs = {
        of: Bounds(own["start"], own.get("end") or own["duration"], "end" not in own)
        for of, own in columns.items()
        if "start" in own and len(own) > 1
    }
    if "" not in pairs and len(pairs) > 1:
        raise _unreadable(table, [it.start.place for it in pairs.values()])
    return pairs.get("") or next(iter(pairs.values()), None)


def refuse_unread_ranges(table: Table, rows: Sequence[list[str]], places: list[int]) -> None:
    """Passing over a range in the columns at `places` would train on the whole recording."""
    clocks = []
    for place in places:
        heading, cells = table.header[place], [row[place].strip() for row in rows]
        words = {word.casefold() for word in _WORD.findall(heading)}
        # These also say other things, as in "weight in kg" and "first take".
        doubtful = words & {"in", "out", "from", "to", "first", "last"}
        match = _BOUND.fullmatch(name_key(heading))
        is_bound = (
            _HINT.fullmatch(name_key(heading))
            or (match and _ROLES[match["word"]] != "duration")
            or any(_ROLES.get(word) in ("start", "end") for word in words - doubtful)
            or (doubtful and words & {"frame", "index", "idx"})
        )
        if (is_bound and any(re.fullmatch(_NUMBER, cell) for cell in cells)) or (
            words & _SPAN_WORDS and any(map(_SPAN.fullmatch, cells))
        ):
            raise _unreadable(table, [place])
        clocks += [place] * any(map(_CLOCK.fullmatch, cells))
    if len(clocks) > 1:
        raise _unreadable(table, clocks)


def _unreadable(table: Table, places: list[int]) -> InputError:
    headings = " or ".join(f"'{table.header[place].strip()[:40]}'" for place in places[:3])
    return table.error(
        table.header_line,
        f"{headings} looks like part of a range. A range takes two columns, 'start' and 'end', in "
        "seconds, m:ss or h:mm:ss. If this is something else, remove the column.",
    )
