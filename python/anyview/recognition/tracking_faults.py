"""Signs that a clip's skeletons do not follow its person."""

import numpy as np

from anyview import stages
from anyview.clips.clip import Clip

# The share of the usually seen joints that may be missing or doubtful.
_MAX_UNSEEN = 0.35
MAX_WOBBLE = 0.12
"""Bones keep their length. This much change in it is a fault."""


def wobble_of(clip: Clip) -> float:
    joints = stages.clean(clip)[0]
    lengths = np.linalg.norm(joints - joints[:, clip.layout._body.parents], axis=2)
    return float(lengths.std(axis=0).sum() / (lengths.mean(axis=0).sum() + 1e-30))


def tracking_fault(unseen: float, wobble: float, max_wobble: float = MAX_WOBBLE) -> str | None:
    if unseen > _MAX_UNSEEN:
        return f"{unseen:.0%} of its joints are lost or doubtful"
    return f"its bones change length by {wobble:.0%}" if wobble > max_wobble else None
