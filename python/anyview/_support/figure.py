"""Picture files."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from anyview._support.atomic import atomic_path
from anyview._support.errors import InputError
from anyview._support.text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")


@contextmanager
def saved_figure(path: str | PathLike[str], creator: str) -> Iterator["Figure"]:
    """A figure to draw on, which is then written with ``creator`` as its mark."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    suffix = Path(path).suffix.lower()
    if suffix not in FIGURE_SUFFIXES:
        raise InputError(f"{path}: a picture's name must end in {', '.join(FIGURE_SUFFIXES)}.")
    # Otherwise a label with two dollar signs would be read as a formula.
    with rc_context({"text.parse_math": False, "text.usetex": False}):
        figure = Figure()
        yield figure
        with atomic_path(path) as temporary:
            mark = {"Creator": creator}
            figure.savefig(
                temporary, format=suffix[1:], dpi=120, bbox_inches="tight", metadata=mark
            )


def caption(text: object, most: int = 32) -> str:
    """A label or a file name, without its middle if it is long: names differ at their ends."""
    shown, half = printable(text), most // 2
    return shown if len(shown) <= most else f"{shown[:half]}…{shown[1 - half :]}"
