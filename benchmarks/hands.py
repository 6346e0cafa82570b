"""Hands on real data: FPHA's everyday actions of one hand, and signs from video.

ANYVIEW_DATA=data python benchmarks/hands.py [TABLE ...]

FPHA is by Garcia-Hernando et al. (2018), and the signs are 24 of WLASL's (Li et al., 2020). Both
shaped the design. The figures are those of `trust.py`.
"""

import sys
import time
import warnings
from functools import cache
from pathlib import Path

import click
import numpy as np
from sklearn.model_selection import GroupKFold

from anyview import Recognizer, datasets, mannequin
from anyview.pose import PoseSettings
from anyview.pose.inputs import each_clip
from racing import header, row

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
import few_people
from few_people import Data, outcome

DRAWS, IDLE_DRAWS = 15, 5


@cache
def signs():
    data = datasets.load(few_people.folder("signs") / "clips.csv")
    clips = few_people.read(list(each_clip(data.clips, PoseSettings(hands=True))))
    return Data(
        clips, *map(np.array, zip(*((it.label, it.subject, 0) for it in data), strict=True))
    )


def closest(data, folds):
    hits = [outcome(few_people.split(data, ~test, test)).is_closest for test in folds]
    return f"{100 * np.concatenate(hits).mean():.1f}"


def accuracy():
    header("Data", "Protocol", "Closest")
    fpha = few_people.load("fpha")
    row("fpha", "Its own split", closest(fpha, [few_people.fpha_tests()]))
    people = (fpha.subjects == it for it in np.unique(fpha.subjects))
    row("fpha", "Each person left out", closest(fpha, people))
    data = signs()
    folds = GroupKFold(5).split(data.labels, groups=data.subjects)
    tests = (np.isin(range(len(data.labels)), test) for _, test in folds)
    row("signs", "Five folds by signer", closest(data, tests))


def some_signs(count, people, random):
    """Few signers have many signs, so each sign has people of its own."""
    data, train = signs(), False
    for label in random.choice(np.unique(data.labels), count, False):
        own = data.labels == label
        chosen = random.choice(np.unique(data.subjects[own]), people, False)
        train |= own & np.isin(data.subjects, chosen)
    return few_people.split(data, train, ~np.isin(data.subjects, data.subjects[train]))


def people():
    header("Five actions", "People", "Right", "Refused", "Closest")
    random = np.random.default_rng(0)
    for count in (1, 3):
        draws = {
            "fpha": few_people.skeleton_draws("fpha", count),
            "signs": [some_signs(5, count, random) for _ in range(DRAWS)],
        }
        for name, own in draws.items():
            row(name, count, *(f"{it:.1f}" for it in few_people.figures(map(outcome, own))))


def trained_in(layout, clips, labels):
    """A video in which no hand was found is left out of a hand's training, as `train` does."""
    pairs = zip((it.to_layout(layout) for it in clips), labels, strict=True)
    kept = [(clip, label) for clip, label in pairs if np.isfinite(clip.joints).any()]
    return Recognizer().fit(*zip(*kept, strict=True))


def idle():
    """FPHA's hour of chores, through models of three signs or gestures by three people."""
    header("Trained on", "Layout", "Events an hour: median", "Most")
    chores, random = few_people.load("fpha").clips, np.random.default_rng(0)
    hours = sum(it.duration for it in chores) / 3600

    def gestures():
        actions = random.choice(mannequin.GESTURES, 3, False)
        return mannequin.labelled_clips(3, actions, layout="blazepose75", noise=0.003)

    for name, draw in {
        "signs": lambda: some_signs(3, 3, random)[:2],
        "mannequin": gestures,
    }.items():
        draws = [draw() for _ in range(IDLE_DRAWS)]
        for layout in ("blazepose75", "hand21"):
            models = (trained_in(layout, *draw) for draw in draws)
            rates = [sum(len(model.segment(it)) for it in chores) / hours for model in models]
            row(name, layout, f"{np.median(rates):.0f}", f"{max(rates):.0f}")


def speed():
    header("Layout", "Microseconds a clip", "Times a body's")
    cases = {}
    for layout in ("blazepose33", "hand21", "blazepose75"):
        clips, labels = mannequin.labelled_clips(3, mannequin.GESTURES, layout=layout)
        cases[layout] = (
            Recognizer().fit(clips, labels),
            mannequin.perform("swipe", 9, fps=30).clip(layout),
        )

    def seconds(model, clip):
        start = time.thread_time()
        for _ in range(200):
            model.recognize(clip)
        return (time.thread_time() - start) / 200

    best = np.min([[seconds(*it) for it in cases.values()] for _ in range(10)], axis=0)
    for layout, own in zip(cases, best, strict=True):
        row(layout, f"{1e6 * own:.0f}", f"{own / best[0]:.2f}")


TABLES = {table.__name__: table for table in (accuracy, people, idle, speed)}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
def main(tables):
    warnings.simplefilter("ignore")
    for name in tables or TABLES:
        TABLES[name]()


if __name__ == "__main__":
    main()
