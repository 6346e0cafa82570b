"""Clips and models that several test files share."""

from functools import cache

import numpy as np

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
    return anyview.Clip(joints, clip.layout, times=clip.times, **options)
