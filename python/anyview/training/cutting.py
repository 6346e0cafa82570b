"""Cuts long training clips into what a stream will hear: repetitions, or moments of a signal."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from anyview import _core, stages
from anyview.clips.clip import Clip
from anyview.recognition.counting import sets_of
from anyview.training.examples import Examples
from anyview.training.poses import with_both_forms

# Fewer repetitions are one action, as a double clap is.
_FEWEST = 4
_SHORTEST_SET = 4.0  # seconds
# Seconds. A cycle under the first is a tracker's flicker. Under the second, one of the
# arms alone is part of a signal. Neither is counted.
_QUICKEST, _BRISK = 0.6, 1.5
# The legs take part if they move this share as much as the joints do on average.
_LEGS = 0.5
# Seconds, and how many of them a clip must hold to be a signal.
_MOMENT, _MOMENTS = 1.0, 8
# In body sizes: the mean poses of a signal's moments differ by less, beyond half their own reach.
_STEADY = 0.1
_MOST_PIECES = 8


def with_pieces(examples: Examples) -> tuple[Examples, list[int]]:
    """The examples, in which pieces stand for long clips, and each clip's number of repetitions.

    A signal has none. A clip's middle piece takes its place, and the others come last.
    """
    clips, sources, signals = list(examples.clips), [], []
    numbers, counts = [0] * len(clips), [1] * len(clips)
    for target, members in enumerate(examples.members):
        own = [] if target == examples.background else np.flatnonzero(members).tolist()
        cuts, moments = {}, {}
        for at in (at for at in own if clips[at].duration >= _SHORTEST_SET):
            if pieces := _repetitions(clips[at]):
                cuts[at] = pieces
            elif pieces := _moments(clips[at]):
                moments[at] = pieces
        # One slow take among brisk ones is no signal.
        if 2 * len(moments) > len(own):
            cuts |= moments
            signals.append(target)
        for at, pieces in cuts.items():
            counts[at] = 0 if at in moments else len(pieces)
            pieces = pieces[:: -(-len(pieces) // _MOST_PIECES)]
            clips[at] = pieces.pop(len(pieces) // 2)
            clips[at]._gaps = examples.clips[at]._gaps
            clips += pieces
            sources += [at] * len(pieces)
            numbers += range(1, len(pieces) + 1)
    grown = examples.with_more(clips, sources)
    takes = np.unique(grown.takes * _MOST_PIECES + np.array(numbers), return_inverse=True)[1]
    return with_both_forms(replace(grown, takes=takes, signals=tuple(signals))), counts


def _repetitions(clip: Clip) -> list[Clip]:
    """Empty unless the clip is a set."""
    found = [(it.start, it.end) for each in sets_of([clip]) for it in each.repetitions]
    if len(found) < _FEWEST:
        return []
    joints = stages.movement(clip)[0]
    moves = np.linalg.norm((joints - joints[:, :1]).std(axis=0), axis=1)
    uses_legs = moves[clip.layout._body.below_hips].max(initial=0) > _LEGS * moves.mean()
    if np.median(np.ptp(found, axis=1)) < (_QUICKEST if uses_legs else _BRISK):
        return []
    return [clip.between(*it) for it in found]


def _moments(clip: Clip) -> list[Clip]:
    """Empty unless the clip shows much the same from one moment to the next."""
    if clip.duration < _MOMENTS * _MOMENT:
        return []
    joints, times = stages.movement(clip)
    edges = np.searchsorted(times, np.arange(times[0], times[-1], _MOMENT))
    moments = [slice(a, b) for a, b in pairwise(edges) if b > a]
    if len(moments) < _MOMENTS - 1:
        return []
    means = np.array([(joints[it] - joints[it, :1]).mean(axis=0) for it in moments])
    usual = np.median(means, axis=0)
    apart = np.array([_core.excursion(np.array([usual, it]), times[:2])[0] for it in means])
    within = np.median([_core.excursion(joints[it], times[it])[0] for it in moments])
    steady = apart < within / 2 + _STEADY
    # Getting into the pose and out of it may take a little of the clip, but not its middle.
    if not steady[len(steady) // 4 : len(steady) - len(steady) // 4].all() or steady.mean() < 0.75:
        return []
    kept = (it for it, is_steady in zip(moments, steady, strict=True) if is_steady)
    return [clip.between(times[it.start], times[it.stop]) for it in kept]
