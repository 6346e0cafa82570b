"""Two people who are near each other and do unrelated things."""

from collections.abc import Sequence

import numpy as np

from anyview._support.arrays import Floats
from anyview.clips.clip import Clip
from anyview.layouts import landmarks as marks
from anyview.training.joining import parted
from anyview.training.prior.performing import everyday_movement
from anyview.training.prior.statistics import FRAMES, axes_from

# In torso lengths, between the hips.
_NEAREST, _FARTHEST = 1.2, 5
# The prior's people alone would leave out the sensor's jitter, and half of an action done alone.
_SHARE_FROM_CLIPS, _SHARE_STILL = 0.3, 0.2
_SHARE_FACING, _FACING = 0.5, np.radians(25)


def unrelated_pairs(pairs: Sequence[Clip], count: int, random: np.random.Generator) -> list[Clip]:
    """Joined clips, like the `pairs` whose bodies perform them."""
    people = [person for pair in pairs for person in parted(pair)]
    layout, is_flat = people[0].layout, people[0].joints.shape[2] == 2
    movers = everyday_movement(people, 2 * count, random)
    is_real = random.random(2 * count) < _SHARE_FROM_CLIPS
    # Two halves of an action might make a whole one.
    is_real[count:] &= ~is_real[:count]
    order = random.permutation(2 * count)
    clips = [
        people[at % len(people)] if real else movers[at]
        for at, real in zip(order, is_real, strict=True)
    ]
    bodies = np.array([_resampled(clip) for clip in clips])
    is_still = (random.random(2 * count) < _SHARE_STILL) & ~is_real
    bodies[is_still] = bodies[is_still, :1]

    first = bodies[:, 0][:, marks.landmarks_of(layout)].mean(axis=2)
    bodies -= first[:, None, None, marks.HIPS]
    facing = (random.random(2 * count) < _SHARE_FACING) & ~is_real
    turns = random.uniform(-np.pi, np.pi, 2 * count) * np.where(facing, _FACING / np.pi, 1)
    turns[count:] += np.pi
    bodies = bodies @ _stances(first, turns, is_flat)[:, None]
    torsos = np.linalg.norm(first[:, marks.NECK] - first[:, marks.HIPS], axis=1)
    gaps = torsos[:count] * random.uniform(_NEAREST, _FARTHEST, count)
    bodies[count:, ..., 0 if is_flat else 2] += gaps[:, None, None]
    # Away from the origin, where a joint would count as lost.
    bodies += np.median(torsos) / 3

    names = layout.body_names
    bodies = bodies[:, :, [names.index(name) if name in names else 0 for name in layout.names]]
    both = np.concatenate([bodies[:count], bodies[count:]], axis=2)[..., : 3 - is_flat]
    return [
        Clip(joints, pairs[0].layout, (FRAMES - 1) / max(clip.duration, 0.1), up="y")
        for joints, clip in zip(both, clips, strict=False)
    ]


def _resampled(clip: Clip) -> Floats:
    joints = clip.layout._body.clean(clip._native, 0)[0]
    return joints.take(np.linspace(0, len(joints) - 1, FRAMES).round().astype(int), axis=0)


def _stances(first: Floats, turns: np.ndarray, is_flat: bool) -> Floats:
    """Matrices that stand each body up along y, and turn it from facing z. In 2D, they mirror."""
    up = first[:, marks.NECK] - first[:, [marks.HIPS, marks.ANKLE, marks.ANKLE + marks.SIDE]].mean(
        1
    )
    cos, sin, zero = np.cos(turns), np.sin(turns), np.zeros_like(turns)
    if is_flat:
        scales = np.stack([np.sign(sin), np.sign(up[:, 1]), zero], axis=1)
        return np.asarray(scales[:, None] * np.eye(3), np.float32)
    left = first[:, marks.SHOULDER] - first[:, marks.SHOULDER + marks.SIDE]
    turning = np.array([[cos, zero, -sin], [zero, zero + 1, zero], [sin, zero, cos]])
    return np.asarray(axes_from(left, up).mT @ turning.transpose(2, 0, 1), np.float32)
