"""What users receive from a few clips: `label`, with the threshold that `fit` sets.

    ANYVIEW_DATA=data python benchmarks/trust.py [TABLE ...]

Right: `label` is the true one. Refused: an untrained action gets None. Closest: the best label is.

`tests/python/few_people.py` defines the draws. A model is not told who is who, and is tested on all
the clips of everybody else. Other draws move a figure by several points. In `video`, the gym trains
on up to three repetitions a person, IXMAS is tested on other actors from other cameras, and JHMDB
on other source videos. `hidden_legs` removes the knees, ankles and feet.

The channels and the score's rule were chosen on all these sets. `scripts/fit_score.py` judges each
under a rule that is fitted on the others.
"""

import sys
import warnings
from functools import cache
from pathlib import Path

import click
import numpy as np

from anyview import Clip
from racing import header, row

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
import few_people
from few_people import outcome

SCORE_BINS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)
THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
SETS = ("utkinect", "msraction3d", "nucla", "ixmas")
ARM_ACTIONS = {
    "utkinect": ("throw", "push", "pull", "wave", "clap"),
    "msraction3d": ("wave", "hammer", "catch", "punch", "high throw", "draw", "clap", "boxing"),
}
FIGURES = ("Right", "Refused", "Closest")


def figures(outcomes):
    return [f"{share:.1f}" for share in few_people.figures(outcomes)]


def video(seed):
    header("Video", *FIGURES)
    outcomes = {
        name: list(map(outcome, few_people.video_draws(name, seed))) for name in few_people.VIDEO
    }
    for name, own in outcomes.items():
        row(name, *figures(own))
    row("Mean", *figures(each for own in outcomes.values() for each in own))
    row("JHMDB's three splits", *figures(map(outcome, few_people.jhmdb_splits())))


@cache
def five_actions(name, people, seed):
    return list(map(outcome, few_people.skeleton_draws(name, people, seed=seed)))


def people(seed):
    header("Five actions", "People", *FIGURES)
    for count in (1, 3):
        for name in SETS:
            row(name, count, *figures(five_actions(name, count, seed)))


def actions(seed):
    header("Data", "Actions", "People", *FIGURES)
    for name, most in (("utkinect", 8), ("msraction3d", 15), ("nucla", 7)):
        for count, people in ((1, 3), (most, 5)):
            draws = few_people.skeleton_draws(name, people, count, seed)
            row(name, count, people, *figures(map(outcome, draws)))


def scores(seed):
    outcomes = [each for name in SETS for each in five_actions(name, 3, seed)]
    known, closest, _, score = map(np.concatenate, zip(*outcomes, strict=True))
    header("Threshold", *FIGURES)
    for threshold in THRESHOLDS:
        row(threshold, *figures([(k, c, s < threshold, s) for k, c, _, s in outcomes]))
    header("Score from", "Closest is right")
    # As if half of the clips were of untrained actions.
    weights = 1 / np.where(known, known.sum(), np.sum(~known))
    for index, low in enumerate(SCORE_BINS[:-1], start=1):
        own = np.digitize(score, SCORE_BINS) == index
        row(low, f"{np.average(closest[own], weights=weights[own]):.0%}")


def without_legs(clips):
    names = clips[0].layout.names
    legs = np.array([any(part in name for part in ("knee", "ankle", "foot")) for name in names])
    joints = (np.where(legs[:, None], np.nan, clip.joints) for clip in clips)
    return [
        Clip(it, clip.layout, times=clip.times, up=clip.up)
        for it, clip in zip(joints, clips, strict=True)
    ]


def hidden_legs(seed):
    header("Arm actions, right", "Whole", "No legs in training", "In testing", "In both")
    for name, words in ARM_ACTIONS.items():
        arms = [it for it in np.unique(few_people.load(name).labels) if any(w in it for w in words)]
        random = np.random.default_rng(seed)
        draws = [few_people.some_people(name, 3, arms, random) for _ in range(7)]
        cases = [(list, list), (without_legs, list), (list, without_legs), (without_legs,) * 2]
        changed = (
            [it._replace(clips=a(it.clips), tests=b(it.tests)) for it in draws] for a, b in cases
        )
        row(name, *(figures(map(outcome, each))[0] for each in changed))


TABLES = {table.__name__: table for table in (video, people, actions, scores, hidden_legs)}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--seed", default=0, show_default=True)
def main(tables, seed):
    warnings.simplefilter("ignore")
    for name in tables or TABLES:
        TABLES[name](seed)


if __name__ == "__main__":
    main()
