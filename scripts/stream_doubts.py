"""The half of `fit_score.py` that is about streams.

What a stream accepts decides what it hears next, so its weights are fitted by playing recordings.
Each is moved in turn for as long as that lowers the mistakes. Every data set weighs the same.
"""

import os
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

import few_people
import fit_prior
import real_sets
from anyview import Clip, Recognizer, _core, datasets, read_clip
from anyview.pose.inputs import as_clips
from anyview.training import recognizer
from anyview.training.heads import model_of

# The terms, in the core's order, and the step by which each weight moves.
STEPS = {
    "always": 0.4,
    "early": 0.4,
    "evidence": 2,
    "brevity": 0.4,
    "shortfall": 0.5,
    "rival": 1,
    "set": 0.4,
    "set_shortfall": 1,
}
# What a missed action costs, in false ones. A missed alarm is far worse than a wrong count.
MISS, MISSED_FALL = 2, 10
# What an hour of no action weighs.
ACTIONS_AN_HOUR = 100
# In costs for each action. A smaller gain is luck.
LEAST_GAIN = 0.003


class Trial(NamedTuple):
    """A model, what it is made of, and the recordings that it watches, each with its labels."""

    model: Recognizer
    heads: tuple
    entries: dict
    recordings: list[tuple[Clip, list[str]]]

    def mistakes(self, weights):
        """The actions that it misses, and those that it makes up."""
        doubts = {"doubts": np.array(weights, np.float32)}
        self.model._adopt(model_of(*(it.with_each(doubts) for it in self.heads), **self.entries))
        missed = false = 0
        for clip, labels in self.recordings:
            true, found = Counter(labels), Counter(it.label for it in self.model.segment(clip))
            missed, false = missed + (true - found).total(), false + (found - true).total()
        return missed, false


def trial(examples, recordings, seed=0):
    with patch.object(recognizer, "model_of", wraps=model_of) as made:
        model = Recognizer(random_state=seed).fit(*zip(*examples, strict=True))
    known = set(model.classes_) - {"background"}
    own = [(clip, [it for it in labels if it in known]) for clip, labels in recordings]
    return Trial(model, *made.call_args, own)


def folder(name):
    return Path(os.environ["ANYVIEW_DATA"], name)


def by_subject(name, groups, also=(), seeds=(0,)):
    """Each group of subjects is watched by a model of the others, and `also` by all."""
    data = datasets.load(folder(name) / "ranges.csv")
    samples, recordings = (
        list(zip(as_clips([it.clip for it in items]), items, strict=True))
        for items in (data.samples, data.recordings)
    )
    for seed in seeds:
        for group in groups or sorted({(it.subject,) for it in data}):
            examples = [(c, it.label, it.subject) for c, it in samples if it.subject not in group]
            own = [(c, [r[2] for r in it.ranges]) for c, it in recordings if it.subject in group]
            yield trial(examples, own + [(clip, []) for clip in also], seed)


def gestures():
    """Subjects 1 to 7 of MSRC-12, from three repetitions by one or by three of them."""
    random = np.random.default_rng(1)
    recordings = [it for it in real_sets.named_msrc12(folder("msrc12")) if it[0] <= 7]
    for draw, people in enumerate([1, 3, 1, 3]):
        chosen = random.choice(range(1, 8), people, replace=False)
        others = [
            (clip, [name] * len(at)) for who, name, clip, at in recordings if who not in chosen
        ]
        yield trial(real_sets.first_repetitions(recordings, chosen), others[draw // 2 :: 2])


def daily_actions():
    recordings = datasets.utkinect_recordings(folder("utkinect"))
    for split in datasets.utkinect(folder("utkinect")).splits[:3]:
        own = [it for it in recordings if it.subject in split]
        examples = [(it.clip.between(a, b), name) for it in own for a, b, name in it.ranges]
        others = (it for it in recordings if it.subject not in split)
        yield trial(examples, [(it.clip, [r[2] for r in it.ranges]) for it in others])


def data_sets():
    """Those to fit on, and those to check on."""
    exercises = list(map(read_clip, sorted(folder("exercises").glob("*.npz"))))
    exercises += as_clips(sorted(folder("gym").glob("squat*.mp4")))
    falls = list(by_subject("falls", None, exercises, seeds=range(3)))
    rehabilitation = list(by_subject("ui-prmd", [("1", "2"), ("3", "4"), ("5", "6")]))
    subjects = list(fit_prior.subjects(folder("cmu"), held_out=True))
    even, odd = (
        [Clip(it, "kinect20", fit_prior.FPS, up="y") for own in subjects[half::2] for it in own]
        for half in (0, 1)
    )
    fitted = {
        "msrc12": list(gestures()),
        "utkinect": list(daily_actions()),
        "falls": falls,
        "half of cmu": watching(rehabilitation, even),
    }
    return fitted, {
        "ui-prmd": rehabilitation,
        "gym": list(by_subject("gym", None)),
        "the other half": watching(rehabilitation, odd),
        "jhmdb, for falls": watching(falls[:4], filter(None, few_people.load("jhmdb").clips)),
    }


def watching(trials, clips):
    """The same models, on clips of none of their actions."""
    recordings = [(clip, []) for clip in clips]
    return [it._replace(recordings=recordings) for it in trials]


def size(trials):
    """Its actions, or what its time counts for if it has none."""
    recordings = [it for each in trials for it in each.recordings]
    hours = sum(clip.duration for clip, _ in recordings) / 3600
    return sum(len(labels) for _, labels in recordings) or ACTIONS_AN_HOUR * hours


def mistakes(trials, weights):
    return np.sum([it.mistakes(weights) for it in trials], axis=0)


def fit(fitted, weights):
    @cache
    def loss(*weights):
        return np.mean(
            [
                mistakes(own, weights) @ (MISSED_FALL if name == "falls" else MISS, 1) / size(own)
                for name, own in fitted.items()
            ]
        )

    while True:
        before = weights
        for step in np.diag(list(STEPS.values())):
            for way in (step, -step):
                while loss(*(moved := (weights + way).round(1))) < loss(*weights) - LEAST_GAIN:
                    weights = moved
        if weights is before:
            return weights


def fit_doubts():
    fitted, checked = data_sets()
    before = np.round(_core.DOUBTS, 1)
    after = fit(fitted, before)
    print("Missed / false, with the core's weights and with the new ones:")
    for name, trials in (fitted | checked).items():
        totals = (mistakes(trials, each) for each in (before, after))
        role = "fitted" if name in fitted else "checked"
        cells = (f"{missed:5} / {false:<5}" for missed, false in totals)
        print(f"{name:18} {role:8} of {size(trials):5.0f}", *cells)
    print(dict(zip(STEPS, after.tolist(), strict=True)))
