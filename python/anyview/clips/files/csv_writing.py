"""A clip as CSV: a row for each frame, with a time column and named joint columns."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import numpy as np

from anyview import _core
from anyview._support.errors import InputError
from anyview.clips.clip import Clip
from anyview.clips.files.clocks import mostly_repeat
from anyview.clips.files.csv_columns import AXES
from anyview.clips.files.table import as_text, write_table
from anyview.clips.scene import Scene, Skeletons

_ROWS_PER_BLOCK = 1024


def write_csv(clip: Skeletons, path: Path) -> None:
    if isinstance(clip, Scene):
        raise InputError("A CSV file holds one person. Write a scene as .npz.")
    with path.open("w", encoding="utf-8", newline="") as file:
        print_csv(clip, file)


def print_csv(clip: Clip, file: TextIO) -> None:
    parts = AXES[: clip.joints.shape[2]] + ("confidence",) * (clip.confidence is not None)
    time = "time" if _core.are_seconds(clip.times) and not mostly_repeat(clip.times) else "time (s)"
    header = [time, *(f"{name}_{part}" for name in clip.layout.names for part in parts)]
    write_table(file, [header if clip.up is None else [*header, "up_axis"]])
    file.writelines(_lines(clip))


def _lines(clip: Clip) -> Iterator[str]:
    ending = "\n" if clip.up is None else f",{as_text(clip.up)}\n"
    for start in range(0, len(clip), _ROWS_PER_BLOCK):
        block = slice(start, start + _ROWS_PER_BLOCK)
        values = clip.joints[block]
        if clip.confidence is not None:
            values = np.dstack([values, clip.confidence[block]])
        rows = values.reshape(len(values), -1).tolist()
        template = "%r" + ",%.9g" * len(rows[0]) + ending  # nine digits give any float32 back
        for seconds, row in zip(clip.times[block].tolist(), rows, strict=True):
            yield (template % (seconds, *row)).replace("nan", "")
