"""CSV as spreadsheets save it, and as they may safely open it.

A byte order mark, the kind of line ending, blank rows and repeats of the header make no difference.
Commas, semicolons, tabs or bars may stand between the cells. Encodings are not guessed.
"""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TextIO

from anyview._support.errors import InputError
from anyview._support.spelling import name_key
from anyview.clips.files.reading import TEXT_ENCODING, bounded_lines, reading

MAX_LINES_ABOVE_HEADER = 100
SECONDS_PER_UNIT = {
    "seconds": 1.0,
    "sec": 1.0,
    "s": 1.0,
    "milliseconds": 1e-3,
    "ms": 1e-3,
    "msec": 1e-3,
    "microseconds": 1e-6,
    "us": 1e-6,
    "usec": 1e-6,
    "nanoseconds": 1e-9,
    "ns": 1e-9,
}

_DELIMITERS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

Row = tuple[int, list[str]]  # The line number and the cells


class Table:
    """The rows below a header. ``header`` holds its cells as they were typed, and
    ``titles`` those of each line above it.
    """

    def __init__(
        self,
        path: Path,
        lines: Iterator[str],
        header: list[str],
        delimiter: str,
        titles: list[list[str]],
    ) -> None:
        self.path = path
        self.header = header
        self.delimiter = delimiter
        self._reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        self.titles = titles
        self.header_line = len(titles) + 1

    @cached_property
    def _keys(self) -> list[str]:
        return [name_key(heading) for heading in self.header]

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {line}: {cause}")

    def find(self, keys: Iterable[str]) -> int | None:
        """The place of the column under the first of ``keys`` that the header has."""
        for key in keys:
            if self._keys.count(key) > 1:
                raise self.error(self.header_line, f"two columns are named '{key}'.")
            if key in self._keys:
                return self._keys.index(key)
        return None

    def rows(self, *, pad: bool = False, longer: bool = False) -> Iterator[Row]:
        """Line numbers and cells, without blank rows and repeats of the header.

        A row that stops short is an error, unless ``pad`` fills it up with empty cells. So
        is one that goes on past the header, unless rows may be ``longer``.
        """
        width = max(place for place, heading in enumerate(self.header, 1) if heading.strip())
        try:
            for cells in self._reader:
                if cells == self.header or not any(map(str.strip, cells)):
                    continue
                line = self.header_line + self._reader.line_num
                goes_on = not longer and any(map(str.strip, cells[len(self.header) :]))
                if len(cells) < width and pad:
                    cells += [""] * (width - len(cells))
                elif len(cells) < width or goes_on:
                    raise self.error(
                        line, f"the row has {len(cells)} cells, but the header has {width}."
                    )
                yield line, cells
        except csv.Error as error:
            line = self.header_line + self._reader.line_num
            raise self.error(line, f"this is not valid CSV ({error}).") from error


@contextmanager
def open_table(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Iterator[Table]:
    """The header is the first line whose cells, with any delimiter, pass ``is_header``."""
    with reading(path), path.open(encoding=TEXT_ENCODING, newline="") as file:
        lines = bounded_lines(file, path)
        above: list[str] = []
        for line in islice(lines, MAX_LINES_ABOVE_HEADER + 1):
            for delimiter in _DELIMITERS:
                cells = _split(line, delimiter)
                if is_header(cells):
                    titles = [_split(title, delimiter) for title in above]
                    yield Table(path, lines, cells, delimiter, titles)
                    return
            above.append(line)
        raise InputError(f"{path} has no header row with {wanted}.")


def write_table(file: TextIO, rows: Iterable[Sequence[str | float | None]]) -> None:
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])


def as_text(cell: str) -> str:
    """What a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
