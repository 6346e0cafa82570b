"""Whether a list says whom each of its ranges shows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from anyview.clips.excerpt import NAME_THE_FIGURE
from anyview.clips.files.table import Table
from anyview.datasets.lists.rows import Row
from anyview.recognition.labels import BACKGROUND

# See `Excerpt.lead`. Where two actions are listed at once, even a quiet neighbour may be meant.
_ALONE, _CONTESTED = 2.0, 10.0


def leads_needed(table: Table, rows: Sequence[Row], files: Mapping[str, Path]) -> dict[Row, float]:
    """Each row's `Excerpt.lead`. Raises if two subjects would be cut from one person."""
    leads = {row: 1.0 if row.label == BACKGROUND else _ALONE for row in rows}
    by_file = defaultdict(list)
    for row in rows:
        if row.range or row.figure:
            by_file[files[row.path]].append(row)
    for earlier, row in (pair for own in by_file.values() for pair in _simultaneous(own)):
        if earlier.subject == row.subject:
            if earlier.label != row.label and not row.subject:
                leads[earlier] = leads[row] = _CONTESTED
        elif "" in (earlier.figure, row.figure) or earlier.figure == row.figure:
            raise table.error(
                row.line,
                f"'{row.subject}' acts at the same time as '{earlier.subject}' on line "
                f"{earlier.line}, and the list does not tell them apart. {NAME_THE_FIGURE}",
            )
    return leads


def _simultaneous(rows: list[Row]) -> Iterator[tuple[Row, Row]]:
    """Rows that share half of the shorter one. Those that only take turns may overlap a little."""
    under_way: dict[tuple[str, str, str], Row] = {}
    for row in sorted(rows, key=lambda it: it.span):
        start, end = row.span
        under_way = {key: it for key, it in under_way.items() if it.span[1] > start}
        for earlier in under_way.values():
            first, last = earlier.span
            if 2 * (min(end, last) - start) >= min(end - start, last - first):
                yield earlier, row
        key = row.subject, row.figure, row.label
        under_way[key] = max(row, under_way.get(key, row), key=lambda it: it.span[1])
