"""A list as people type it: path and label, and optionally who, when and in which split."""

import re
from collections.abc import Iterator

from anyview._support.spelling import name_key
from anyview.clips.files.table import Table
from anyview.datasets.dataset import part_of_split
from anyview.datasets.lists.bounds import find_bounds, refuse_unread_ranges
from anyview.datasets.lists.rows import Row

_COLUMN_NAMES = {
    "path": ("path", "filepath", "file", "filename", "video", "clip"),
    "label": ("label", "action", "class", "behavior", "behaviour"),
    "subject": ("subject", "subjectid", "person", "personid", "actor", "performer"),
    "camera": ("camera", "cameraid", "cam", "view"),
    "figure": ("figure",),
}
_SPLIT = re.compile(r"(split|fold)\d*")


def is_header(cells: list[str]) -> bool:
    keys = set(map(name_key, cells))
    return all(keys.intersection(_COLUMN_NAMES[column]) for column in ("path", "label"))


def read_rows(table: Table) -> Iterator[Row]:
    places = [table.find(names) for names in _COLUMN_NAMES.values()]
    others = [at for at, it in enumerate(table.header) if it.strip() and at not in places]
    rows = list(table.rows(pad=True))
    if not (bounds := find_bounds(table)):
        refuse_unread_ranges(table, [cells for _, cells in rows], others)
    splits = [at for at in others if _is_split(table.header[at], {it[at] for _, it in rows})]
    for line, cells in rows:
        path, label, subject, camera, figure = ("" if at is None else cells[at] for at in places)
        span = bounds.read(table, line, cells) if bounds else None
        parts = tuple((table.header[at].strip(), cells[at].strip()) for at in splits)
        yield Row(line, path, label, subject, camera, span, figure, parts)


def _is_split(heading: str, cells: set[str]) -> bool:
    """Under a heading such as `set` or `usage`, the cells tell."""
    parts = set(map(part_of_split, cells))
    by_name = _SPLIT.fullmatch(name_key(heading)) and any(map(str.strip, cells))
    return bool(by_name) or (None not in parts and "train" in parts and len(parts) > 1)
