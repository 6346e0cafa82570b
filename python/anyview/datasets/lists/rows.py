"""What every form of list is read into."""

import re
from typing import NamedTuple

from anyview.clips.files.numbers import without_thousands
from anyview.clips.files.table import Table

_TIME = re.compile(
    r"\+?(?:(?:(\d{1,6}):)?(\d{1,6}):(?=[0-5]?\d(?!\d)))?(\d{1,15}(?:[.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?"
    r"(?:\s*(?:s|secs?|seconds?))?",
    re.ASCII | re.IGNORECASE,
)


class Row(NamedTuple):
    """One clip. Without a range, it is the whole file. Empty text is a value that is not given."""

    line: int
    path: str
    label: str
    subject: str = ""
    camera: str = ""
    range: tuple[float, float] | None = None
    is_point: bool = False
    """A marked instant, which is no clip."""


def read_time(table: Table, line: int, cell: str, unit: float = 1) -> float:
    """Seconds from "62.5", "1:02,5" or "0:01:02.5". A plain number counts ``unit`` seconds."""
    match = _TIME.fullmatch(without_thousands(cell.strip()))
    if match is None:
        found = f"'{cell.strip()[:40]}' is not a time" if cell.strip() else "a time is missing"
        raise table.error(line, f"{found}. Write seconds, m:ss or h:mm:ss, such as 1:02.5.")
    number = float(match[3].replace(",", ".") + (match[4] or ""))
    if match[2] is None:
        return number * unit
    return round(3600 * int(match[1] or 0) + 60 * int(match[2]) + number, 9)


def refuse_offset(table: Table, line: int, offset: str) -> None:
    """Whether an export's times include its offset depends on settings that it does not record."""
    if re.search("[1-9]", offset):
        raise table.error(
            line,
            f"the video has a time offset of {offset[:40]}. Make the times count from the start of "
            "the video, and set the offset to 0.",
        )
