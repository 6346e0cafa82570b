"""Floors on real data, a point or two under the figures in the manual."""

from dataclasses import replace

import numpy as np
import pytest

import anyview
import few_people
import real_sets
from anyview import Recognizer, datasets
from anyview.evaluation import evaluate, evaluate_events
from anyview.pose.inputs import as_clips


def accuracy(descriptor, samples, is_training):
    train = [(it.clip, it.label) for it in samples if is_training(it)]
    test = [(it.clip, it.label) for it in samples if not is_training(it)]
    model = Recognizer(descriptor).fit(*zip(*train, strict=True))
    return 100 * model.score(*zip(*test, strict=True))


@pytest.mark.parametrize(
    ("descriptor", "third", "mean"), [("relational", 92, 87), ("ksc", 78, 71.1)]
)
def test_unseen_cameras_of_nucla(descriptor, third, mean, data_dir):
    data = datasets.nucla(data_dir / "nucla")
    views = [accuracy(descriptor, data, lambda it, view=view: it.camera != view) for view in "321"]
    assert views[0] >= third and np.mean(views) >= mean


@pytest.mark.parametrize(
    ("descriptor", "floor"), [("relational", 97.5), ("ksc", 88.5), ("larp", 96.5)]
)
def test_unseen_people_of_utkinect(descriptor, floor, data_dir):
    data = datasets.utkinect(data_dir / "utkinect")
    splits = [accuracy(descriptor, data, lambda it, s=s: it.subject in s) for s in data.splits[:3]]
    assert np.mean(splits) >= floor


@pytest.mark.parametrize(
    ("descriptor", "floor"), [("relational", 90), ("ksc", 74.5), ("larp", 80.5)]
)
def test_unseen_people_of_msr_action3d(descriptor, floor, data_dir):
    data = datasets.msr_action3d(data_dir / "msraction3d")
    assert accuracy(descriptor, data, lambda it: int(it.subject) % 2) >= floor


@pytest.mark.parametrize(("descriptor", "floor"), [("relational", 94), ("ksc", 88)])
def test_unseen_actors_and_cameras_on_video(descriptor, floor, data_dir):
    report = evaluate(datasets.ixmas(data_dir / "ixmas"), Recognizer(descriptor))
    assert 100 * report.pooled_accuracy >= floor


def test_what_users_receive_from_few_videos(data_dir):
    figures = {
        name: few_people.figures(map(few_people.outcome, few_people.video_draws(name)))[:2]
        for name in few_people.VIDEO
    }
    assert (np.mean(list(figures.values()), axis=0) >= (76, 88)).all()
    assert (figures["gym"] >= (93, 94)).all()


def test_the_splits_of_jhmdb(data_dir):
    assert few_people.figures(map(few_people.outcome, few_people.jhmdb_splits()))[2] >= 59.5
    assert sum(clip is None for clip in few_people.load("jhmdb").clips) <= 35


@pytest.mark.parametrize(("people", "right", "refused"), [(1, 70, 86), (3, 85, 86)])
def test_what_users_receive_from_few_people(people, right, refused, data_dir):
    names = ("utkinect", "msraction3d")
    draws = [draw for name in names for draw in few_people.skeleton_draws(name, people)]
    assert (few_people.figures(map(few_people.outcome, draws))[:2] >= (right, refused)).all()


def test_a_model_of_many_actions_refuses_others(data_dir):
    draws = few_people.skeleton_draws("msraction3d", 5, 15)[:5]
    assert (few_people.figures(map(few_people.outcome, draws))[:2] >= (81, 74)).all()


def test_a_floor_bridge_is_no_squat_and_a_plank_no_push_up(data_dir):
    ranges = few_people.load("gym")
    moving = ranges.labels != "plank"
    model = Recognizer().fit(ranges.clips[moving], ranges.labels[moving])
    for name in ("other_bridge", "plank_1", "plank_2"):
        video = data_dir / "gym" / f"{name}.mp4"
        assert model.recognize(video).label is None and model.segment(video) == []


def test_exercises_of_new_people_are_counted(data_dir):
    report = evaluate_events(data_dir / "ui-prmd" / "ranges.csv", thresholds=[])
    assert report.total.counted_within_one >= 0.95


@pytest.mark.parametrize(("name", "count"), [("jumping_jack_set", 12), ("wave_set", 10)])
def test_a_set_is_counted_from_its_first_three_repetitions(name, count, data_dir):
    ranges = datasets.load(data_dir / "exercises" / "ranges.csv")
    first = replace(ranges, samples=[it for it in ranges if it.path.stem == name][:3])
    model = Recognizer().fit(as_clips(first.clips), first.labels)
    assert abs(len(model.segment(first.samples[0].path)) - count) <= 1


@pytest.mark.parametrize(("people", "floor"), [(1, 0.7), (3, 0.82)])
def test_gestures_are_counted_from_three_repetitions(people, floor, data_dir):
    assert real_sets.gestures_counted(data_dir / "msrc12", people) >= floor


def test_signals_are_found_soon_from_whole_recordings(data_dir):
    delays, wrong = real_sets.signals_found(data_dir / "signals")
    assert (len(delays), wrong) == (8, 0) and np.median(delays) <= 0.4


def test_repetitions_in_gym_videos_are_found(data_dir):
    total = evaluate_events(data_dir / "gym" / "ranges.csv", thresholds=[]).total
    assert total.found >= 27 and total.false_events <= 3
    ranges = few_people.load("gym")
    model = Recognizer().fit(ranges.clips, ranges.labels)
    counts = [len(model.segment(it)) for it in few_people.load("push_ups").clips]
    assert counts.count(1) >= 28


def test_falls_of_new_people_raise_an_alarm(data_dir):
    counts, false, _ = real_sets.alarms(data_dir)
    assert counts.count(1) >= 13 and false <= 1


@pytest.mark.parametrize("descriptor", ["ksc", "larp", "relational"])
def test_turning_noisy_skeletons_changes_no_score(descriptor, data_dir):
    data = datasets.msr_action3d(data_dir / "msraction3d")
    model = Recognizer(descriptor).fit(data.clips[:100], data.labels[:100])
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
    turn *= np.linalg.det(turn)
    turned = [anyview.Clip(c.joints @ turn * 1000, c.layout, times=c.times) for c in data.clips]
    plain = [anyview.Clip(c.joints, c.layout, times=c.times) for c in data.clips]
    assert np.abs(model.decision_function(plain) - model.decision_function(turned)).max() < 0.01
