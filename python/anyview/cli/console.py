"""Results go to standard output; notes and progress go to standard error."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import click

from anyview._support.tables import Block
from anyview._support.text import counted as counted
from anyview._support.text import printable
from anyview._support.urls import hide_secrets

# Exit statuses, besides 0, Click's 1 for an error and its 2 for wrong usage.
INCOMPLETE = 3
INTERRUPTED = 130

_SECONDS_BETWEEN_LOG_LINES = 10
_FILE_KEYS = ("file", "clip", "recording", "name")

Item = TypeVar("Item")


def say(text: str = "") -> None:
    click.echo(printable(text))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def say_json(content: Any) -> None:
    click.echo(json.dumps(_without_secrets(content)))


def _without_secrets(content: Any, key: object = None) -> Any:
    """A URL may have been listed in place of a file. Labels stay as they are."""
    if isinstance(content, dict):
        return {key: _without_secrets(value, key) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return list(map(_without_secrets, content))
    return hide_secrets(content) if key in _FILE_KEYS and isinstance(content, str) else content


def say_csv(rows: Iterable[Sequence[Any]]) -> None:
    """A file or a pipe gets text as it is, and a terminal gets it escaped."""
    from anyview.clips.files.table import write_table

    shown = printable if sys.stdout.isatty() else str
    cells = ([shown(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    write_table(sys.stdout, cells)


def say_blocks(blocks: Iterable[Block]) -> None:
    """A table has an empty line on either side."""
    before: Block | None = None
    for block in blocks:
        if before is not None and not (isinstance(before, str) and isinstance(block, str)):
            say()
        if isinstance(block, str):
            say(block)
        else:
            say_table(block.rows, block.numbers.start, block.numbers.stop)
        before = block


def say_table(
    rows: Sequence[Sequence[object]], numeric_from: int = 1, numeric_to: int = sys.maxsize
) -> None:
    """Aligned columns that never wrap or cut a cell; those from ``numeric_from`` align right."""
    from rich.cells import cell_len

    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [
            gap + cell if numeric_from <= place < numeric_to else cell + gap
            for place, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        say("  ".join(padded).rstrip())


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return hide_secrets(f"{error.filename}: {error.strerror}.")
    return (
        "There is not enough memory."
        if isinstance(error, MemoryError)
        else hide_secrets(str(error))
    )


def progress(items: Iterable[Item], description: str, total: int | None) -> Iterator[Item]:
    """A bar on a terminal, and an occasional line in a log."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        console = Console(stderr=True, markup=False)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            yield from bar.track(items, total, description=description)
        return
    logged = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if time.monotonic() - logged > _SECONDS_BETWEEN_LOG_LINES:
            note(f"{description}: {done}" + (f" of {total}" if total else ""))
            logged = time.monotonic()
