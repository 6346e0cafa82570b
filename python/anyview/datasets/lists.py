"""A CSV list of clips: path, label and, optionally, subject and camera."""

import os
import re
import unicodedata
from os import PathLike
from pathlib import Path

from anyview._support.errors import InputError
from anyview.clips.files.table import Table, column_key, open_table
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.labels import require_two_actions, tidy_label

_COLUMN_NAMES = {
    "path": ("path", "filepath", "file", "filename", "video", "clip"),
    "label": ("label", "action", "class"),
    "subject": ("subject", "subjectid", "person", "personid", "actor", "performer"),
    "camera": ("camera", "cameraid", "cam", "view"),
}
_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:[.,]0+)?", re.ASCII)

_Row = dict[str, str]


def clip_list(path: str | PathLike[str]) -> Dataset:
    """Relative paths start from the list's own folder."""
    path = Path(path)
    with open_table(path, _is_header, "the columns 'path' and 'label'") as table:
        rows = _read_rows(table)
    for column in ("label", "subject", "camera"):
        _require_one_spelling(rows, column, path)

    samples, line_of_clip = [], dict[str, int]()
    for line, row in rows.items():
        clip = path.parent / row["path"].replace("\\", "/")
        try:
            first_line = line_of_clip.setdefault(os.path.realpath(clip), line)
        except UnicodeEncodeError as error:
            cause = "this path needs a UTF-8 locale. Set PYTHONUTF8=1."
            raise InputError(f"{path}, line {line}: {cause}") from error
        if first_line != line:
            raise InputError(f"{path}, line {line}: {clip} is already on line {first_line}.")
        samples.append(Sample(clip, row["label"], row.get("subject"), row.get("camera")))
    require_two_actions((sample.label for sample in samples), path)
    return Dataset(str(path), samples)


def _is_header(cells: list[str]) -> bool:
    keys = set(map(column_key, cells))
    return all(keys.intersection(_COLUMN_NAMES[column]) for column in ("path", "label"))


def _read_rows(table: Table) -> dict[int, _Row]:
    """Rows by line number, without the optional columns that are empty throughout."""
    found = {column: table.find(names) for column, names in _COLUMN_NAMES.items()}
    places = {column: place for column, place in found.items() if place is not None}
    rows = {
        line: {column: _tidy(column, cells[place]) for column, place in places.items()}
        for line, cells in table.rows(pad=True)
    }
    in_use = [
        column
        for column in places
        if column in ("path", "label") or any(row[column] for row in rows.values())
    ]
    for line, row in rows.items():
        for column in in_use:
            if "\0" in row[column]:
                raise table.error(line, f"the {column} holds a NUL character.")
            if not row[column]:
                raise table.error(line, f"the {column} is missing. Fill it in or delete the row.")
    return {line: {column: row[column] for column in in_use} for line, row in rows.items()}


def _tidy(column: str, cell: str) -> str:
    if column == "path":
        return cell.strip()
    if column != "label" and (number := _WHOLE_NUMBER.fullmatch(cell.strip())):
        return number[1]
    return tidy_label(cell)


def _require_one_spelling(rows: dict[int, _Row], column: str, path: Path) -> None:
    first_seen: dict[str, tuple[int, str]] = {}
    for line, row in rows.items():
        value = row.get(column, "")
        plain = " ".join(unicodedata.normalize("NFKC", value).casefold().rstrip(".").split())
        first_line, spelling = first_seen.setdefault(plain, (line, value))
        if spelling != value:
            raise InputError(
                f"{path}, line {line}: the {column} '{value}' is spelled '{spelling}' on line "
                f"{first_line}. Use one spelling, or names that differ more."
            )
