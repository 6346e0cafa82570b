"""Copies of scenes from video, with the errors that a camera makes in placing people.

Distance from the camera comes from apparent size, so a tall person seems nearer than they are.
From another angle that error points another way, and a model must have seen it.
"""

from dataclasses import replace

import numpy as np

from anyview.clips.clip import Clip
from anyview.training.examples import Examples
from anyview.training.folds import Fold

_COPIES, _ENOUGH_CLIPS = 6, 400
# In metres along x, y (up) and z: a tenth of a room's depth.
_SPREAD = (0.5, 0.1, 0.5)


def with_misplaced(examples: Examples) -> Examples:
    """The examples, which are joined clips, and then copies that are held out with them."""
    filmed = [
        at for at, it in enumerate(examples.clips) if "field_of_view" in (it.pose_source or ())
    ]
    count = len(examples.clips)
    sources = np.r_[np.arange(count), np.tile(filmed, min(_COPIES, _ENOUGH_CLIPS // count))]
    sources = sources.astype(np.intp)
    random = np.random.default_rng(examples.seed)
    copies = [_misplaced(examples.clips[at], random) for at in sources[count:].tolist()]
    return replace(
        examples,
        clips=[*examples.clips, *copies],
        targets=examples.targets[sources],
        takes=examples.takes[sources],
        folds=[Fold.holding_out(np.isin(sources, fold.test)) for fold in examples.folds],
    )


def _misplaced(clip: Clip, random: np.random.Generator) -> Clip:
    joints = clip.joints.copy()
    joints[:, joints.shape[1] // 2 :] += random.normal(0, _SPREAD)
    return clip._with(joints, clip.layout, clip.times, clip.confidence)
