"""The numbers of a table, with a decimal point or a decimal comma.

Thousands separators are read if they have only one reading, as in "1,234.5", "1.234,5" and "1 234".
Points in some cells and commas in others are refused, and so is a table with only numbers like
"1,250".
"""

import re
from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import InputError
from anyview.clips.files.table import Row, Table

_MISSING = {"", "-", "\N{EN DASH}", "\N{EM DASH}", "#n/a", "n/a", "na", "none", "null"}
_UNITS = {"", "s", "sec", "seconds", "ms", "us", "ns", "m", "cm", "mm", "px"}
MINUS_SIGN = "\N{MINUS SIGN}"
# Separators that cannot be decimal marks, as in "1,234.5", "1.234,5", "1 234" and "1'234".
_CERTAIN_SEPARATOR = re.compile(
    r"(?<=\d)(?:,(?=(?:\d{3},){0,4}\d{3}\.)|\.(?=(?:\d{3}\.){0,4}\d{3},)|[ '\xa0\u202f](?=\d{3}\b))"
)
_MAYBE_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*")


def read_numbers(
    table: Table, rows: Iterable[Row], places: Sequence[int], max_rows: int, *, required: int | None
) -> NDArray[np.float64]:
    """The cells at ``places`` of the table's ``rows``, as (rows, columns).

    An empty cell is NaN, or an error in the ``required`` column.
    """
    values = array("d")
    marks = _DecimalMarks(table)
    for count, (line, row) in enumerate(rows, start=1):
        if count > max_rows:
            raise InputError(f"{table.path} has more than {max_rows:,} rows, which is the limit.")
        cells = [row[place] for place in places]
        if count == 1 and _are_units(cells):
            continue
        if required is not None and is_missing(row[required]):
            if all(map(is_missing, cells)):
                continue
            raise table.error(line, f"the cell under '{table.header[required].strip()}' is empty.")
        text = "\0".join(cells)
        try:
            numbers = list(map(float, text.replace(",", ".").split("\0", len(cells) - 1)))
        except ValueError:
            cells = list(map(without_thousands, cells))
            text = "\0".join(cells)
            numbers = [_number(table, line, *it) for it in zip(places, cells, strict=True)]
        marks.note(line, text, cells)
        values.fromlist(numbers)
    marks.require_unambiguous()
    return np.frombuffer(values, dtype=np.float64).reshape(-1, len(places))


def as_shares(confidence: NDArray[np.float64]) -> NDArray[np.float64]:
    """From 0 to 1, from scores that go a little over, a Kinect's levels, or percent."""
    highest = confidence.max(initial=0)
    return (confidence / (1 if highest < 2 else highest if highest <= 3 else 100)).clip(0, 1)


def without_thousands(cell: str) -> str:
    """Without those separators that cannot be decimal marks."""
    return _CERTAIN_SEPARATOR.sub("", cell)


def _are_units(cells: list[str]) -> bool:
    words = {cell.strip(" ()[]").casefold() for cell in cells}
    return words <= _UNITS and any(words)


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def _number(table: Table, line: int, place: int, cell: str) -> float:
    if is_missing(cell):
        return np.nan
    try:
        return float(cell.replace(",", ".").replace(MINUS_SIGN, "-"))
    except ValueError:
        heading = table.header[place].strip()
        raise table.error(line, f"'{cell[:40]}' under '{heading}' is not a plain number.") from None


class _DecimalMarks:
    """Watches that "1,234" and "1.234" can have only one meaning in a file."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._first_use: dict[str, tuple[int, str]] = {}
        self._proven_decimal = False

    def note(self, line: int, text: str, cells: list[str]) -> None:
        for mark in ".,":
            if mark in text and (mark not in self._first_use or not self._proven_decimal):
                marked = [cell for cell in cells if mark in cell]
                self._first_use.setdefault(mark, (line, marked[0]))
                self._proven_decimal |= not all(map(_MAYBE_THOUSANDS.fullmatch, marked))
        if len(self._first_use) == 2:
            (point_line, point), (comma_line, comma) = (self._first_use["."], self._first_use[","])
            raise self._table.error(
                line,
                f"the numbers use both points ('{point[:40]}', line {point_line}) and commas "
                f"('{comma[:40]}', line {comma_line}). Save them with one decimal mark.",
            )

    def require_unambiguous(self) -> None:
        for mark, (line, cell) in self._first_use.items():
            if not self._proven_decimal and (mark, self._table.delimiter) != (".", ","):
                raise self._table.error(
                    line,
                    f"the '{mark}' in '{cell}' may mark decimals or thousands. Save the numbers "
                    "with no thousands separator, or with other than three decimals.",
                )
