"""Training clips that deserve a second look."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from anyview.clips.clip import Clip
from anyview.recognition.answers import Result
from anyview.recognition.tracking_faults import MAX_WOBBLE, tracking_fault, wobble_of
from anyview.training.duplicates import takes_of

# A held-out score for another label that is rarely reached by a clip whose own label is right.
_SURE = 0.5
# Some pose sources wobble more than others. A fault is this many times the usual.
_TIMES_THE_USUAL = 3


class Suspect(NamedTuple):
    clip: int
    """Its position among the training clips."""
    kind: Literal["mislabelled", "duplicate", "badly tracked"]
    reason: str


def suspects(
    clips: Sequence[Clip], labels: Sequence[Any], held_out: Sequence[Result | None]
) -> list[Suspect]:
    """`held_out` is each clip's result from a model that was not trained on it, if there is one."""
    mislabelled = [
        Suspect(
            index, "mislabelled", f"it is labelled '{label}', but looks like '{result.closest}'"
        )
        for index, (label, result) in enumerate(zip(labels, held_out, strict=True))
        if result and result.closest != label and result.score >= _SURE
    ]
    return [*mislabelled, *_duplicates(clips, labels), *_badly_tracked(clips)]


def _duplicates(clips: Sequence[Clip], labels: Sequence[Any]) -> Iterator[Suspect]:
    copies = defaultdict(list)
    for index, take in enumerate(takes_of(clips).tolist()):
        copies[take].append(index)
    for first, *others in copies.values():
        for index in others:
            reason = f"it is the same take as {clips[first].name or f'clip {first}'}"
            if labels[index] != labels[first]:
                reason += f", which is labelled '{labels[first]}'"
            yield Suspect(index, "duplicate", reason)


def _badly_tracked(clips: Sequence[Clip]) -> Iterator[Suspect]:
    body = clips[0].layout._body
    seen = np.array([body.seen_shares(clip._native) for clip in clips])
    # Legs behind a desk are no fault of the tracking.
    counted = np.median(seen, axis=0) > 0.5
    counted[body.below_hips] = False
    unseen = 1 - seen[:, counted].mean(axis=1) if counted.any() else np.zeros(len(clips))
    wobbles = np.array([wobble_of(clip) for clip in clips])
    limit = max(MAX_WOBBLE, _TIMES_THE_USUAL * float(np.median(wobbles)))
    for index, (share, wobble) in enumerate(zip(unseen, wobbles, strict=True)):
        if fault := tracking_fault(share, wobble, limit):
            yield Suspect(index, "badly tracked", fault)
