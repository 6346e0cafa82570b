"""What users receive from a few clips: `label`, with the threshold that `fit` sets.

    ANYVIEW_DATA=data python benchmarks/trust.py [TABLE ...]

Closest: the best label is right. Right: `label` is. Refused: an untrained action gets None.
"""

import warnings
from functools import cache

import click
import numpy as np

import real_data
from anyview import Clip, Recognizer, datasets
from anyview.pose.inputs import as_clips
from racing import header, row

DRAWS = 15
SCORE_BINS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)
THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
SETS = {
    "UTKinect": (datasets.utkinect, "utkinect"),
    "MSR Action3D": (datasets.msr_action3d, "msraction3d"),
    "N-UCLA": (datasets.nucla, "nucla"),
    "IXMAS": (datasets.ixmas, "ixmas"),
}
ARM_ACTIONS = {
    "UTKinect": ("throw", "push", "pull", "wave", "clap"),
    "MSR Action3D": ("wave", "hammer", "catch", "punch", "high throw", "draw", "clap", "boxing"),
}


@cache
def load(name):
    """Clips, labels, subjects and cameras, as arrays."""
    read, path = SETS.get(name, (datasets.load, "exercises/ranges.csv"))
    data = read(real_data.folder(path))
    columns = as_clips(data.clips), data.labels, data.subjects, data.cameras
    return tuple(np.array(column) for column in columns)


def trial(clips, labels, train, test, new_clips=None):
    """For each test clip: whether its action was trained, closest and refused; and its score."""
    model = Recognizer().fit(clips[train], labels[train])
    results = [model.recognize(clip) for clip in (clips if new_clips is None else new_clips)[test]]
    closest = np.array([result.closest for result in results]) == labels[test]
    refused = np.array([result.label is None for result in results])
    return (
        np.isin(labels[test], labels[train]),
        closest,
        refused,
        np.array([r.score for r in results]),
    )


def figures(trials):
    """Closest, right and refused in percent, as the mean of the trials."""
    shares = [
        (closest[known].mean(), (closest & ~refused)[known].mean(), refused[~known].mean())
        for known, closest, refused, _ in trials
    ]
    return [f"{share:.1f}" for share in 100 * np.mean(shares, axis=0)]


def draw(labels, subjects, classes, people, random):
    """Training and test clips, from people who between them performed all the classes."""
    while True:
        chosen = np.isin(subjects, random.choice(np.unique(subjects), people, replace=False))
        if set(labels[chosen]) >= set(classes):
            return chosen & np.isin(labels, classes), ~chosen


@cache
def few_people_trials(name, people, seed):
    clips, labels, subjects, _ = load(name)
    random = np.random.default_rng(seed)
    classes = [random.choice(np.unique(labels), 5, replace=False) for _ in range(DRAWS)]
    return [trial(clips, labels, *draw(labels, subjects, five, people, random)) for five in classes]


def few_people(seed):
    header("Five actions", "People", "Closest", "Right", "Refused")
    for people in (1, 3):
        for name in SETS:
            row(name, people, *figures(few_people_trials(name, people, seed)))


def scores(seed):
    trials = [each for name in SETS for each in few_people_trials(name, 3, seed)]
    known, closest, _, score = map(np.concatenate, zip(*trials, strict=True))
    header("Threshold", "Closest", "Right", "Refused")
    for threshold in THRESHOLDS:
        row(threshold, *figures([(k, c, s < threshold, s) for k, c, _, s in trials]))
    header("Score from", "Closest is right")
    # As if one clip in five were of an untrained action.
    weights = np.where(known, 4 / known.sum(), 1 / np.sum(~known))
    for index, low in enumerate(SCORE_BINS[:-1], start=1):
        own = np.digitize(score, SCORE_BINS) == index
        row(low, f"{np.average(closest[own], weights=weights[own]):.0%}")


def one_action(seed):
    header("One action, three people", "Closest", "Right", "Refused")
    for name in ("UTKinect", "MSR Action3D"):
        clips, labels, subjects, _ = load(name)
        random = np.random.default_rng(seed)
        splits = [draw(labels, subjects, [one], 3, random) for one in np.unique(labels).repeat(2)]
        row(name, *figures([trial(clips, labels, *split) for split in splits]))


def video(seed):
    header("Video", "Closest", "Right")
    clips, labels, *_ = load("exercises")
    random, trials = np.random.default_rng(seed), []
    for _ in range(DRAWS):
        members = (np.flatnonzero(labels == label) for label in np.unique(labels))
        train = np.isin(range(len(labels)), [random.choice(own, 3, False) for own in members])
        trials.append(trial(clips, labels, train, ~train))
    row("Exercises, three clips a class", *figures(trials)[:2])
    clips, labels, actors, cameras = load("IXMAS")
    splits = [
        ((actors == actor) & (cameras == camera), (actors != actor) & (cameras != camera))
        for actor, camera in sorted(set(zip(actors, cameras, strict=True)))
    ]
    row("IXMAS, one actor and camera", *figures([trial(clips, labels, *it) for it in splits])[:2])


def without_legs(clip):
    legs = [any(part in name for part in ("knee", "ankle", "foot")) for name in clip.layout.names]
    joints = np.where(np.array(legs)[:, None], np.nan, clip.joints)
    return Clip(joints, clip.layout, times=clip.times, up=clip.up)


def hidden_legs(seed):
    header("Arm actions, right", "Whole", "No legs in training", "In testing", "In both")
    for name, words in ARM_ACTIONS.items():
        clips, labels, subjects, _ = load(name)
        halves = np.array([without_legs(clip) for clip in clips])
        arms = [label for label in np.unique(labels) if any(word in label for word in words)]
        random = np.random.default_rng(seed)
        splits = [draw(labels, subjects, arms, 3, random) for _ in range(DRAWS // 2)]
        cases = [(clips, clips), (halves, clips), (clips, halves), (halves, halves)]
        row(name, *(figures([trial(a, labels, *it, b) for it in splits])[1] for a, b in cases))


TABLES = {table.__name__: table for table in (few_people, scores, one_action, video, hidden_legs)}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--seed", default=0, show_default=True)
def main(tables, seed):
    warnings.simplefilter("ignore")
    for name in tables or TABLES:
        TABLES[name](seed)


if __name__ == "__main__":
    main()
