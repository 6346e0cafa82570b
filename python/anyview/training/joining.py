"""Two people as one clip, which is how the core and all of training take them.

Its layout has the first person's joints and then the second's, and describes only the first.
"""

from functools import lru_cache

import numpy as np

from anyview.clips.batches import fault_in
from anyview.clips.clip import Clip
from anyview.clips.scene import Scene, main_pair, movement_of
from anyview.layouts import Layout


def joined(scene: Scene) -> Clip:
    """Whoever moves more comes first, since the start and end of an action are read from them."""
    people = sorted(main_pair(scene).people, key=movement_of, reverse=True)
    confidence = None
    if any(clip.confidence is not None for clip in people):
        sure = np.ones(people[0].joints.shape[:2], np.float32)
        confidence = np.hstack([sure if it.confidence is None else it.confidence for it in people])
    # Any part of the clip may become an example, and must show both.
    first, second = (it.layout._body.clean(it._native, 0)[1] for it in people)
    both = np.searchsorted(scene.times, np.intersect1d(first, second))
    joints = np.hstack([clip.joints for clip in people])[both]
    confidence = None if confidence is None else confidence[both]
    clip = people[0]._with(joints, _doubled(scene.layout), scene.times[both], confidence)
    clip.name = scene.name
    clip._gaps = [joined(gap) for gap in scene._gaps if not fault_in(gap, 0)]
    return clip


def parted(clip: Clip) -> list[Clip]:
    layout = _halved(clip.layout)
    trusts = [None, None] if clip.confidence is None else np.hsplit(clip.confidence, 2)
    halves = zip(np.hsplit(clip.joints, 2), trusts, strict=True)
    return [clip._with(joints, layout, clip.times, trust) for joints, trust in halves]


@lru_cache(maxsize=8)
def _doubled(layout: Layout) -> Layout:
    others = [f"second person {index}" for index in range(len(layout.names))]
    return Layout(layout.name, [*layout.names, *others], layout.parents, layout.pairs, layout.torso)


@lru_cache(maxsize=8)
def _halved(layout: Layout) -> Layout:
    names = layout.names[: len(layout.names) // 2]
    return Layout(layout.name, names, layout.parents, layout.pairs, layout.torso)
