"""Clips in which one limb does another action, and whether an explanation names that limb."""

from itertools import permutations, product

import numpy as np

from anyview import Clip, mannequin
from anyview.layouts.limbs import limbs_of

LIMBS = ("left arm", "right arm", "left leg", "right leg")
# Metres. Two actions may use a limb in the same way, and then nothing is swapped.
_DIFFERENT = 0.3


def with_limb_of(clip, donor, limb):
    """None if the limb does much the same in both."""
    layout = clip.layout
    names = [layout.body_names[joint] for joint in limbs_of(layout)[limb]]
    own = [layout.names.index(name) for name in names]
    anchor = [layout.names.index(layout.parents[names[0]])]
    given = donor.joints[np.linspace(0, len(donor) - 1, len(clip)).round().astype(int)]
    joints = clip.joints.copy()
    joints[:, own] = given[:, own] - given[:, anchor] + joints[:, anchor]
    if np.linalg.norm(joints - clip.joints, axis=2).max() < _DIFFERENT:
        return None
    return Clip(joints, layout, times=clip.times, up=clip.up)


def swaps(layout, seed):
    """Each limb of each action with that of each other one, as (clip, action, limb)."""
    cases = product(permutations(mannequin.ACTIONS, 2), LIMBS)
    for person, (actions, limb) in enumerate(cases, seed):
        takes = [mannequin.perform(action, person) for action in actions]
        clip, donor = (it.clip(layout, heading=37 * person, noise=0.005) for it in takes)
        if swapped := with_limb_of(clip, donor, limb):
            yield swapped, actions[0], limb


def named(model, cases):
    """Two shares: the limb speaks most against the action; it speaks most against or most for."""
    hits = []
    for clip, action, limb in cases:
        first, *_, last = model.explain(clip, action).parts
        hits.append((limb == last, limb in (first, last)))
    return np.mean(hits, axis=0)
