"""Which parts of the body the training clips show."""

from collections.abc import Sequence

import numpy as np

from anyview._support.arrays import Indices
from anyview.clips.clip import Clip
from anyview.clips.depth import in_space


def hidden_joints(clips: Sequence[Clip]) -> Indices:
    """The body joints that a model must ignore in new clips, because it never saw them.

    A joint whose twin on the other side was seen stays, since a mirror image shows it.
    """
    layout = clips[0].layout
    body = layout._body
    seen = np.zeros(len(body.names), bool)
    for clip in clips:
        seen |= body.seen_shares(clip._native) > 0
        if seen.all():
            break
    # A pose network guesses at a torso that it doubts, and the guess is better than nothing.
    torso = [layout.body_names.index(name) for name in layout.torso]
    if not seen[torso].all():
        given = [np.isfinite(body.select(in_space(clip.joints))).any(axis=(0, 2)) for clip in clips]
        central = np.isin(range(len(seen)), torso) | np.equal(body.mirror, range(len(seen)))
        seen |= np.any(given, axis=0) & (central | ~seen.any())
    seen |= seen[body.mirror]
    if not any(body.shows(clip._native, body.below_hips) for clip in clips):
        seen[body.below_hips] = False
    return np.flatnonzero(~seen)


def hips_travel(clips: Sequence[Clip]) -> bool:
    """False if most clips are centred on the hips, as a pose network's are."""
    some = clips[:: len(clips) // 32 + 1]
    bodies = (clip.layout._body.clean(clip._native, 0)[0] for clip in some)
    away = [np.abs(it[:, 0]).max() > 0.1 * np.abs(it - it[:, :1]).max() for it in bodies]
    return 2 * sum(map(bool, away)) > len(away)
