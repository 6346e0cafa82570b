"""The core's stages, one at a time, on NumPy arrays.

Frames run along the first axis. Contiguous float32 input is read in place, and the GIL is
released while a stage works.
"""

from anyview._core import active_isa, supported_isas, use_isa
from anyview.stages.curves import kinematics, linear_scores, resample, smooth, tvr
from anyview.stages.skeleton import (
    align,
    body_joints,
    bone_lengths,
    bridge_gaps,
    clean,
    face_front,
    normalise,
)

__all__ = [
    "active_isa",
    "align",
    "body_joints",
    "bone_lengths",
    "bridge_gaps",
    "clean",
    "face_front",
    "kinematics",
    "linear_scores",
    "normalise",
    "resample",
    "smooth",
    "supported_isas",
    "tvr",
    "use_isa",
]
