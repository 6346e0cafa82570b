"""Makes a pose the same action in a photo as in a video.

A photo is perfectly still, and a pose that is held on video never is. A model that saw each pose
in only one form would tell them apart by that, and refuse the other.
"""

from dataclasses import replace

import numpy as np

from anyview import _core, stages
from anyview.clips.clip import Clip
from anyview.training.examples import Examples
from anyview.training.gestures import hands_move

# In body sizes: how far the joints of a held pose stray, at most.
_STILL = 0.1
# A photo is held for a second of so many frames, and its joints wander by so many body sizes.
_FRAMES, _UNREST = 15, (0.01, 0.03)
# So many clips tell whether an action is a pose.
_ENOUGH = 9


def moves(clip: Clip) -> bool:
    joints, times = stages.clean(clip)
    body = joints[:, : min(clip.layout._body.hands, default=None)]
    return (body.size > 0 and _core.excursion(body, times)[0] > _STILL) or hands_move(clip)


def with_both_forms(examples: Examples) -> Examples:
    """Adds a frame of each held pose, and videos of each photo. Poses count as signals."""
    random = np.random.default_rng(examples.seed)
    clips, sources, signals = list(examples.clips), [], set(examples.signals)
    is_photo = np.array([len(clip) == 1 for clip in clips])
    for target, members in enumerate(examples.members):
        # With no other sign of a pose, a clip that hardly moves may show a small action.
        may_be_pose = target in signals or is_photo.any()
        some = (clips[at] for at in np.flatnonzero(members)[:_ENOUGH])
        is_pose = may_be_pose and np.mean(list(map(moves, some))) < 0.5
        if is_pose and target != examples.background:
            signals.add(target)
        for at in np.flatnonzero(members & (is_photo | is_pose)).tolist():
            clip = clips[at]
            more = [_held(clip, it, random) for it in _UNREST] if is_photo[at] else [_photo(clip)]
            clips += more
            sources += [at] * len(more)
    return replace(examples.with_more(clips, sources), signals=tuple(sorted(signals)))


def _photo(clip: Clip) -> Clip:
    seen = np.searchsorted(clip.times, stages.clean(clip)[1])
    middle = seen[len(seen) // 2]
    return clip[middle : middle + 1]


def _held(photo: Clip, unrest: float, random: np.random.Generator) -> Clip:
    (pose,) = stages.clean(photo)[0]
    jitter, steps = random.standard_normal((2, _FRAMES, *photo.joints.shape[1:]))
    wander = (jitter + steps.cumsum(axis=0) / np.sqrt(_FRAMES)) * (pose - pose[0]).std()
    # Zeros mark what is missing, or a flat skeleton's depth.
    joints = photo.joints + (unrest * wander * (photo.joints != 0)).astype(np.float32)
    confidence = None if photo.confidence is None else photo.confidence.repeat(_FRAMES, axis=0)
    return photo._with(joints, photo.layout, np.arange(_FRAMES) / _FRAMES, confidence)
