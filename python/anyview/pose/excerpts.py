"""Cuts an excerpt from the people of its recording."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.excerpt import Excerpt
from anyview.clips.scene import Skeletons, everybody_in

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson

_ROUNDING = 0.5  # People round a recording's length to whole seconds.
_STILLNESS = 0.03  # In metres: how much a motionless person counts for.


def cut(
    excerpt: Excerpt, people: "Skeletons | Sequence[TrackedPerson]"
) -> Skeletons | NoPersonError:
    """The frames from the one nearest the start to the one nearest the end.

    Of a video's people, it takes the one who is there and acts. Raises if the range does not fit
    the recording, which is a fault of the list and not of the footage.
    """
    where = f"{excerpt.listed_at}: {excerpt}" if excerpt.listed_at else str(excerpt)
    clips = people_in(people)
    step = float(np.median(np.diff(clips[0].times[:100]))) if len(clips[0]) > 1 else 0.0
    first, last = min(it.times[0] for it in clips), max(it.times[-1] for it in clips)
    if fault := _misfit(excerpt, first, last, step):
        raise InputError(f"{where} {fault}.")
    start, end = excerpt.start - step / 2, excerpt.end + step / 2
    if isinstance(people, Skeletons):
        chosen = people
    else:
        chosen = max(people, key=lambda person: _activity(person, start, end)).clip
    frames = _frames(chosen.times, start, end)
    if not any((np.abs(it.joints[frames]) > 0).any() for it in everybody_in(chosen)):
        return NoPersonError(f"{where}: nobody was found in this range")
    clip = chosen[frames]
    clip.name = str(excerpt)
    gaps = (_frames(chosen.times, start + step, end - step) for start, end in excerpt.gaps)
    clip._gaps = cast(Any, [chosen[gap] for gap in gaps if gap.stop - gap.start > 1])
    return clip


def people_in(content: "Skeletons | Sequence[TrackedPerson]") -> list[Clip]:
    return (
        list(everybody_in(content))
        if isinstance(content, Skeletons)
        else [person.clip for person in content]
    )


def _misfit(excerpt: Excerpt, first: float, last: float, step: float) -> str | None:
    start, end, slack = excerpt.start, excerpt.end, step + _ROUNDING
    if not start < end:
        return "must end after it starts"
    overhangs = -math.inf < start < first - slack or last + slack < end < math.inf
    if overhangs or (end - start < math.inf and (start > last or end < first)):
        return f"lies outside the recording, which runs from {first:.2f} to {last:.2f} s"
    if end - start < 0.9 * step:
        return "is shorter than a frame. Times count seconds, with no thousands separator"
    return None


def _frames(times: Doubles, start: float, end: float) -> slice:
    return slice(np.searchsorted(times, start), np.searchsorted(times, end, "right"))


def _activity(person: "TrackedPerson", start: float, end: float) -> float:
    """For how long they are seen, times how large they appear, times how much they move."""
    clip = person.clip
    frames = _frames(clip.times, start, end)
    seen = np.isfinite(clip.joints[frames]).any(axis=(1, 2))
    if not seen.any():
        return 0
    joints, pixels = clip.joints[frames][seen], person.pixels[frames][seen]
    size = np.ma.masked_invalid(pixels).var(axis=1).sum(axis=1).mean() ** 0.5
    # A hidden joint is a guess, and wanders.
    trust = 1 if clip.confidence is None else clip.confidence[frames][seen].mean(axis=0)
    movement = (trust * np.ma.masked_invalid(joints).var(axis=0).sum(axis=1)).mean() ** 0.5
    return float(seen.sum() * size * (_STILLNESS + movement))
