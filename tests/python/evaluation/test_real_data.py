"""Floors on real data, a point or two under the figures in the manual."""

from dataclasses import replace

import numpy as np
import pytest

import anyview
from anyview import Recognizer, datasets
from anyview.evaluation import evaluate, evaluate_events
from anyview.pose.inputs import as_clips


def accuracy(descriptor, samples, is_training):
    train = [(it.clip, it.label) for it in samples if is_training(it)]
    test = [(it.clip, it.label) for it in samples if not is_training(it)]
    model = Recognizer(descriptor).fit(*zip(*train, strict=True))
    return 100 * model.score(*zip(*test, strict=True))


@pytest.mark.parametrize(
    ("descriptor", "third", "mean"), [("relational", 90.5, 85.5), ("ksc", 78, 71.1)]
)
def test_unseen_cameras_of_nucla(descriptor, third, mean, data_dir):
    data = datasets.nucla(data_dir / "nucla")
    views = [accuracy(descriptor, data, lambda it, view=view: it.camera != view) for view in "321"]
    assert views[0] >= third and np.mean(views) >= mean


@pytest.mark.parametrize(
    ("descriptor", "floor"), [("relational", 97.5), ("ksc", 85.5), ("larp", 96)]
)
def test_unseen_people_of_utkinect(descriptor, floor, data_dir):
    data = datasets.utkinect(data_dir / "utkinect")
    splits = [accuracy(descriptor, data, lambda it, s=s: it.subject in s) for s in data.splits[:3]]
    assert np.mean(splits) >= floor


@pytest.mark.parametrize(("descriptor", "floor"), [("relational", 89), ("ksc", 78), ("larp", 85)])
def test_unseen_people_of_msr_action3d(descriptor, floor, data_dir):
    data = datasets.msr_action3d(data_dir / "msraction3d")
    assert accuracy(descriptor, data, lambda it: int(it.subject) % 2) >= floor


@pytest.mark.parametrize(("descriptor", "floor"), [("relational", 94), ("ksc", 89)])
def test_unseen_actors_and_cameras_on_video(descriptor, floor, data_dir):
    report = evaluate(datasets.ixmas(data_dir / "ixmas"), Recognizer(descriptor))
    assert 100 * report.pooled_accuracy >= floor


@pytest.mark.parametrize(("people", "right", "refused"), [(1, 75, 76), (3, 88, 73)])
def test_what_users_receive_from_few_people(people, right, refused, data_dir):
    random, shares = np.random.default_rng(0), []
    for data in (
        datasets.utkinect(data_dir / "utkinect"),
        datasets.msr_action3d(data_dir / "msraction3d"),
    ):
        clips, labels, subjects = map(np.array, (data.clips, data.labels, data.subjects))
        for _ in range(15):
            chosen = np.isin(subjects, random.choice(np.unique(subjects), people, replace=False))
            known = np.isin(labels, random.choice(np.unique(labels[chosen]), 5, replace=False))
            model = Recognizer().fit(clips[chosen & known], labels[chosen & known])
            answers = np.array([model.recognize(clip).label for clip in clips])
            unknown = np.equal(answers, None)
            shares.append(
                [(answers == labels)[~chosen & known].mean(), unknown[~chosen & ~known].mean()]
            )
    assert (100 * np.mean(shares, axis=0) >= (right, refused)).all()


def test_exercises_of_new_people_are_counted(data_dir):
    report = evaluate_events(data_dir / "ui-prmd" / "ranges.csv", thresholds=[])
    assert report.total.counted_within_one >= 0.95


@pytest.mark.parametrize(("name", "count"), [("jumping_jack_set", 12), ("wave_set", 10)])
def test_a_set_is_counted_from_its_first_three_repetitions(name, count, data_dir):
    ranges = datasets.load(data_dir / "exercises" / "ranges.csv")
    first = replace(ranges, samples=[it for it in ranges if it.path.stem == name][:3])
    model = Recognizer().fit(as_clips(first.clips), first.labels)
    assert abs(len(model.segment(first.samples[0].path)) - count) <= 1


def test_falls_of_new_people_raise_an_alarm(data_dir):
    total = evaluate_events(data_dir / "falls" / "ranges.csv", thresholds=[]).total
    assert total.found >= 10 and total.false_events <= 4


@pytest.mark.parametrize("descriptor", ["ksc", "larp", "relational"])
def test_turning_noisy_skeletons_changes_no_score(descriptor, data_dir):
    data = datasets.msr_action3d(data_dir / "msraction3d")
    model = Recognizer(descriptor).fit(data.clips[:100], data.labels[:100])
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
    turn *= np.linalg.det(turn)
    turned = [anyview.Clip(c.joints @ turn * 1000, c.layout, times=c.times) for c in data.clips]
    assert (
        np.abs(model.decision_function(data.clips) - model.decision_function(turned)).max() < 0.01
    )
