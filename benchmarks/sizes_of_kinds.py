"""How time and memory grow for scenes, 2D clips and counting, with the default descriptor.

python benchmarks/sizes_of_kinds.py
"""

from functools import partial

import numpy as np

import anyview
from anyview import mannequin
from racing import cost, duration, each, header, one_core, race, row
from sizes import stretched

ACTIONS = ("squat", "kick", "bow")


def in_3d(actions, seed, **timing):
    return [mannequin.perform(actions, seed, **timing).clip("kinect20", noise=0.005)]


def in_2d(actions, seed, **timing):
    clip = mannequin.perform(actions, seed, **timing).clip("coco17", heading=30, noise=0.005)
    return [anyview.Clip(clip.joints[..., :2] * (300, -300) + 640, "coco17", times=clip.times)]


def in_pairs(actions, seed, **timing):
    return mannequin.interact(actions, seed, **timing).scene(noise=0.005).people


KINDS = {
    "3D clips": (in_3d, ACTIONS),
    "2D clips": (in_2d, ACTIONS),
    "Scenes of two": (in_pairs, mannequin.INTERACTIONS[:3]),
}


def together(people):
    return anyview.Scene(people) if len(people) > 1 else people[0]


def examples(kind, each_class):
    make, actions = KINDS[kind]
    takes = [together(make(action, seed)) for action in actions for seed in range(each_class)]
    return takes, np.repeat(actions, each_class)


def recognising(models):
    header("`recognize`", *KINDS)
    for frames in (40, 1000, 10_000):
        calls = []
        for model, (make, actions) in zip(models, KINDS.values(), strict=True):
            takes = [make(actions[0], seed) for seed in range(100, 120)]
            takes = [together([stretched(it, frames) for it in take]) for take in takes]
            assert np.mean(model.predict(takes) == actions[0]) > 0.9
            calls.append(each(model.recognize, takes))
        with one_core():
            row(f"{frames:,} frames", *map(duration, race(*calls) / 20))


def training():
    header("`fit`, 3 classes: time and added memory", *KINDS)
    for count in (30, 300, 3000):
        fits = (partial(anyview.Recognizer().fit, *examples(kind, count // 3)) for kind in KINDS)
        row(f"{count:,} examples", *map(cost, fits))


def count(model, recording, label, expected):
    found = sum(segment.label == label for segment in model.segment(recording))
    assert abs(found - expected) <= 0.1 * expected, (label, found, expected)


def counting(models):
    header("Counting with `segment`: time and added memory", *KINDS)
    for repetitions in (10, 100, 1000):
        calls = []
        for model, (make, (label, *_)) in zip(models, KINDS.values(), strict=True):
            recording = together(make([label] * repetitions, 100, pause=0.5))
            calls.append(partial(count, model, recording, label, repetitions))
        row(f"{repetitions:,} repetitions", *map(cost, calls))


if __name__ == "__main__":
    trained = [anyview.Recognizer().fit(*examples(kind, 10)) for kind in KINDS]
    recognising(trained)
    training()
    counting(trained)
