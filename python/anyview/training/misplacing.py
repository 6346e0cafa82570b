"""Copies of scenes from video, with the errors that another camera would make.

Distance from the camera comes from apparent size, so a tall person seems nearer than they are.
From another angle that error points another way, and another arm is hidden behind a body.
"""

import numpy as np

from anyview._support.arrays import Indices
from anyview.clips.clip import Clip
from anyview.layouts import Layout
from anyview.training.examples import Examples

_COPIES, _ENOUGH_CLIPS = 6, 400
# At most: the logarithm of the way between the two, its bearing in radians, and metres of height.
_ERRORS = (0.5, 0.8, 0.15)
_SHARE_WITH_HIDDEN_ARM = 0.6


def with_misplaced(examples: Examples) -> Examples:
    """The examples, which are joined clips, and then copies that are held out with them."""
    filmed = [
        at for at, it in enumerate(examples.clips) if "field_of_view" in (it.pose_source or ())
    ]
    sources = filmed * min(_COPIES, _ENOUGH_CLIPS // len(examples.clips))
    random = np.random.default_rng(examples.seed)
    copies = [_misplaced(examples.clips[at], random) for at in sources]
    return examples.with_more([*examples.clips, *copies], sources)


def _below(layout: Layout, joint: str) -> Indices:
    """The positions of the joints that hang from this one."""
    names = {joint}
    for name in layout.body_names:
        if layout.parents.get(name) in names:
            names.add(name)
    return np.flatnonzero([name in names - {joint} for name in layout.names])


def _misplaced(clip: Clip, random: np.random.Generator) -> Clip:
    joints = clip.joints.copy()
    count = joints.shape[1] // 2
    x, _, z = np.nanmean(joints[:, count:], axis=(0, 1)) - np.nanmean(
        joints[:, :count], axis=(0, 1)
    )
    # Bounded, or one would end up behind the other, and whom they face would cease to count.
    stretch, turn, rise = random.uniform(-1, 1, 3) * _ERRORS
    shift = complex(x, z) * (np.exp(stretch + 1j * turn) - 1)
    joints[:, count:] += (shift.real, rise, shift.imag)
    if random.random() < _SHARE_WITH_HIDDEN_ARM:
        side, person = random.integers(2, size=2)
        joints[:, person * count + _below(clip.layout, clip.layout.torso[2 + side])] = np.nan
    return clip._with(joints, clip.layout, clip.times, clip.confidence)
