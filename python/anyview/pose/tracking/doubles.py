"""Recognises two poses that describe one person."""

import numpy as np

from anyview.pose.estimators.estimator import Pose


def same_body(a: Pose, b: Pose) -> bool:
    """Whether two poses of about one size lie on top of each other."""
    if a.region.distance(b.region) > 0.35:
        return False
    # Nearest joints are compared, so that swapped sides do not hide a double.
    apart = np.linalg.norm(a.pixels[:, None] - b.pixels, axis=2)
    mean = min(apart.min(axis=0).mean(), apart.min(axis=1).mean())
    return bool(mean < 0.05 * min(a.region.side, b.region.side))


def overlap(a: Pose, b: Pose) -> bool:
    """Whether the middle of the smaller pose lies within the box around the larger."""
    smaller, larger = (each.pixels for each in sorted((a, b), key=lambda pose: pose.region.side))
    middle = smaller.mean(axis=0)
    return bool(((larger.min(axis=0) < middle) & (middle < larger.max(axis=0))).all())
