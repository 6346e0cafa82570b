"""How time and memory grow with frames, joints, classes and clips, on the mannequin.

python benchmarks/sizes.py build/cpp/benchmarks/latency
"""

import itertools
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np

import anyview
from anyview import mannequin
from anyview.layouts import BUILT_IN
from anyview.training.descriptors import BY_NAME
from racing import cost, duration, each, header, one_core, race, row


def examples(classes=10, each_class=6, layout="kinect20"):
    """A class is a different sequence of actions, squeezed into 40 frames."""
    orders = list(itertools.permutations(mannequin.ACTIONS, 3))[:: 336 // classes][:classes]
    takes = [
        mannequin.perform(order, seed, pace=2.5)
        for order in orders
        for seed in range(min(each_class, 20))
    ]
    takes = np.repeat(takes, each_class // min(each_class, 20))
    random = np.random.default_rng(0)
    clips = [stretched(take.clip(layout), 40) for take in takes]
    noisy = [
        anyview.Clip(c.joints + random.normal(0, 0.01, c.joints.shape), layout, 15) for c in clips
    ]
    return noisy, np.repeat(np.arange(classes), each_class)


def stretched(clip, frames):
    at = np.linspace(0, clip.duration, frames)
    return anyview.Clip(anyview.stages.resample(clip.joints, clip.times, at), clip.layout, 15)


def fitted(clips, labels):
    models = [anyview.Recognizer(name).fit(clips, labels) for name in BY_NAME]
    assert all(model.score(clips, labels) > 0.9 for model in models)
    return models


def recognize_row(name, models, clips):
    with one_core():
        seconds = race(*(each(model.recognize, clips) for model in models)) / len(clips)
    row(name, *map(duration, seconds))


@cache
def of_classes(classes):
    """The models, and some of their clips."""
    clips, labels = examples(classes, 6 if classes <= 10 else 3)
    return fitted(clips, labels), clips[:60]


def latency():
    models, clips = of_classes(10)
    header("`recognize`: 40 frames, 20 joints, 10 classes, except", *BY_NAME)
    for frames in (10, 40, 100, 1000, 10_000):
        recognize_row(f"{frames:,} frames", models, [stretched(clip, frames) for clip in clips])
    for layout in ("openni15", "kinect25", "blazepose33"):
        data = examples(layout=layout)
        recognize_row(f"{len(BUILT_IN[layout].names)} joints", fitted(*data), data[0])
    for classes in (2, 120):
        recognize_row(f"{classes} classes", *of_classes(classes))
    return models


def batches():
    header("`predict`, per clip of a batch", *BY_NAME)
    for classes in (10, 120):
        models, clips = of_classes(classes)
        with one_core():
            seconds = race(*(each(model.predict, [clips]) for model in models)) / len(clips)
        row(f"{classes} classes", *map(duration, seconds))


def interfaces(models, program):
    header("One clip of 40 frames, through", *BY_NAME)
    clip = examples()[0][0]
    with tempfile.TemporaryDirectory() as folder, one_core():
        clip.joints.tofile(raw := Path(folder, "clip.f32"))
        anyview.write_clip(clip, npz := Path(folder, "clip.npz"))
        figures = []
        for model in models:
            model.save(path := Path(folder, "model"))
            score, microseconds = map(float, subprocess.check_output([program, path, raw]).split())
            assert abs(score - model.recognize(clip).score) < 1e-5
            command = [sys.executable, "-m", "anyview", "predict", path, npz]
            python, shell = race(
                each(model.recognize, [clip] * 200), each(subprocess.check_output, [command])
            )
            figures.append((microseconds / 1e6, python / 200, shell))
    for name, seconds in zip(
        ("C++", "Python", "`anyview predict`, whole process"), np.transpose(figures), strict=True
    ):
        row(name, *map(duration, seconds))


def files(models):
    header("10 classes", *BY_NAME)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in BY_NAME]
        saves = (lambda m=m, p=p: m.save(p) for m, p in zip(models, paths, strict=True))
        row("save", *map(duration, race(*saves)))
        row("load", *map(duration, race(*(lambda p=p: anyview.load(p) for p in paths))))
        row("file", *(f"{path.stat().st_size / 1e6:.1f} MB" for path in paths))
    programs = (
        "import numpy",
        "import anyview",
        "import sklearn",
        "from anyview import Recognizer",
    )
    header("Whole process", *(f"`{program}`" for program in programs))
    runs = (lambda p=p: subprocess.run([sys.executable, "-c", p], check=True) for p in programs)
    row("", *map(duration, race(*runs)))


def training():
    header("`fit`, 10 classes: time and added memory", *BY_NAME)
    for count, frames in ((60, 40), (600, 40), (6000, 40), (600, 400), (600, 4000)):
        clips, labels = examples(10, count // 10)
        longer = [stretched(clip, frames) for clip in clips]
        fits = (partial(anyview.Recognizer(name).fit, longer, labels) for name in BY_NAME)
        row(f"{count:,} clips of {frames:,} frames", *map(cost, fits))


def recordings(models):
    header("`segment`: time and added memory", *BY_NAME)
    joints = np.concatenate([clip.joints for clip in examples()[0]])
    for frames in (1000, 10_000, 100_000):
        recording = anyview.Clip(np.resize(joints, (frames, *joints.shape[1:])), "kinect20", 15)
        row(f"{frames:,} frames", *(cost(partial(model.segment, recording)) for model in models))


if __name__ == "__main__":
    trained = latency()
    batches()
    interfaces(trained, sys.argv[1])
    files(trained)
    training()
    recordings(trained)
