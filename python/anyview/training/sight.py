"""What the training clips show: which parts of the body, gravity, and travel."""

from collections.abc import Sequence

import numpy as np

from anyview import stages
from anyview._support.arrays import Floats, Indices
from anyview.clips.clip import Clip
from anyview.clips.depth import in_space
from anyview.clips.up import vertical
from anyview.layouts import hands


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
    torso = body.corners
    if not seen[torso].all():
        given = [np.isfinite(body.select(in_space(clip.joints))).any(axis=(0, 2)) for clip in clips]
        central = np.isin(range(len(seen)), torso) | np.equal(body.mirror, range(len(seen)))
        seen |= np.any(given, axis=0) & (central | ~seen.any())
    seen |= seen[body.mirror]
    if not any(body.shows(clip._native, body.below_hips) for clip in clips):
        seen[body.below_hips] = False
    return np.flatnonzero(~seen)


def present_hands(clip: Clip) -> list[Floats]:
    """Each hand's joints, in the frames in which it is seen and does not rest, if there are any."""
    body, found = clip.layout._body, []
    if not body.hands:
        return []
    joints, weighed = stages.clean(clip)[0], stages.movement(clip)[0]
    for wrist in body.hands:
        own = slice(wrist, wrist + hands.JOINTS)
        sizes = np.linalg.norm(hands.edges(weighed[:, own])[0], axis=1)
        found.append(joints[sizes > 0.5 * sizes.max(), own])
    return [it for it in found if len(it)]


def has_gravity(clips: Sequence[Clip]) -> bool:
    """If no clip says which way is up, a model takes that from the body in new clips too."""
    return any(clip.up for clip in clips)


def hips_roam(clips: Sequence[Clip]) -> bool:
    """False if in most clips the hips stay at the origin or right above it, as they do in video."""

    def roams(clip: Clip) -> bool:
        body = clip.layout._body.clean(clip._native, 0)[0]
        level = body[:, 0] * (vertical(clip.up) == 0)
        return bool(np.abs(level).max() > 0.1 * np.abs(body - body[:, :1]).max())

    some = clips[:: len(clips) // 32 + 1]
    return 2 * sum(map(roams, some)) > len(some)
