"""Lists of clips, or of labelled ranges of recordings."""

import os
import re
import unicodedata
from os import PathLike
from pathlib import Path, PureWindowsPath

from anyview._support.collector import collector_paused
from anyview.clips.excerpt import NAME_THE_FIGURE, Excerpt
from anyview.clips.files.table import Table, open_table
from anyview.datasets.dataset import Dataset, Sample
from anyview.datasets.gaps import with_gaps
from anyview.datasets.labels import require_an_action, tidy_label
from anyview.datasets.lists import boris, elan, plain
from anyview.datasets.lists.people import leads_needed
from anyview.datasets.lists.rows import Row

# Each has `is_header` and `read_rows`. The first that knows a line reads the file.
_FORMS = (plain, boris, elan)
_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:[.,]0+)?", re.ASCII)


@collector_paused()
def clip_list(path: str | PathLike[str]) -> Dataset:
    """A CSV list, or an export from BORIS or ELAN. Relative paths start from its own folder.

    A list's columns may have these other headings:

    - path: file, filename, filepath, video, clip.
    - label: action, class, behaviour.
    - subject: person, actor, performer, subject id, person id.
    - camera: view, cam, camera id.
    - start: begin, onset, from, time in, clip_start, or with a unit, as in "start (ms)".
    - end: stop, finish, offset, to, time out. A duration will do in its place.

    A column that looks like part of a range but cannot be read, such as "first frame", is an error.
    As a subject or a camera, 01, 1 and 1.0 are the same. A backslash in a path counts as a slash,
    and an absolute path that does not exist is looked for in the list's folder. The times of a
    skeleton file's range are on that file's clock.

    A row needs its `figure` if it shares half of the shorter range with another subject's, or, in a
    list without subjects, with another label's while the video shows a second person. It also does
    if somebody beside the performer is half as active, unless it is background or of a pair.

    An export from ELAN that has no headings needs the end time, as a duration can pass for it. If
    all of a tier's annotations are empty, its name is the label. The video may also be named after
    the .eaf file.
    """
    path = Path(path)
    with open_table(path, _is_header, "the columns 'path' and 'label'") as table:
        forms = [elan] if elan.is_unmistakable(table.header) else _FORMS
        form = next(form for form in forms if form.is_header(table.header))
        listed: list[Row] = sorted(form.read_rows(table), key=lambda row: row.line)
    rows = [_tidy(row) for row in listed if not row.is_point]
    for column in ("path", "label", "subject", "camera"):
        _require_filled(table, rows, column)
    for column in ("label", "subject", "camera"):
        _require_one_spelling(table, rows, column)
    samples = with_gaps(_samples(table, rows))
    require_an_action((sample.label for sample in samples), path)
    points = sorted({row.label for row in listed if row.is_point})
    notes = [f"Point events have no length and are not used: {', '.join(points)}"] if points else []
    return Dataset(str(path), samples, notes=notes)


def _is_header(cells: list[str]) -> bool:
    return any(form.is_header(cells) for form in _FORMS)


def _tidy(row: Row) -> Row:
    def name(cell: str) -> str:
        number = _WHOLE_NUMBER.fullmatch(cell.strip())
        return number[1] if number else tidy_label(cell)

    return row._replace(
        path=row.path.strip().replace("\\", "/"),
        label=tidy_label(row.label),
        subject=name(row.subject),
        camera=name(row.camera),
        figure=name(row.figure.strip().removeprefix("#")),
        splits=tuple((heading, name(cell)) for heading, cell in row.splits),
    )


def _samples(table: Table, rows: list[Row]) -> list[Sample]:
    files = _files(table, rows)
    leads = leads_needed(table, rows, files)
    samples, lines = [], dict[Path | Excerpt, int]()
    for row in rows:
        excerpt = None
        if row.range or row.figure:
            excerpt = Excerpt(
                files[row.path],
                *row.span,
                f"{table.path}, line {row.line}",
                person=_person(table, row),
                lead=leads[row],
            )
            if excerpt.end <= excerpt.start:
                raise table.error(row.line, f"{excerpt} must end after it starts.")
        clip = excerpt or files[row.path]
        if clip in lines:
            same_row = lines[clip] == row.line
            cause = "has labels in two columns" if same_row else f"is already on line {lines[clip]}"
            advice = f" Are these two people? {NAME_THE_FIGURE}" if row.range else ""
            raise table.error(row.line, f"{clip} {cause}.{advice}")
        lines[clip] = row.line
        subject, camera = row.subject or None, row.camera or None
        samples.append(Sample(clip, row.label, subject, camera, excerpt, row.splits))
    return samples


def _person(table: Table, row: Row) -> int | None:
    if row.figure and not re.fullmatch("[0-9]{1,6}", row.figure):
        raise table.error(row.line, f"'{row.figure[:40]}' is no figure. {NAME_THE_FIGURE}")
    return int(row.figure) if row.figure else None


def _files(table: Table, rows: list[Row]) -> dict[str, Path]:
    """One path for each file, however the rows spell it."""
    files, by_real_path, moved = dict[str, Path](), dict[str, Path](), dict[Path, str]()
    for row in rows:
        if row.path in files:
            continue
        try:
            found = _moved(row.path, table.path.parent)
            if found and moved.setdefault(found, row.path) != row.path:
                raise table.error(row.line, f"{found} may be {row.path} or {moved[found]}.")
            path = found or table.path.parent / row.path
            files[row.path] = by_real_path.setdefault(os.path.realpath(path), path)
        except UnicodeEncodeError as error:
            cause = "this path needs a UTF-8 locale. Set PYTHONUTF8=1."
            raise table.error(row.line, cause) from error
    return files


def _moved(written: str, folder: Path) -> Path | None:
    """A file in the list's folder whose path ends as does an absolute one of another computer."""
    path = PureWindowsPath(written)
    if not path.root or os.path.exists(written):  # noqa: PTH110 - Path.exists raises on long names.
        return None
    parts = written.split("/")[-8:]
    tails = (folder.joinpath(*parts[first:]) for first in range(1, len(parts)))
    return next(filter(os.path.exists, tails), None)


def _require_filled(table: Table, rows: list[Row], column: str) -> None:
    """An optional column may be empty throughout."""
    values = [getattr(row, column) for row in rows]
    for row, value in zip(rows, values, strict=True):
        if "\0" in value:
            raise table.error(row.line, f"the {column} holds a NUL character.")
    if "" in values and (column in ("path", "label") or any(values)):
        line = rows[values.index("")].line
        raise table.error(line, f"the {column} is missing. Fill it in or delete the row.")


def _require_one_spelling(table: Table, rows: list[Row], column: str) -> None:
    first_seen: dict[str, tuple[int, str]] = {}
    for row in rows:
        value = getattr(row, column)
        key = " ".join(unicodedata.normalize("NFKC", value).casefold().rstrip(".").split())
        first_line, spelling = first_seen.setdefault(key, (row.line, value))
        if spelling != value:
            raise table.error(
                row.line,
                f"the {column} '{value}' is spelled '{spelling}' on line {first_line}. Use one "
                "spelling, or names that differ more.",
            )
