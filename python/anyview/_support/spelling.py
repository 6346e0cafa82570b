"""Names as people spell them."""

import re

_PUNCTUATION = re.compile(r"[\W_]+")


def name_key(name: str) -> str:
    """The same for "Left Shoulder.X", "LeftShoulderX" and "left_shoulder_x"."""
    return _PUNCTUATION.sub("", name).casefold()
