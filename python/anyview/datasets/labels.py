"""Rules for the labels that users give."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from anyview._support.errors import InputError
from anyview.recognition.labels import BACKGROUND, plain


def tidy_label(text: str) -> str:
    """The same label whichever system spelled it: macOS stores accents apart from letters."""
    return str(plain(unicodedata.normalize("NFC", text.strip())))


def require_an_action(labels: Iterable[str], source: Path | str) -> None:
    distinct = set(labels)
    if distinct <= {BACKGROUND}:
        found = f"only '{BACKGROUND}'" if distinct else "no clips"
        raise InputError(f"{source} has {found}. Add clips of at least one action.")
