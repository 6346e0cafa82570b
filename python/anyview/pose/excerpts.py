"""Cuts an excerpt from the people of its recording."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from anyview._support.arrays import Doubles
from anyview._support.errors import InputError, NoPersonError
from anyview.clips.clip import Clip
from anyview.clips.excerpt import NAME_THE_FIGURE, Excerpt
from anyview.clips.scene import Skeletons, everybody_in, own_clips

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson

_ROUNDING = 0.5  # People round a recording's length to whole seconds.
_STILLNESS = 0.03  # In metres: how much a motionless person counts for.
_MOSTLY = 0.75


class _Appearance(NamedTuple):
    """Somebody in a range."""

    times: Doubles
    centres: Doubles
    size: float
    activity: float
    """For how long they are seen, times how large they appear, times how much they move."""


def cut(
    excerpt: Excerpt, people: "Skeletons | Sequence[TrackedPerson]", pairs: bool = False
) -> Skeletons | NoPersonError:
    """The frames from the one nearest the start to the one nearest the end.

    Of a video's people, it takes the one who is named, or else who is there and acts. Raises for
    faults of the list: a range that does not fit the recording or, unless `pairs` are wanted, one
    that may mean either of two people.
    """
    where = f"{excerpt.listed_at}: {excerpt}" if excerpt.listed_at else str(excerpt)
    clips = people_in(people)
    times = people.times if isinstance(people, Skeletons) else clips[0].times
    step = float(np.median(np.diff(times[:100]))) if len(times) > 1 else 0.0
    first, last = min(it.times[0] for it in clips), max(it.times[-1] for it in clips)
    if fault := _misfit(excerpt, first, last, step):
        raise InputError(f"{where} {fault}.")
    start, end = excerpt.start - step / 2, excerpt.end + step / 2
    chosen: Skeletons
    if excerpt.person is not None:
        if excerpt.person not in range(len(clips)):
            raise InputError(f"{where}: the people in this recording are 0 to {len(clips) - 1}.")
        chosen = clips[excerpt.person]
    elif isinstance(people, Skeletons):
        chosen = people
    else:
        best, rival = _performer(people, start, end, 1 if pairs else excerpt.lead)
        if rival is not None:
            raise InputError(f"{where} may mean figure {best} or {rival}. {NAME_THE_FIGURE}")
        chosen = clips[best]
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
        list(own_clips(content))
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


def _performer(
    people: "Sequence[TrackedPerson]", start: float, end: float, lead: float
) -> tuple[int, int | None]:
    """Whoever acts most, and somebody beside them over whom they lack the `lead`."""
    seen = {at: it for at, person in enumerate(people) if (it := _appearance(person, start, end))}
    best = max(seen, key=lambda at: seen[at].activity, default=0)
    rivals = (at for at in seen if lead > 1 and _is_rival(seen[at], seen[best], lead))
    return best, next(rivals, None)


def _is_rival(other: _Appearance, best: _Appearance, lead: float) -> bool:
    """A second track of one person is none, since it lies on the first or takes over from it."""
    _, own, theirs = np.intersect1d(best.times, other.times, return_indices=True)
    beside = np.linalg.norm(best.centres[own] - other.centres[theirs], axis=1) > best.size
    # By their area, as small skeletons are mostly far off or things, and jitter.
    is_close = lead * other.activity * other.size > best.activity * best.size
    return bool(is_close and beside.sum() >= _MOSTLY * len(best.times))


def _appearance(person: "TrackedPerson", start: float, end: float) -> _Appearance | None:
    clip = person.clip
    frames = _frames(clip.times, start, end)
    seen = np.isfinite(clip.joints[frames]).any(axis=(1, 2))
    if not seen.any():
        return None
    joints, pixels = clip.joints[frames][seen], np.ma.masked_invalid(person.pixels[frames][seen])
    size = float(pixels.var(axis=1).sum(axis=1).mean() ** 0.5)
    # A hidden joint is a guess, and wanders.
    trust = 1 if clip.confidence is None else clip.confidence[frames][seen].mean(axis=0)
    movement = (trust * np.ma.masked_invalid(joints).var(axis=0).sum(axis=1)).mean() ** 0.5
    activity = float(seen.sum() * size * (_STILLNESS + movement))
    return _Appearance(clip.times[frames][seen], pixels.mean(axis=1).filled(np.nan), size, activity)
