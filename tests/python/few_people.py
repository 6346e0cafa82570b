"""Protocols on real data: train on a few people, and see what users receive for everybody else.

The floors in the tests, `benchmarks/trust.py` and `scripts/fit_score.py` share them.
"""

import csv
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import real_sets
from anyview import Clip, Recognizer, datasets
from anyview.pose.inputs import each_clip

VIDEO_DRAWS, SKELETON_DRAWS = 8, 15
# JHMDB's actions that are not too much like an exercise to be refused.
_LIKE_EXERCISE = ("sit", "stand", "pick", "jump", "pullup", "push")
_READERS = {
    "utkinect": datasets.utkinect,
    "msraction3d": datasets.msr_action3d,
    "nucla": datasets.nucla,
    "ixmas": datasets.ixmas,
}


class Data(NamedTuple):
    clips: np.ndarray
    """None where nobody was found."""
    labels: np.ndarray
    subjects: np.ndarray
    cameras: np.ndarray


class Draw(NamedTuple):
    clips: np.ndarray
    labels: np.ndarray
    tests: np.ndarray
    truth: np.ndarray
    """None for a clip that should be refused."""


def folder(name):
    if not os.environ.get("ANYVIEW_DATA"):
        raise SystemExit(f"Set ANYVIEW_DATA to the folder that holds '{name}'.")
    return Path(os.environ["ANYVIEW_DATA"], name)


def read(sources):
    clips = np.empty(len(sources), object)
    clips[:] = [it if isinstance(it, Clip) else None for it in each_clip(sources)]
    return clips


@cache
def load(name):
    if name == "push_ups":
        clips = read(sorted(folder("gym/one_push_up").glob("*.mp4")))
        return Data(clips, *np.full((3, len(clips)), "push_up"))
    if name == "fpha":
        clips, rows = zip(*real_sets.fpha(folder(name)), strict=True)
        columns = zip(*((row["label"], row["subject"], "worn") for row in rows), strict=True)
        return Data(read(clips), *map(np.array, columns))
    if name in _READERS:
        data = _READERS[name](folder(name))
    else:
        data = datasets.load(folder(name) / ("clips.csv" if name == "jhmdb" else "ranges.csv"))
    columns = zip(*((it.label, it.subject, it.camera) for it in data), strict=True)
    return Data(read(data.clips), *map(np.array, columns))


def split(data, train, test, *strangers):
    """Tested clips of classes that are not trained should be refused, and so should `strangers`."""
    train = train & np.not_equal(data.clips, None)
    truth = np.where(np.isin(data.labels, data.labels[train]), data.labels, None)[test]
    tests = np.concatenate([data.clips[test], *strangers])
    truth = np.r_[truth, [None] * (len(tests) - len(truth))]
    return Draw(data.clips[train], data.labels[train], tests, truth)


def gym(random):
    data = Data(*map(np.concatenate, zip(load("gym"), load("push_ups"), strict=True)))
    train, test = np.zeros((2, len(data.clips)), bool)
    for label, count in {"squat": 2, "push_up": 2, "curl": 1}.items():
        ranges = load("gym")
        people = random.choice(np.unique(ranges.subjects[ranges.labels == label]), count, False)
        for person in people:
            train[random.permutation(np.flatnonzero(data.subjects == person))[:3]] = True
        test |= (data.labels == label) & ~np.isin(data.subjects, people)
    films = load("jhmdb")
    others = (
        films.clips[~np.isin(films.labels, _LIKE_EXERCISE)],
        *(load(it).clips for it in ("ixmas", "falls")),
    )
    strangers = (
        random.choice(it, count, False) for it, count in zip(others, (60, 20, 20), strict=True)
    )
    return split(data, train, test, *strangers)


def jhmdb(random):
    data = load("jhmdb")
    train, found = np.zeros(len(data.clips), bool), np.not_equal(data.clips, None)
    for label in random.choice(np.unique(data.labels), 5, False):
        train[random.choice(np.flatnonzero((data.labels == label) & found), 5, False)] = True
    return split(data, train, ~np.isin(data.subjects, data.subjects[train]))


