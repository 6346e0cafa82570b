"""Gravity: the actions that depend on whether the person is upright."""

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats
from anyview.training.examples import Examples

# Degrees from the vertical: more than a tilted camera and a leaning person add up to.
_LYING = 60
ANY_POSTURE = (0, 180)


def postures_of(examples: Examples) -> Floats:
    """Clips x 2: the body's angle to the vertical at the start and the end. NaN without `up`."""
    body = examples.clips[0].layout._body
    angles = [body.posture(clip._native) if clip.up else (np.nan,) * 2 for clip in examples.clips]
    return np.array(angles, np.float32)


def posture_limits(postures: Floats, alike: NDArray[np.bool_], examples: Examples) -> Floats:
    """Classes x (start, end) x (lowest, highest): the angles that each class is held to.

    An action that starts or ends lying down is held to its clips' angles at that moment. So is one
    that is `alike` (classes x classes) to it but for gravity. All else may happen in any posture.
    """
    usual = np.tile(np.array([0, np.nan, 180], np.float32), (examples.class_count, 2, 1))
    for target, own in enumerate(examples.members & np.isfinite(postures).all(axis=1)):
        if own.any() and target != examples.background:
            usual[target] = np.quantile(postures[own], [0.2, 0.5, 0.8], axis=0).T
    lying = usual[..., 1] > _LYING
    held = lying | alike @ lying
    return np.where(
        held[..., None] & ~np.isnan(usual[..., 1:2]), usual[..., ::2], ANY_POSTURE
    ).astype(np.float32)
