"""The core's stages, one at a time, on NumPy arrays.

Frames run along the first axis. Contiguous float32 input is read in place, and the GIL is
released while a stage works.
"""

from anyview._core import active_isa, supported_isas, use_isa
from anyview.stages.curves import kinematics, linear_scores, resample, smooth, tvr
from anyview.stages.lie import (
    dtw,
    fourier_pyramid,
    nominal_curve,
    se3_exp,
    se3_features,
    se3_interpolate,
    se3_log,
)
from anyview.stages.skeleton import (
    align,
    body_joints,
    bone_lengths,
    bridge_gaps,
    clean,
    face_front,
    movement,
    normalise,
)

__all__ = [
    "active_isa",
    "align",
    "body_joints",
    "bone_lengths",
    "bridge_gaps",
    "clean",
    "dtw",
    "face_front",
    "fourier_pyramid",
    "kinematics",
    "linear_scores",
    "movement",
    "nominal_curve",
    "normalise",
    "resample",
    "se3_exp",
    "se3_features",
    "se3_interpolate",
    "se3_log",
    "smooth",
    "supported_isas",
    "tvr",
    "use_isa",
]
