"""Cuts long training clips into what a stream will hear: repetitions, or moments of a signal."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from anyview import stages
from anyview.clips.clip import Clip
from anyview.recognition.counting import sets_of
from anyview.training.examples import Examples

# Fewer repetitions are one action, as a double clap is.
_FEWEST, _SHORTEST_SET = 4, 3.0
# Seconds. A quicker cycle of the arms alone is part of a signal, and is not counted.
_BRISK = 1.5
# The legs take part if they move this share as much as the joints do on average.
_LEGS = 0.5
# Seconds, and how many of them a clip must hold to be a signal.
_MOMENT, _MOMENTS = 1.0, 8
# In body sizes: the mean poses of a signal's moments differ by less, beyond its own movement.
_STEADY = 0.1
_MOST_PIECES = 8


class Cut(NamedTuple):
    pieces: list[Clip]
    """Empty for a clip that shows its action once."""
    repetitions: int
    """0 for a signal that lasts."""


def cut(clip: Clip) -> Cut:
    if clip.duration < _SHORTEST_SET:
        return Cut([], 1)
    joints, times = stages.clean(clip)
    found = [it for each in sets_of([clip]) for it in each.repetitions]
    if len(found) >= _FEWEST:
        moves = np.linalg.norm((joints - joints[:, :1]).std(axis=0), axis=1)
        uses_legs = moves[clip.layout._body.below_hips].max(initial=0) > _LEGS * moves.mean()
        if uses_legs or np.median([it.end - it.start for it in found]) >= _BRISK:
            return Cut([clip.between(it.start, it.end) for it in found], len(found))
    poses = (joints - joints.mean(axis=1, keepdims=True)).reshape(len(joints), -1)
    edges = np.searchsorted(times, np.arange(times[0], times[-1], _MOMENT))
    moments = [slice(a, b) for a, b in pairwise(edges) if b > a]
    if len(moments) < _MOMENTS - 1:
        return Cut([], 1)
    means = np.array([poses[it].mean(axis=0) for it in moments])
    within = np.median([np.linalg.norm(poses[it].std(axis=0)) for it in moments])
    usual = np.median(means, axis=0)
    steady = np.linalg.norm(means - usual, axis=1) < within + _STEADY * np.linalg.norm(usual)
    # Getting into the pose and out of it may take a little of the clip, but not its middle.
    if not steady[len(steady) // 4 : len(steady) - len(steady) // 4].all() or steady.mean() < 0.75:
        return Cut([], 1)
    kept = (it for it, is_steady in zip(moments, steady, strict=True) if is_steady)
    return Cut([clip.between(times[it.start], times[it.stop]) for it in kept], 0)


def with_pieces(examples: Examples) -> tuple[Examples, list[int]]:
    """The examples, in which pieces stand for long clips, and each clip's number of repetitions.

    A clip's middle piece takes its place, and the others come last.
    """
    clips, sources, counts = list(examples.clips), [], []
    numbers = [0] * len(clips)
    for at, clip in enumerate(examples.clips):
        pieces, count = Cut([], 0) if examples.targets[at] == examples.background else cut(clip)
        counts.append(count)
        if pieces:
            pieces = pieces[:: -(-len(pieces) // _MOST_PIECES)]
            clips[at] = pieces.pop(len(pieces) // 2)
            clips[at]._gaps = clip._gaps
            clips += pieces
            sources += [at] * len(pieces)
            numbers += range(1, len(pieces) + 1)
    grown = examples.with_more(clips, sources)
    takes = grown.takes * _MOST_PIECES + np.array(numbers)
    lasts = np.bincount(examples.targets, np.equal(counts, 0)) > np.bincount(examples.targets) / 2
    signals = tuple(np.flatnonzero(lasts).tolist())
    return replace(grown, takes=np.unique(takes, return_inverse=True)[1], signals=signals), counts
