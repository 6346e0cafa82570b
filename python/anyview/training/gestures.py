"""More examples and counterexamples from the clips in which a hand gestures or holds a pose."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from anyview._support.arrays import Floats
from anyview.clips.clip import Clip
from anyview.clips.depth import in_space
from anyview.layouts import hands
from anyview.layouts.built_in import HANDS_OF_BODY
from anyview.training.channels import Heeds
from anyview.training.examples import Examples
from anyview.training.prior.gesturing import Hands, hands_in, jitter
from anyview.training.sight import present_hands

# In palms, and more than a tracker's jitter: how far the gaps between a still hand's tips stray,
# and how far the tips do.
_STILL_FINGERS, _STILL_HAND = 0.12, 0.35
# In torsos: how far the trunk and the legs stray in a gesture, at most.
_STILL_TRUNK = 0.2
_CLIPS_ASKED = 8
_MAX_VARIED, _HOLD_SECONDS, _HOLD_FRAMES = 16, 1.0, 16
# When other fingers take the place of a clip's own: mostly throughout, or else early or late.
_WHEN = [*[(1, 1)] * 4, (3, -2), (-2, 3)]
_MOST_FLIPPED = 0.7
# Some are cut short, or a stream would name a gesture by the raising of the hand that all share.
_SHARE_CUT, _CUT_AT = 0.4, (0.15, 0.4)


def what_to_heed(actions: Sequence[Sequence[Clip]]) -> Heeds:
    """From each action's clips. The body distracts from gestures, so it counts only if need be."""
    layout = actions[0][0].layout
    if not layout.torso:
        return "hands" if layout._body.hands else "body"
    if not any(present_hands(clip) for own in actions for clip in own[:_CLIPS_ASKED]):
        return "body"
    return "hands" if all(map(_are_gestures, actions)) else "both"


def _are_gestures(clips: Sequence[Clip]) -> bool:
    return bool(np.mean(list(map(is_gesture, clips[:_CLIPS_ASKED]))) >= 0.5)


def with_variants(examples: Examples) -> Examples:
    """Adds what a model would otherwise take to matter.

    A pose comes with a tracker's jitter and without, and an action of the body with other hands.
    """
    clips, random = examples.clips, np.random.default_rng(examples.seed)
    if not (seen := hands_in(clips, random)):
        return examples
    more: list[tuple[int, Clip]] = []
    for own in map(np.flatnonzero, examples.actions):
        some = random.permutation(own)[:_MAX_VARIED].tolist()
        if _are_gestures([clips[at] for at in own.tolist()]):
            poses = (at for at in some if is_gesture(clips[at]) and not hands_move(clips[at]))
            more += [(at, hold) for at in poses for hold in _holds(clips[at], random)]
        elif clips[0].layout.torso:
            more += [(at, _with_hands(clips[at], seen, random)) for at in some * 2]
    return examples.with_more([*clips, *(it for _, it in more)], [at for at, _ in more])


def with_other_hand(examples: Examples, is_sided: NDArray[np.bool_]) -> Examples:
    """Adds mirror images of the classes that take either hand, if others do not.

    The side of a hand shows more than its fingers do, so those others would claim them.
    """
    if not is_sided.any():
        return examples
    sources = [
        int(at) for own in examples.members[~is_sided] for at in np.flatnonzero(own)[:_MAX_VARIED]
    ]
    return examples.with_more(
        [*examples.clips, *(_mirrored(examples.clips[at]) for at in sources)], sources
    )


def _mirrored(clip: Clip) -> Clip:
    names, twins = clip.layout.names, dict(clip.layout.pairs)
    twins |= {right: left for left, right in twins.items()}
    order = [names.index(twins.get(name, name)) for name in names]
    joints = clip.joints[:, order]
    joints[..., int(clip.up in ("x", "-x"))] *= -1
    confidence = None if clip.confidence is None else clip.confidence[:, order]
    return clip._with(joints, clip.layout, clip.times, confidence)


def _with_hands(clip: Clip, seen: Hands, random: np.random.Generator) -> Clip:
    joints = in_space(clip.joints).copy()
    seen.put_on(joints[None], random)
    trust = None if clip.confidence is None else clip.confidence.copy()
    if trust is not None:
        trust[:, HANDS_OF_BODY[0].start :] = 1
    return clip._with(joints[..., : clip.joints.shape[2]], clip.layout, clip.times, trust)


