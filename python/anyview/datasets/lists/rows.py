"""What every form of list is read into."""

import math
import re
from typing import NamedTuple

from anyview.clips.files.table import Table

_FIGURE = re.compile(r"(?<![^\W_])figure[ _#]{0,2}(\d+)\)?$", re.IGNORECASE)


class Row(NamedTuple):
    """One clip. Without a range, it is the whole file. Empty text is a value that is not given."""

    line: int
    path: str
    label: str
    subject: str = ""
    camera: str = ""
    range: tuple[float, float] | None = None
    figure: str = ""
    splits: tuple[tuple[str, str], ...] = ()
    is_point: bool = False
    """A marked instant, which is no clip."""

    @property
    def span(self) -> tuple[float, float]:
        return self.range or (-math.inf, math.inf)


def name_and_figure(text: str) -> tuple[str, str]:
    """Annotation tools have no column for the figure, so a name may end in it: "anna figure 1"."""
    match = _FIGURE.search(text)
    return (text[: match.start()].rstrip(" ,(_-"), match[1]) if match else (text, "")


def refuse_offset(table: Table, line: int, offset: str) -> None:
    """Whether an export's times include its offset depends on settings that it does not record."""
    if re.search("[1-9]", offset):
        raise table.error(
            line,
            f"the video has a time offset of {offset[:40]}. Make the times count from the start of "
            "the video, and set the offset to 0.",
        )
