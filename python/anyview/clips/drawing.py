"""Skeletons as flat stick figures."""

import numpy as np

from anyview._support.arrays import Floats
from anyview.clips.up import vertical
from anyview.layouts import Layout


def side_view(bodies: Floats, layout: Layout, up: str | None) -> Floats:
    """Frames x people x body joints x 3 in two dimensions, x right and y down.

    The camera is level, and stands where the joints spread widest.
    """
    poses = np.nan_to_num(bodies - bodies[:, :1, :1])
    above = vertical(up)
    if not above.any():
        trunk = poses[:, 0, layout._body.corners[2:]].mean(axis=(0, 1))
        above = trunk / np.linalg.norm(trunk) if trunk.any() else vertical("y")
    points = poses.reshape(-1, 3)
    level = points - np.outer(points @ above, above)
    across = np.linalg.eigh(level.T @ level)[1][:, -1]
    across *= np.sign(across[np.abs(across).argmax()])
    return np.asarray(bodies @ np.column_stack([across, -above]), np.float32)
