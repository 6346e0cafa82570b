"""The cause of an answer, in a word and in a sentence."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from anyview.clips.clip import Clip
from anyview.clips.depth import in_space
from anyview.layouts.rig import rig_of
from anyview.recognition.answers import Result
from anyview.recognition.explanation.evidence import Hearing, side_of
from anyview.recognition.explanation.judge import Judge
from anyview.recognition.tracking_faults import tracking_fault, wobble_of

Cause: TypeAlias = Literal[
    "recognised", "too_short", "too_long", "part_unseen", "badly_tracked", "too_close", "unlike"
]

# As shares: of the higher of two scores, and of the label's short training clips.
_CLOSE, _BRIEF = 0.6, 0.5


class Case(NamedTuple):
    """All that is known of a clip and the label to explain, at its `position` for the core."""

    judge: Judge
    hearing: Hearing
    result: Result
    label: Any
    position: int
    scores: Mapping[Any, float]
    parts: Mapping[str, float]
    is_long: bool


def reason_for(case: Case) -> tuple[Cause, str]:
    judge, hearing, result, label, position, scores, parts, is_long = case

    def scored(label: Any) -> str:
        return f"'{label}' ({scores[label]:.2f})"

    is_given = result.status == "known" and result.closest == label
    verdict = (
        f"It looks like {scored(label)}" if is_given else f"It is not taken for {scored(label)}"
    )
    link = ", but" if is_given else ", and"
    seconds = float(hearing.times[-1] - hearing.times[0])
    shortest, longest = hearing.durations(position)
    usual = " to ".join(dict.fromkeys(f"{it:.1f}" for it in (shortest, longest)))
    lasts = f"it lasts {seconds:.1f} s, and the label's training clips {usual} s"
    is_brief = not is_given and judge.kinds_[label] != "held" and seconds < _BRIEF * shortest
    if result.status == "too_short" or is_brief:
        return "too_short", f"It is too short for '{label}': {lasts}."
    if not hearing.opinions[position].decidable:
        absent = " or ".join(_absent_parts(hearing)) or "whole body"
        return (
            "part_unseen",
            f"It does not show the {absent}, without which '{label}' cannot be told.",
        )
    unseen = " or the ".join(_unseen_limbs(hearing))
    fault = next(filter(None, (_fault(it, hearing) for it in hearing.people)), None)
    if is_long:
        also = f"; also, it does not show the {unseen}" if unseen else fault and f"; also, {fault}"
        return "too_long", f"{verdict}{link} it is far longer than one action: {lasts}{also or ''}."
    if unseen and not is_given:
        return "part_unseen", f"It does not show the {unseen}, which {scored(label)} may need."
    if fault:
        return "badly_tracked", f"{verdict}{link} it is badly tracked: {fault}."

    rival, weighing = next((it for it in scores if it != label), None), _weighing(parts, label)
    if rival is not None:
        low, high = sorted((scores[label], scores[rival]))
        if low > _CLOSE * high and low + high >= judge.threshold_:
            return "too_close", f"{scored(label)} and {scored(rival)} are too close{weighing}."
    if is_given:
        runner_up = "" if rival is None else f", and next like {scored(rival)}"
        return "recognised", f"{verdict}{runner_up}{weighing}."
    instead = f", and scores under the threshold of {judge.threshold_:.4g}"
    if result.status == "known":
        instead = f", and looks like {scored(result.closest)}"
    return "unlike", f"It is unlike the training clips of {scored(label)}{instead}{weighing}."


def _weighing(parts: Mapping[str, float], label: Any) -> str:
    best, worst = (pick(parts, key=parts.__getitem__, default="") for pick in (max, min))
    helps, harms = side_of(parts.get(best, 0)) == "for", side_of(parts.get(worst, 0)) == "against"
    if helps:
        return f"; the {best} speaks most for '{label}'" + f", and the {worst} against" * harms
    return f"; the {worst} speaks most against '{label}'" * harms


def _absent_parts(hearing: Hearing) -> Iterator[str]:
    shows = hearing.layout._body.shows
    for name, joints in rig_of(hearing.layout).parts.items():
        if not all(shows(clip._native, joints) for clip in hearing.people):
            yield name


def _unseen_limbs(hearing: Hearing) -> Iterator[str]:
    body = hearing.layout._body
    for clip, whose in zip(hearing.people, hearing.whose, strict=True):
        named: set[int] = set()
        for name, joints in hearing.limbs.items():
            if named.issuperset(joints) or body.shows(clip._native, joints):
                continue
            # From the side, a pose network doubts the far limbs but guesses them well.
            is_behind = (
                clip.confidence is not None
                and body.shows(clip._native, [body.mirror[joint] for joint in joints])
                and np.isfinite(body.select(in_space(clip.joints))[:, joints]).any()
            )
            if not is_behind:
                named.update(joints)
                yield whose + name


def _fault(clip: Clip, hearing: Hearing) -> str | None:
    body = clip.layout._body
    seen = body.seen_shares(clip._native)
    # It is no fault if the body hides one side throughout, or if the legs are behind a desk.
    parts = rig_of(clip.layout).parts.values()
    optional = [joint for joints in parts if body.corners[-1] not in joints for joint in joints]
    seen = np.delete(np.where(seen, seen, seen[body.mirror]), [*hearing.hidden, *optional])
    unseen = 1 - float(seen.mean()) if seen.size else 0
    # Without depth, a bone's length changes as it turns.
    return tracking_fault(unseen, wobble_of(clip) if clip.joints.shape[2] == 3 else 0)
