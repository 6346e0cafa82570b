"""Real recordings of repetitions, each with the ranges of those that it holds."""

import csv
from collections import defaultdict

import numpy as np

import anyview
from anyview import Clip, datasets


def msrc12(folder, subjects=range(1, 16)):
    ranges = defaultdict(list)
    with (folder / "ranges.csv").open(encoding="utf-8") as file:
        for it in csv.DictReader(file):
            ranges[int(it["subject"]), it["recording"]].append(
                (float(it["start"]), float(it["end"]))
            )
    return [
        (Clip(millimetres, "kinect20", 15, up="y"), ranges[subject, name])
        for subject in subjects
        for name, millimetres in np.load(folder / f"{subject:02}.npz").items()
    ]


def listed(folder):
    """Those of a list of ranges that have three or more. Videos stay paths."""
    return [
        (anyview.read_clip(it.path) if it.path.suffix == ".npz" else it.path, it.ranges)
        for it in datasets.load(folder / "ranges.csv").recordings
        if len(it.ranges) >= 3
    ]


def with_pauses(clip, ranges, seconds, at_turn):
    """The body stays, with 7 mm of jitter, after each repetition or where it is farthest out."""
    repeats = np.ones(len(clip), int)
    step = clip.duration / (len(clip) - 1)
    poses = clip.joints - clip.joints.mean(axis=1, keepdims=True)
    for first, last in np.searchsorted(clip.times, [it[:2] for it in ranges]).clip(
        0, len(clip) - 1
    ):
        away = np.linalg.norm(poses[first:last] - poses[first], axis=(1, 2))
        repeats[first + away.argmax() if at_turn else last] = seconds / step
    joints = np.repeat(clip.joints, repeats, axis=0)
    metre = np.ptp(clip.joints[0, :, 1]) / 1.6
    joints += np.random.default_rng(0).normal(0, 0.007 * metre, joints.shape)
    return Clip(joints, clip.layout, 1 / step, up=clip.up), ranges


def miscounts(recordings):
    """How many too many were counted in each, over all sets and people."""
    found = [sum(len(it.repetitions) for it in anyview.count(clip)) for clip, _ in recordings]
    return np.subtract(found, [len(ranges) for _, ranges in recordings])
