"""What `anyview count` and `anyview predict --segments` say of each repetition."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from anyview.clips.clip import Clip
from anyview.recognition.answers import Segment

Row = dict[str, Any]
Form = Literal["text", "json", "csv"]

MEASURE_HEADINGS = ("Down", "Up", "Extent", "Degrees")
MEASURE_KEYS = ("down", "up", "extent", "joint", "least", "most")
HEADINGS = ("Start", "End", *MEASURE_HEADINGS)
_CSV_KEYS = ("start", "end", "person", "set", "number", *MEASURE_KEYS)
# In a list of ranges, "person" would be taken for who it is, and "figure" is where in the video.
CSV_HEADER = ("path", "label", *("figure" if it == "person" else it for it in _CSV_KEYS))
_TRUSTED_FROM = 0.5


def measure(clip: Clip, repetitions: Sequence[Segment], joint: str | None = None) -> list[Row]:
    """Their times, and the range of `joint`, which by default is the one that moves most."""
    start, end = np.searchsorted(clip.times, (repetitions[0].start, repetitions[-1].end))
    part = _without_guesses(clip[max(start - 1, 0) : end + 1])
    edges = np.searchsorted(part.times, [(it.start, it.end) for it in repetitions])
    ranges = {
        name: [_range(degrees[first : last + 1]) for first, last in edges]
        for name, degrees in part.angles().items()
    }
    widths = {
        name: np.median([(most or 0) - (least or 0) for least, most in each])
        for name, each in ranges.items()
    }
    if joint is None and any(widths.values()):
        joint = max(widths, key=widths.__getitem__)
    found = ranges[joint] if joint else [(None, None)] * len(repetitions)
    return [
        _times(it) | {"joint": joint, "least": least, "most": most}
        for it, (least, most) in zip(repetitions, found, strict=True)
    ]


def measure_by_action(people: Sequence[Clip], segments: Sequence[Segment]) -> dict[Segment, Row]:
    """For those that have a turn. One person's repetitions of an action share their joint."""
    actions = defaultdict(list)
    for it in segments:
        if it.turn is not None:
            actions[it.person, it.label].append(it)
    return {
        segment: row
        for (person, _), own in actions.items()
        for segment, row in zip(own, measure(people[person], own), strict=True)
    }


def wording(row: Row) -> tuple[str, ...]:
    """The cells under `HEADINGS`."""
    return (f"{row['start']:.2f}", f"{row['end']:.2f}", *measure_wording(row))


def measure_wording(row: Row) -> tuple[str, ...]:
    """The cells under `MEASURE_HEADINGS`, with a dash for what the row lacks."""
    numbers = ("-" if it is None else f"{it:.2f}" for it in map(row.get, ("down", "up", "extent")))
    if row.get("most") is None:
        return (*numbers, "-")
    return (*numbers, f"{row['joint'].replace('_', ' ')} {row['least']:3.0f} to {row['most']:3.0f}")


def csv_cells(path: str, row: Row) -> tuple[Any, ...]:
    return (path, "", *(row[key] for key in _CSV_KEYS))


def caption(count: int) -> str:
    return f"\N{MULTIPLICATION SIGN}{count}" if count else ""


def _times(repetition: Segment) -> Row:
    start, turn, end = repetition.start, repetition.turn, repetition.end
    assert turn is not None
    values = {"start": start, "turn": turn, "end": end, "down": turn - start, "up": end - turn}
    extent = repetition.extent and round(repetition.extent, 3)
    return {key: round(it, 3) for key, it in values.items()} | {"extent": extent}


def _without_guesses(clip: Clip) -> Clip:
    """A hidden limb may seem to move most of all."""
    if clip.confidence is None:
        return clip
    joints = np.where(clip.confidence[..., None] < _TRUSTED_FROM, np.float32("nan"), clip.joints)
    return clip._with(joints, clip.layout, clip.times, None)


def _range(degrees: np.ndarray) -> tuple[float, float] | tuple[None, None]:
    seen = degrees[np.isfinite(degrees)]
    if 2 * len(seen) <= len(degrees):
        return None, None
    return round(float(seen.min()), 1), round(float(seen.max()), 1)