def ixmas(random):
    data = load("ixmas")
    one = random.integers(len(data.clips))
    actor, camera = data.subjects == data.subjects[one], data.cameras == data.cameras[one]
    known = np.isin(data.labels, random.choice(np.unique(data.labels), 4, False))
    return split(data, actor & camera & known, ~actor & ~camera)


def falls(random):
    data = load("falls")
    chosen = np.isin(data.subjects, random.choice(np.unique(data.subjects), 2, False))
    train = chosen & (data.labels == "fall")
    films = random.choice(load("jhmdb").clips, 80, False)
    return split(data, train, ~train, films, load("gym").clips)


VIDEO = {protocol.__name__: protocol for protocol in (gym, jhmdb, ixmas, falls)}


def some_people(name, people, actions, random):
    """So many people, who between them performed the actions, and everybody else."""
    data = load(name)
    known = np.isin(data.labels, actions)
    while True:
        chosen = np.isin(data.subjects, random.choice(np.unique(data.subjects), people, False))
        if set(data.labels[chosen]) >= set(data.labels[known]):
            return split(data, chosen & known, ~chosen)


def video_draws(name, seed=0):
    random = np.random.default_rng(seed)
    return [VIDEO[name](random) for _ in range(VIDEO_DRAWS)]


def skeleton_draws(name, people, classes=5, seed=0):
    random = np.random.default_rng(seed)
    labels = np.unique(load(name).labels)
    return [
        some_people(name, people, random.choice(labels, classes, False), random)
        for _ in range(SKELETON_DRAWS)
    ]


def many_films(random):
    """Fourteen of JHMDB's actions, from half of its source videos."""
    data = load("jhmdb")
    sources = np.unique(data.subjects)
    chosen = np.isin(data.subjects, random.choice(sources, len(sources) // 2, False))
    known = np.isin(data.labels, random.choice(np.unique(data.labels), 14, False))
    return split(data, chosen & known, ~chosen)


def fpha_tests():
    """The clips that its authors test on."""
    with (folder("fpha") / "clips.csv").open(encoding="utf-8") as file:
        return np.array([row["split"] == "test" for row in csv.DictReader(file)])


def jhmdb_splits():
    with (folder("jhmdb") / "clips.csv").open() as file:
        rows = list(csv.DictReader(file))
    trains = (np.array([row[f"split{k}"] == "train" for row in rows]) for k in (1, 2, 3))
    return [split(load("jhmdb"), train, ~train) for train in trains]


class Outcome(NamedTuple):
    """For each tested clip. One in which nobody was found is wrong, and has a score of zero."""

    is_known: np.ndarray
    is_closest: np.ndarray
    is_refused: np.ndarray
    scores: np.ndarray


def whole_clips_only(recognizer):
    """Phases change no label of a whole clip, and take half the time."""
    recognizer._for_streams = False
    return recognizer


def outcome(draw, recognizer=None):
    model = whole_clips_only(recognizer or Recognizer()).fit(draw.clips, draw.labels)
    results = [clip and model.recognize(clip) for clip in draw.tests]
    return Outcome(
        np.not_equal(draw.truth, None),
        np.array(
            [
                bool(it) and it.closest == label
                for it, label in zip(results, draw.truth, strict=True)
            ]
        ),
        np.array([not it or it.label is None for it in results]),
        np.array([it.score if it else 0 for it in results]),
    )


def figures(outcomes):
    """Right, refused and closest in percent, as the mean of the draws."""
    shares = [
        [
            (closest & ~refused)[known].mean(),
            refused[~known].mean() if not known.all() else np.nan,
            closest[known].mean(),
        ]
        for known, closest, refused, _ in outcomes
    ]
    return 100 * np.mean(shares, axis=0)
