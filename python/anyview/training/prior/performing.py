"""The prior's movements, performed by the bodies in the user's clips.

With other bodies, a model would learn to tell the sensors apart and not the movements.
"""

from collections.abc import Sequence

import numpy as np

from anyview._support.arrays import Floats, Indices
from anyview.clips.batches import native_clips
from anyview.clips.clip import Clip
from anyview.clips.up import vertical
from anyview.layouts import Layout
from anyview.layouts import landmarks as marks
from anyview.layouts.rig import rig_of
from anyview.training.prior import statistics
from anyview.training.prior.gesturing import hands_in
from anyview.training.prior.statistics import FRAMES, axes_from, unit
from anyview.training.sight import hips_roam

_MAX_PERFORMERS = 64
# Gestures are rare in the prior, and are what is most easily mistaken for a trained action.
_GESTURING = (
    *(marks.LEFT_ARM, marks.RIGHT_ARM) * 2,
    marks.LEFT_ARM + marks.RIGHT_ARM,
    marks.LEFT_LEG,
    marks.RIGHT_LEG,
    marks.LIMBS,
)
_THERE_AND_BACK = np.interp(np.linspace(0, 4, FRAMES), [0, 1, 3, 4], [0, 1, 1, 0])
_SHARE_THAT_RETURN = 0.7
_X, _Y, _ = np.eye(3, dtype=np.float32)
# Gives axes to a straight stick.
_ASIDE = np.array([1e-7, 2e-7, 3e-7], np.float32)
_HEADINGS = np.radians(45)


def everyday_movement(clips: Sequence[Clip], count: int, random: np.random.Generator) -> list[Clip]:
    """Clips in the same layout. Half move the whole body, and half only limbs of a first pose."""
    layout, whole = clips[0].layout, np.arange(count) % 2 == 0
    hands = hands_in(clips, random) if layout._body.hands else None
    if hands and not layout.torso:
        joints, seconds = hands.alone(count, random), statistics.draw(count, random).seconds
        sizes = np.abs(joints).max(axis=(1, 2, 3), keepdims=True)
    else:
        joints, seconds, sizes = _bodies(clips, whole, random)
        order = [layout.body_names.index(n) if n in layout.body_names else 0 for n in layout.names]
        joints = joints.take(order, axis=2)
        if hands:
            hands.put_on(joints, random)
    if clips[0].joints.shape[2] == 2:
        joints = _as_cameras_see(joints, whole, random)
    # Away from the origin, where a joint would count as lost.
    joints += sizes + np.float32(1e-30)
    times = np.linspace(0, seconds.astype(float), FRAMES).T
    first = Clip(joints[0], layout, times=times[0], up="y", sparse=True)
    return [first._with(frames, layout, at, None) for frames, at in zip(joints, times, strict=True)]


