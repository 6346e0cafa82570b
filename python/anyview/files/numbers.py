"""The numbers of a table, with a decimal point or a decimal comma."""

import re
from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from anyview.errors import InputError
from anyview.files.table import Table

_MISSING = {"", "-", "\N{EN DASH}", "\N{EM DASH}", "#n/a", "n/a", "na", "none", "null"}
_MINUS_SIGN = "\N{MINUS SIGN}"
_GROUPED_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*")


def read_numbers(
    table: Table, places: Sequence[int], max_rows: int, *, required: int | None
) -> NDArray[np.float64]:
    """The columns at ``places``, as (rows, columns).

    An empty cell is NaN, or an error in the ``required`` column.
    """
    values = array("d")
    marks = _DecimalMarks(table)
    for count, (line, row) in enumerate(table.rows(), start=1):
        if count > max_rows:
            raise InputError(f"{table.path} has more than {max_rows:,} rows, which is the limit.")
        if required is not None and _is_missing(row[required]):
            raise table.error(line, f"the cell under '{table.header[required].strip()}' is empty.")
        cells = [row[place] for place in places]
        text = "\0".join(cells)
        marks.note(line, text, cells)
        try:
            numbers = list(map(float, text.replace(",", ".").split("\0", len(cells) - 1)))
        except ValueError:
            numbers = [_number(table, line, place, row[place]) for place in places]
        values.fromlist(numbers)
    marks.require_unambiguous()
    return np.frombuffer(values, dtype=np.float64).reshape(-1, len(places))


def _is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def _number(table: Table, line: int, place: int, cell: str) -> float:
    if _is_missing(cell):
        return np.nan
    try:
        return float(cell.replace(",", ".").replace(_MINUS_SIGN, "-"))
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
                self._proven_decimal |= not all(map(_GROUPED_THOUSANDS.fullmatch, marked))
        if len(self._first_use) == 2:
            (point_line, point), (comma_line, comma) = (
                self._first_use["."],
                self._first_use[","],
            )
            raise self._table.error(
                line,
                f"the numbers use both points ('{point[:40]}', line {point_line}) and commas "
                f"('{comma[:40]}', line {comma_line}). Save them with one decimal mark and no "
                "thousands separator.",
            )

    def require_unambiguous(self) -> None:
        for mark, (line, cell) in self._first_use.items():
            if not self._proven_decimal and (mark, self._table.delimiter) != (".", ","):
                raise self._table.error(
                    line,
                    f"the '{mark}' in '{cell}' may mark decimals or thousands. Save the numbers "
                    "with no thousands separator, or with other than three decimals.",
                )
