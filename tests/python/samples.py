"""Clips and models that several test files share."""

from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation

import anyview
from anyview import mannequin
from anyview.training.descriptors import BY_NAME

DESCRIPTORS = list(BY_NAME)
ACTIONS = list(mannequin.ACTIONS)[:4]


@cache
def training_set(layout="kinect20", per_action=6, seed=0, heading=0):
    return mannequin.labelled_clips(per_action, ACTIONS, layout=layout, seed=seed, heading=heading)


@cache
def trained(descriptor, layout="kinect20"):
    return anyview.Recognizer(descriptor).fit(*training_set(layout))


def new_clip(layout="kinect20", action=ACTIONS[0], seed=99):
    return mannequin.perform(action, seed).clip(layout, heading=40, noise=0.005)


def uneven_clip(layout="kinect20"):
    """A clip with frames dropped at random, on a clock that does not start at zero."""
    clip = new_clip(layout)
    kept = np.random.default_rng(1).random(len(clip)) < 0.75
    return anyview.Clip(clip.joints[kept], layout, times=clip.times[kept] + 1000)


def with_joints(clip, joints, **options):
    """Without `up`, unless it is among the options."""
    return anyview.Clip(joints, clip.layout, times=clip.times, **options)


def without_up(clip):
    return with_joints(clip, clip.joints, confidence=clip.confidence)


def takes(action, people, layout="kinect20", **manner):
    """Each person is filmed from a heading of their own."""
    performances = ((mannequin.perform(action, person, **manner), person) for person in people)
    return [take.clip(layout, heading=47 * person, noise=0.005) for take, person in performances]


def train(classes, descriptor="relational"):
    labels = [label for label, clips in classes.items() for _ in clips]
    clips = [clip for clips in classes.values() for clip in clips]
    return anyview.Recognizer(descriptor).fit(clips, labels)


def turned(clip, rotation, up="y"):
    """`rotation` is one, or one for each frame."""
    return with_joints(clip, clip.joints @ rotation.as_matrix().mT, up=up)


def falling(person, seconds=1.0, rest=0.3):
    """Somebody who stands, tips over in so many seconds, and lies, for `rest` seconds each."""
    idle = mannequin.perform("background", person, pause=rest + seconds).clip(noise=0.005)
    clip = idle.between(0, 2 * rest + seconds)
    tipped = ((clip.times - rest) / seconds).clip(0, 1) ** 2 * (80 + person % 4 * 5)
    angles = np.column_stack([tipped, np.full(len(clip), 47 * person)])
    return turned(clip, Rotation.from_euler("xy", angles, degrees=True))
