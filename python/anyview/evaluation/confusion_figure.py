"""The confusion matrix as a picture."""

from os import PathLike

import numpy as np

from anyview._support.figure import caption, saved_figure
from anyview.evaluation.confusion import Confusion

CONFUSION_CREATOR = "anyview confusion matrix"
_MAX_CLASSES_WITH_COUNTS = 30
_MAX_INCHES = 30


def draw_confusion(confusion: Confusion, title: str, path: str | PathLike[str]) -> None:
    """Shades show the share of each true class, and numbers count clips."""
    rows = list(map(caption, confusion.classes))
    columns = [*rows, "(no pose)"] if confusion.counts[:, -1].any() else rows
    counts = confusion.counts[:, : len(columns)]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    inches = min(3.5 + 0.35 * len(columns), _MAX_INCHES)
    with saved_figure(path, CONFUSION_CREATOR) as figure:
        figure.set_size_inches(inches, inches)
        figure.set_layout_engine("compressed")
        axes = figure.subplots()
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(
            range(len(columns)), columns, rotation=45, ha="right", rotation_mode="anchor"
        )
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlabel="Predicted", ylabel="True", title=title)
        if len(rows) <= _MAX_CLASSES_WITH_COUNTS:
            for row, column in np.argwhere(counts).tolist():
                colour = "white" if shares[row, column] > 0.5 else "black"
                axes.text(column, row, counts[row, column], ha="center", va="center", color=colour)
