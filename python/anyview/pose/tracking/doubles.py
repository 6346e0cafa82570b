"""Recognises two poses that describe one person."""

import numpy as np

from anyview.pose.estimators.estimator import Pose


def same_body(a: Pose, b: Pose) -> bool:
    """Whether two poses of about one size lie on top of each other."""
    if a.region.distance(b.region) > 0.35:
        return False
    # Nearest joints are compared, so that swapped sides do not hide a double.
    apart = np.linalg.norm(a.pixels[:, None] - b.pixels, axis=2)
    overlap = min(apart.min(axis=0).mean(), apart.min(axis=1).mean())
    return bool(overlap < 0.05 * min(a.region.side, b.region.side))


def is_shadow(pose: Pose, person: Pose) -> bool:
    """Whether `pose` mistakes `person` for the head and shoulders of somebody larger."""
    seen = pose.pixels[pose.confidence > 0.5]
    larger = pose.region.side > 1.4 * person.region.side
    if not (larger and len(seen) and pose.confidence.mean() < person.confidence.mean() - 0.1):
        return False
    apart = np.linalg.norm(seen[:, None] - person.pixels, axis=2).min(axis=1)
    return bool(np.median(apart) < 0.12 * person.region.side)


def covers(pose: Pose, other: Pose) -> bool:
    """Whether the middle of `other` lies within the box around `pose`."""
    middle = other.pixels.mean(axis=0)
    return bool(((pose.pixels.min(axis=0) < middle) & (middle < pose.pixels.max(axis=0))).all())
