"""The confusion matrix as a picture."""

from os import PathLike
from pathlib import Path

import numpy as np

from anyview._support.atomic import atomic_path
from anyview._support.errors import InputError
from anyview.evaluation.confusion import Confusion

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
FIGURE_CREATOR = "anyview confusion matrix"
_MAX_CLASSES_WITH_COUNTS = 30
_MAX_LABEL_CHARACTERS = 32
_MAX_INCHES = 30


def draw_confusion(confusion: Confusion, title: str, path: str | PathLike[str]) -> None:
    """Shades show the share of each true class, and numbers count clips."""
    from matplotlib.figure import Figure

    suffix = Path(path).suffix.lower()
    if suffix not in FIGURE_SUFFIXES:
        raise InputError(f"{path}: a picture's name must end in {', '.join(FIGURE_SUFFIXES)}.")
    rows = [name[:_MAX_LABEL_CHARACTERS] for name in confusion.classes]
    columns = [*rows, "(no pose)"] if confusion.counts[:, -1].any() else rows
    counts = confusion.counts[:, : len(columns)]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    inches = min(3.5 + 0.35 * len(columns), _MAX_INCHES)
    figure = Figure(figsize=(inches, inches), layout="compressed")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    # Without parse_math, a label with two dollar signs would be read as a formula.
    axes.set_xticks(
        range(len(columns)),
        columns,
        parse_math=False,
        rotation=45,
        ha="right",
        rotation_mode="anchor",
    )
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.set(xlabel="Predicted", ylabel="True", title=title)
    if len(rows) <= _MAX_CLASSES_WITH_COUNTS:
        for row, column in np.argwhere(counts).tolist():
            colour = "white" if shares[row, column] > 0.5 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour)
    with atomic_path(path) as temporary:
        mark = {"Creator": FIGURE_CREATOR}
        figure.savefig(temporary, format=suffix[1:], dpi=120, bbox_inches="tight", metadata=mark)
