"""Users' text, made safe to show."""

import re

_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029"
_DIRECTION_MARKS = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # They reorder what follows.
_UNPRINTABLE = re.compile(rf"[{_CONTROLS}{_DIRECTION_MARKS}\ud800-\udfff]")


def printable(text: object) -> str:
    """File names and labels may hold control characters, which a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
