"""Whether actions start or end other than upright."""

import numpy as np

from anyview._support.arrays import Floats
from anyview.training.examples import Examples

# Degrees from the vertical: more than a tilted camera and a leaning person add up to.
_LYING = 60
_ANY = (0, 0, 180)


def postures_of(examples: Examples) -> Floats:
    """Clips x 2: the body's angle to the vertical at the start and the end. NaN without `up`."""
    body = examples.clips[0].layout._body
    angles = [body.posture(clip._native) if clip.up else (np.nan,) * 2 for clip in examples.clips]
    return np.array(angles, np.float32)


def posture_limits(postures: Floats, examples: Examples) -> Floats | None:
    """Classes x (start, end) x (lowest, highest) angles, or None if every action is upright."""
    usual = np.tile(np.array(_ANY, np.float32), (examples.class_count, 2, 1))
    for target, own in enumerate(examples.members & np.isfinite(postures).all(axis=1)):
        if own.any() and target != examples.background:
            usual[target] = np.quantile(postures[own], [0.2, 0.5, 0.8], axis=0).T
    return usual[..., ::2] if (usual[..., 1] > _LYING).any() else None
