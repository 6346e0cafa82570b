"""Rules for the labels that users give."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from anyview._support.errors import InputError
from anyview.recognition.labels import BACKGROUND, plain


def tidy_label(text: str) -> str:
    """The same label whichever system spelled it: macOS stores accents apart from letters."""
    return str(plain(unicodedata.normalize("NFC", text.strip())))


def require_two_actions(labels: Iterable[str], source: Path) -> None:
    distinct = set(labels)
    if len(distinct) < 2:
        found = f"only the action '{distinct.pop()}'" if distinct else "no clips"
        raise InputError(
            f"{source} has {found}, and there must be at least two actions to tell apart. Add "
            f"clips of another action, or clips labelled '{BACKGROUND}' in which nothing happens."
        )