def _holds(clip: Clip, random: np.random.Generator) -> tuple[Clip, Clip]:
    middle = clip.joints[len(clip) // 3 :][: min(len(clip) // 3 + 1, _HOLD_FRAMES)]
    given = np.isfinite(middle) & middle.any(axis=2, keepdims=True)
    counts = given.sum(axis=0)
    pose = np.where(counts > 0, np.where(given, middle, 0).sum(axis=0) / counts.clip(1), np.nan)
    steady = np.tile(pose, (_HOLD_FRAMES, 1, 1))
    shaky = steady + _palm(present_hands(clip)[0]) * jitter(steady[None].shape, random)[0]
    trust = None if clip.confidence is None else np.tile(clip.confidence.mean(0), (_HOLD_FRAMES, 1))
    steps = np.linspace(0, 1, _HOLD_FRAMES)
    return (
        clip._with(steady, clip.layout, steps * clip.duration, trust),
        clip._with(shaky, clip.layout, steps * max(clip.duration, _HOLD_SECONDS), trust),
    )


def hands_move(clip: Clip) -> bool:
    for hand in present_hands(clip):
        tips = hand[:, (hands.WRIST, *hands.TIPS)] / _palm(hand)
        gaps = np.linalg.norm(tips[:, None] - tips[:, :, None], axis=3)
        strays = np.linalg.norm(tips.std(axis=0), axis=1)
        if gaps.std(axis=0).max() > _STILL_FINGERS or strays.max() > _STILL_HAND:
            return True
    return False


def is_gesture(clip: Clip) -> bool:
    """Whether a hand is present, and no more than the arms move. A squat takes any fingers."""
    if not present_hands(clip):
        return False
    if not clip.layout.torso:
        return True
    body = clip.layout._body
    joints, shares = body.clean(clip._native, 0)[0], body.seen_shares(clip._native)
    trunk = [at for at in (*body.corners, *body.below_hips) if shares[at] > 0.5]
    strays = np.linalg.norm((joints[:, trunk] - joints[:, :1]).std(axis=0), axis=1)
    torso = np.linalg.norm(joints[:, body.corners[2]] - joints[:, body.corners[0]], axis=1).mean()
    return bool(strays.max(initial=0) <= _STILL_TRUNK * torso)


def with_other_fingers(clip: Clip, random: np.random.Generator) -> Clip:
    """The same movement of arms and palms, with some curled fingers straight, or the reverse."""
    if random.random() < _SHARE_CUT:
        clip = clip[: int(len(clip) * random.uniform(*_CUT_AT)) + 1]
    joints, count = in_space(clip.joints).copy(), len(hands.TIPS)
    flipped = random.random(count) < random.uniform(0, _MOST_FLIPPED)
    flipped[random.integers(1, count)] = True  # The thumb alone changes too little.
    first, last = _WHEN[random.integers(len(_WHEN)) * (len(clip) > 1)]
    shares = (np.linspace(first, last, len(clip)).clip(0, 1)[:, None] * flipped)[..., None, None]
    for part in HANDS_OF_BODY if clip.layout.torso else [slice(None)]:
        own = joints[:, part]
        axes = hands.palm_axes(*hands.edges(own), hands.leftness(own) > 0)
        shapes = np.nan_to_num((own - own[:, :1]) @ axes.mT)
        angles = hands.angles_of(shapes)
        straight, curled = hands.finger_angles(np.outer([0, 1], np.ones(count)), random.random(2))
        gaps = [np.abs(angles - it).sum(axis=(2, 3), keepdims=True) for it in (straight, curled)]
        angles += shares * (np.where(gaps[0] < gaps[1], curled, straight) - angles)
        np.copyto(own, own[:, :1] + hands.posed(shapes, angles) @ axes, where=np.isfinite(own))
    return clip._with(joints[..., : clip.joints.shape[2]], clip.layout, clip.times, clip.confidence)


def _palm(hand: Floats) -> float:
    return float(np.linalg.norm(hands.edges(hand)[0], axis=1).mean())
