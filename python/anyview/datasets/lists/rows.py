"""What every form of list is read into."""

import re
from typing import NamedTuple

from anyview.clips.files.table import Table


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


def refuse_offset(table: Table, line: int, offset: str) -> None:
    """Whether an export's times include its offset depends on settings that it does not record."""
    if re.search("[1-9]", offset):
        raise table.error(
            line,
            f"the video has a time offset of {offset[:40]}. Make the times count from the start of "
            "the video, and set the offset to 0.",
        )
