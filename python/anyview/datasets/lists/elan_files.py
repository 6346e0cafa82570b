"""The lines of an export from ELAN, and the video that each belongs to.

An export of several documents names each in its rows, or in comments above them. Comments may also
name a document's media.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from anyview._support.errors import InputError
from anyview.clips.files import SKELETON_SUFFIXES
from anyview.clips.files.reading import read_text
from anyview.clips.files.table import Table
from anyview.datasets.lists.rows import refuse_offset
from anyview.video import VIDEO_SUFFIXES

_MEDIA = re.compile(r"#(.+?) -- offset: *(-?\d+)")
# What is left starts with a drive, a slash, or the two slashes before a server's name.
_SCHEME = re.compile(r"^file:(/+(?=[A-Za-z]:)|//(?=/))?")


class Line(NamedTuple):
    number: int
    cells: list[str]
    video: str


class _Medium(NamedTuple):
    line: int
    path: str
    offset: str


@dataclass
class _Block:
    """Comments, and the rows below them."""

    document: str = ""
    media: list[_Medium] = field(default_factory=list)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)


def read_lines(table: Table, has_header: bool) -> Iterator[Line]:
    beside = _recordings_beside(table.path)
    for block in _blocks(table, has_header):
        videos: dict[str, str] = {}
        document = block.document
        for number, cells in block.rows:
            document = next(filter(is_document, cells), document)
            if document not in videos:
                videos[document] = _video(table, document, block.media, not videos, beside)
            yield Line(number, cells, videos[document])


def is_document(cell: str) -> bool:
    return _suffix(cell) == ".eaf"


def is_recording(cell: str) -> bool:
    return _suffix(cell) in VIDEO_SUFFIXES or _suffix(cell) in SKELETON_SUFFIXES


def _blocks(table: Table, has_header: bool) -> list[_Block]:
    blocks, in_comments = [_Block()], False
    header = [cell.strip() for cell in table.header] if has_header else None
    for number, text in enumerate(read_text(table.path).split("\n"), start=1):
        cells = _cells(text, table.delimiter)
        filled = list(filter(None, cells))
        media = _MEDIA.match(table.delimiter.join(cells))
        is_comment = bool(media) or (len(filled) == 1 and is_document(filled[0]))
        if is_comment and not in_comments:
            blocks.append(_Block())
        in_comments = is_comment
        if media and _suffix(media[1]) in VIDEO_SUFFIXES:
            blocks[-1].media.append(_Medium(number, _SCHEME.sub("", media[1]), media[2]))
        elif is_comment and not media:
            blocks[-1].document = filled[0].removeprefix("#")
        elif filled and not media and number >= table.header_line and cells != header:
            blocks[-1].rows.append((number, cells))
    return blocks


def _cells(text: str, delimiter: str) -> list[str]:
    """Between tabs, ELAN writes quotes as they were typed. A spreadsheet escapes them."""
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = text.split(delimiter)
    return [cell.strip() for cell in cells]


def _video(
    table: Table, document: str, media: list[_Medium], is_first: bool, beside: dict[str, str]
) -> str:
    """A document without media has no comments, so its rows follow those of the one before."""
    stem = PureWindowsPath(document or table.path.name).stem
    namesakes = [it for it in media if document and PureWindowsPath(it.path).stem == stem]
    for line, path, offset in namesakes or (media if is_first else []):
        refuse_offset(table, line, offset)
        return path
    if stem in beside:
        return beside[stem]
    raise InputError(
        f"{table.path} looks like an export from ELAN, but names no video. Put one named like "
        f"{Path(stem + '.mp4')} beside it, or export with the header lines of media file "
        "information. A list of your own needs a header row with 'path' and 'label'."
    )


def _recordings_beside(export: Path) -> dict[str, str]:
    """By their stems. A video goes before a skeleton file."""
    paths = [it for it in export.parent.iterdir() if is_recording(it.name) and it != export]
    paths.sort(key=lambda it: (_suffix(it.name) not in VIDEO_SUFFIXES, it), reverse=True)
    return {path.stem: path.name for path in paths}


def _suffix(cell: str) -> str:
    return "." + cell.rpartition(".")[2].lower() if "." in cell else ""