def _bodies(
    clips: Sequence[Clip], whole: np.ndarray, random: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """The body's joints in each movement, its seconds, and the length of its torso."""
    layout, count = clips[0].layout, len(whole)
    poses, ups = _performers(clips, random)
    who = np.arange(count) // 2 % len(poses)
    a, b, c, d = poses[:, layout._body.corners].swapaxes(0, 1)
    axes = axes_from((c - d) + (a - b) + _ASIDE, (c + d) - (a + b))
    torsos = np.linalg.norm((c + d) - (a + b), axis=1)[who, None, None, None] / 2
    own_bones = ((poses - poses[:, layout._body.parents]) @ axes.mT)[who, None]

    movements = statistics.draw(count, random)
    changes = _changes(layout, (poses @ axes.mT)[who], movements.bones, whole, random)
    joints = np.linalg.norm(own_bones, axis=-1, keepdims=True) * unit(unit(own_bones) + changes)
    for joint, parent in enumerate(layout._body.parents):
        joints[:, :, joint] += joints[:, :, parent]
    if not layout.torso:  # It has no upright of its own, so it keeps its performer's.
        verticals = np.where(ups.any(axis=1, keepdims=True), np.vecdot(axes, ups[:, None]), _Y)
        joints = joints @ axes_from(_X + _ASIDE, verticals).mT[who, None]
    joints[whole] = joints[whole] @ movements.axes[whole]
    joints[whole] += (movements.travel * torsos * (1 if hips_roam(clips) else _Y))[whole]
    return joints, movements.seconds, torsos


def _changes(
    layout: Layout, poses: Floats, bones: Floats, whole: np.ndarray, random: np.random.Generator
) -> Floats:
    """How the direction of each of the body's bones changes: movements x frames x bones x 3."""
    limbs, size = list(marks.LIMBS), poses.shape[1]
    bones[:, :, limbs] = unit(bones[:, :, limbs])
    swings = bones[:, :, limbs] - bones[:, :1, limbs]
    owners = _landmark_of_each_bone(layout) if layout.torso else np.zeros(size, np.intp)
    if layout.torso:
        points = poses[:, marks.landmarks_of(layout)].mean(axis=2)
        bones[:, :, limbs] -= unit(points - points[:, marks.PARENTS])[:, None, limbs]
        bones[~whole] *= _gestures(len(bones) // 2, random)
    changes = bones[:, :, owners]
    # The prior knows no tails or tools. Such a bone swings as some limb does, or rests.
    rig = rig_of(layout)
    others = rig.joints[len(marks.PARENTS) if layout.torso else 0 : len(rig.parents), 0]
    for bone in others[owners[others] == 0].tolist():
        limb = swings[np.arange(len(swings)), :, random.integers(len(limbs), size=len(swings))]
        changes[:, :, bone] = limb * random.integers(2, size=(len(swings), 1, 1))
    return changes


def _performers(clips: Sequence[Clip], random: np.random.Generator) -> tuple[Floats, Floats]:
    """The first poses of some clips, and the way up in each, which is zero if it is unknown."""
    chosen = [clips[index] for index in random.permutation(len(clips))[:_MAX_PERFORMERS].tolist()]
    layout = clips[0].layout
    body = layout._body
    with native_clips(chosen, layout) as batch:
        rest = np.array(body.measure(batch, 1)[1], np.float32)
        poses = np.array([body.first_pose(clip, rest) for clip in batch])
    return poses, np.array([vertical(clip.up) for clip in chosen])


def _as_cameras_see(joints: Floats, turned: np.ndarray, random: np.random.Generator) -> Floats:
    """Without depth. A gesture's body has the angle of the user's camera already."""
    headings = (random.normal(0, _HEADINGS, len(joints)) * turned)[:, None, None]
    across = np.cos(headings) * joints[..., 0] + np.sin(headings) * joints[..., 2]
    return np.stack([across, joints[..., 1]], axis=-1, dtype=np.float32)


def _gestures(count: int, random: np.random.Generator) -> Floats:
    """How far each landmark follows its movement: movements x frames x landmarks x 1."""
    moving = np.array([np.isin(range(len(marks.PARENTS)), limbs) for limbs in _GESTURING])
    timing = np.where(random.random((count, 1)) < _SHARE_THAT_RETURN, _THERE_AND_BACK, 1)
    shares = timing[:, :, None] * moving[random.permutation(count) % len(moving), None]
    return np.asarray(shares[..., None], np.float32)


def _landmark_of_each_bone(layout: Layout) -> Indices:
    """The landmark whose bone each of the body's is part of. The hips' stands for none."""
    parents, joints = layout._body.parents, marks.landmarks_of(layout)[:, 0]
    owners = np.zeros(len(parents), np.intp)
    for landmark in range(marks.HEAD, len(joints)):
        joint = joints[landmark]
        if landmark not in marks.LIMBS:
            owners[joint] = landmark
        while landmark in marks.LIMBS and joint != joints[marks.PARENTS[landmark]]:
            owners[joint], joint = landmark, parents[joint]
    return owners
