"""The stretch of each training clip that a stream should count as one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anyview import _core, stages
from anyview._support.arrays import Doubles
from anyview.clips.clip import Clip

_IDLE_MARGIN = 0.15
# Clips that agree on up to this many repetitions show one action, such as a double clap.
_MAX_PARTS = 3
_LONGER = 1.7


class Round(NamedTuple):
    """One performance of an action within a clip."""

    clip: Clip
    progress: Doubles
    """For each frame of the clip, from 0 to 1 within the round and NaN outside it."""
    seconds: float
    one_way: bool
    """Whether it ends far from its first pose, as a fall does."""


def rounds_of(clips: Sequence[Clip]) -> list[Round]:
    """The rounds in one action's clips, without idle time. Sets of repetitions are split."""
    bodies = [stages.clean(clip) for clip in clips]
    ranges = [_core.active_ranges(*body, _IDLE_MARGIN) for body in bodies]
    counts = np.bincount([len(each) - 1 for each in ranges])
    usual = counts.argmax()
    parts = usual if usual <= _MAX_PARTS and 2 * counts[usual] > len(clips) else 1
    # Cycles within a clip of the usual length, as in a wave, are not repetitions of the action.
    lengths = [whole[1] - whole[0] for whole, *single in ranges if len(single) == parts]
    longest = _LONGER * np.median(lengths) if lengths else 0
    rounds = []
    for clip, (joints, times), (whole, *single) in zip(clips, bodies, ranges, strict=True):
        starts, ends = np.transpose(single)
        several = zip(starts[::parts], ends[parts - 1 :: parts], strict=False)
        for start, end in (
            several if len(single) >= 2 * parts and whole[1] - whole[0] > longest else [whole]
        ):
            own = (start <= times) & (times <= end)
            poses = joints[own] - joints[own, :1]
            moved, away = (
                stages.tvr(poses, times[own]),
                np.square(poses - poses[0]).sum(axis=(1, 2)),
            )
            # Even in time plus distance moved, so that neither a pause nor a jerk takes it all.
            blend = (moved + (times[own] - start) / max(end - start, 1e-9)) / 2
            progress = np.interp(clip.times, times[own], blend, left=np.nan, right=np.nan)
            rounds.append(Round(clip, progress, end - start, away[-1] > 0.4 * away.max()))
    return rounds
