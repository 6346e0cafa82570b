"""How far a skeleton of BlazePose's is from a person's.

The network gives everybody the same bones, whatever their real size. Where it cannot tell how a
limb lies, it averages its guesses, and the bone comes out short, unlike its twin and unsteady.
"""

import numpy as np
from numpy.typing import NDArray

from anyview.layouts import get_layout

_LIMBS = {
    ("shoulder", "elbow"): 0.25,
    ("elbow", "wrist"): 0.24,
    ("hip", "knee"): 0.40,
    ("knee", "ankle"): 0.38,
}
_BONES = {
    ("left_ear", "right_ear"): 0.145,
    ("left_shoulder", "right_shoulder"): 0.33,
    **{
        (f"{side}_{start}", f"{side}_{end}"): metres
        for side in ("left", "right")
        for (start, end), metres in _LIMBS.items()
    },
}
_ENDS = np.array([[*map(get_layout("blazepose33").names.index, bone)] for bone in _BONES]).T
_METRES = np.array(list(_BONES.values()))
_USUAL_MISFIT = 0.1


def misfit(
    joints: NDArray[np.float32], confidence: NDArray[np.float32], inside: NDArray[np.bool_]
) -> float:
    """The mean absolute log ratio of the bones to a person's, each by how well it is seen.

    A bone that leaves the picture counts as a usual one, since people are often cut off.
    """
    starts, ends = joints[_ENDS]
    errors = np.abs(np.log(np.linalg.norm(ends - starts, axis=1) / _METRES + 1e-6))
    shown = inside[_ENDS].all(axis=0)
    weights = np.where(shown, confidence[_ENDS].min(axis=0) + 1e-6, 1)
    return float(weights @ np.where(shown, errors, _USUAL_MISFIT) / weights.sum())
