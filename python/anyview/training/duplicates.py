"""Clips that are the same take: copies of a file, or of a video that was saved again."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from anyview._support.arrays import Floats, Indices
from anyview.clips.clip import Clip

_MOMENTS = np.linspace(0, 1, 6)
# As a share of the body's size. A person who repeats an action differs by several times more.
_SAME = 0.025
_SEARCH_DIMENSIONS, _NEIGHBOURS = 8, 4


def takes_of(clips: Sequence[Clip]) -> Indices:
    """A number for each clip, which duplicates share."""
    outlines, copies = np.unique(_outlines(clips), axis=0, return_inverse=True)
    # A tree is quick only in few dimensions, so it proposes and the whole outlines decide.
    projection = np.random.default_rng(0).normal(size=(outlines.shape[1], _SEARCH_DIMENSIONS))
    points = outlines @ projection
    ranks = list(range(1, min(_NEIGHBOURS, len(points)) + 1))
    nearest = KDTree(points).query(points, ranks)[1]
    same = np.array([np.linalg.norm(outlines[k] - outlines, axis=1) < _SAME for k in nearest.T]).T
    links = coo_array((same[same], (same.nonzero()[0], nearest[same])), (len(points),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][copies], np.intp)


def _outlines(clips: Sequence[Clip]) -> Floats:
    """Each clip's duration, and its joints at a few moments as the camera saw them."""
    frames = np.outer([len(clip) - 1 for clip in clips], _MOMENTS).astype(int)
    joints = np.array([clip.joints.take(at, 0) for clip, at in zip(clips, frames, strict=True)])
    given = np.isfinite(joints)
    joints[~given] = 0
    each = np.ones((1, joints.shape[2]), np.float32)
    joints -= given * (each @ joints / (each @ given).clip(1))
    rows = joints.reshape(len(clips), -1)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-30
    seconds = np.log([clip.duration + 0.1 for clip in clips])
    return np.column_stack([rows, 0.3 * seconds]).astype(np.float32)
