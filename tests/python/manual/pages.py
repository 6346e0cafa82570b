"""The pages of the manual, taken apart into code and prose."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

_FENCED = re.compile(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
_OTHER_CODE = re.compile(r"```.*|~~~.*|<pre.*|\n\n(?: {4}|\t).*")


class Block(NamedTuple):
    language: str
    place: str
    """What follows the language: the name of a file, or "checkout"."""
    code: str


def blocks_of(text):
    assert not _OTHER_CODE.findall(prose_of(text)), "put code in a fence at the start of the line"
    return [Block(*parts) for parts in _FENCED.findall(text)]


def prose_of(text):
    return _FENCED.sub("", text)


def commands_in(script):
    lines = re.sub(r"(^|\s)#.*", "", script.replace("\\\n", "")).replace("&&", "\n").splitlines()
    return [" ".join(line.split()) for line in lines if line.strip()]
