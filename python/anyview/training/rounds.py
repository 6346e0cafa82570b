"""The stretch of each training clip that a stream should count as one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anyview import _core, stages
from anyview._support.arrays import Doubles, Floats
from anyview.clips.clip import Clip

STRAYS = 0.4
"""The share of a set's repetitions that may be unlike the rest, as a badly tracked one is."""
_IDLE_MARGIN = 0.15
# A clip must be this many times as long as usual for its cycles to be repetitions.
_LONGER = 1.7
# As a share of the farthest that it goes.
_BACK = 0.4


class Round(NamedTuple):
    """One performance of an action within a clip."""

    clip: Clip
    progress: Doubles
    """For each frame of the clip, from 0 to 1 within the round and NaN outside it."""
    seconds: float
    one_way: bool
    """Whether it ends far from its first pose, as a fall does."""
    returns: bool
    """Whether it ends near its first pose."""
    cycles: int
    """How often it goes through the same movement, as a double clap does twice."""

    @property
    def frames(self) -> Clip:
        within = np.flatnonzero(np.isfinite(self.progress))
        return self.clip[within[0] : within[-1] + 1]


def rounds_of(clips: Sequence[Clip]) -> list[Round]:
    """The rounds in one action's clips, without idle time. Sets of repetitions are split."""
    bodies = [stages.movement(clip) for clip in clips]
    ranges = [_core.active_ranges(*body, _IDLE_MARGIN, STRAYS) for body in bodies]
    counts = np.bincount([len(each) - 1 for each in ranges])
    usual = counts.argmax()
    cycles = int(usual) if usual <= _core.MAX_CYCLES and 2 * counts[usual] > len(clips) else 1
    # The swings of a wave, in a clip of the usual length, are not repetitions of the action.
    lengths = [whole[1] - whole[0] for whole, *single in ranges if len(single) == cycles]
    longest = _LONGER * np.median(lengths) if lengths else 0
    rounds = []
    for clip, body, (whole, *single) in zip(clips, bodies, ranges, strict=True):
        starts, ends = np.transpose(single)
        several = zip(starts[::cycles], ends[cycles - 1 :: cycles], strict=False)
        is_set = len(single) >= 2 * cycles and whole[1] - whole[0] > longest
        rounds += [_round(clip, *body, a, b, cycles) for a, b in (several if is_set else [whole])]
    return rounds


def _round(
    clip: Clip, body: Floats, times: Doubles, start: float, end: float, cycles: int
) -> Round:
    own = (start <= times) & (times <= end)
    poses, times = body[own] - body[own, :1], times[own]
    # Even in time plus distance moved, so that neither a pause nor a jerk takes it all.
    blend = (stages.tvr(poses, times) + (times - start) / max(end - start, 1e-9)) / 2
    progress = np.interp(clip.times, times, blend, left=np.nan, right=np.nan)
    rest = _core.excursion(poses, times)[1]
    return Round(clip, progress, end - start, rest > _core.FAR, rest < _BACK, cycles)
