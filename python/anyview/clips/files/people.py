"""One person, from a file that holds several."""

from collections.abc import Collection
from typing import TypeAlias

import numpy as np

Track: TypeAlias = dict[int, np.ndarray]  # joints by frame number


def main_track(tracks: Collection[Track]) -> Track:
    """Of those seen at least half as long as any, the one that moves most."""
    longest = max(map(len, tracks))
    return max((track for track in tracks if 2 * len(track) >= longest), key=_movement)


def _movement(track: Track) -> float:
    joints = np.array(list(track.values()))
    lost = ~joints.any(axis=2, keepdims=True) | ~np.isfinite(joints)
    with np.errstate(all="ignore"):
        return float(np.nansum(np.ma.masked_array(joints, lost).var(axis=0).filled(0)))
