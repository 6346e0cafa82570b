"""Streams follow an action through its phases: they count it, and name it before it is over."""

from functools import cache

import numpy as np
import pytest

from anyview import Clip, mannequin
from samples import DESCRIPTORS, falling, takes, train, with_joints

EXERCISES = ("jumping_jack", "kick", "squat", "wave")


@cache
def gym(descriptor="relational"):
    return train({action: takes(action, range(5)) for action in EXERCISES}, descriptor)


def a_set(action, times=6, pause=0, person=77, **manner):
    take = mannequin.perform([action] * times, person, pause=pause, **{"fps": 30} | manner)
    return take.clip(heading=35, noise=0.003), take.ranges


def found(model, clip):
    return [segment.label for segment in model.segment(clip)]


def play(model, clip):
    stream = model.stream(up=clip.up)
    return [*map(stream.push, clip.joints, clip.times), stream.finish()]


@pytest.mark.parametrize("action", EXERCISES)
@pytest.mark.parametrize("pause", [0, 1.5])
@pytest.mark.parametrize("pace", [1 / 3, 1, 3])
def test_each_repetition_is_one_segment_at_any_pace(action, pause, pace):
    clip, _ = a_set(action, pause=pause)
    assert found(gym(), Clip(clip.joints, clip.layout, times=clip.times / pace)) == [action] * 6


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_every_descriptor_counts(descriptor):
    assert found(gym(descriptor), a_set("squat")[0]) == ["squat"] * 6


def test_the_other_hand_and_hidden_legs_are_counted_too():
    clip, _ = a_set("wave", hand="left")
    legs = [any(part in name for part in ("knee", "ankle", "foot")) for name in clip.layout.names]
    upper = with_joints(clip, np.where(np.array(legs)[:, None], np.nan, clip.joints))
    assert found(gym(), clip) == found(gym(), upper) == ["wave"] * 6


def test_whole_sets_teach_single_repetitions():
    model = train({"squat": [a_set("squat", 4 + person, person=person)[0] for person in range(3)]})
    assert found(model, a_set("squat")[0]) == ["squat"] * 6


@pytest.mark.parametrize("action", EXERCISES)
def test_an_action_is_named_before_it_ends_and_its_progress_only_rises(action):
    clip, ranges = a_set(action, 3, pause=1)
    updates = play(gym(), clip)
    starts = [it for update in updates for it in update.events if it.kind == "start"]
    for event, (start, end, _) in zip(starts, ranges, strict=True):
        assert start < event.time < end
    progress = 0
    for update, seconds in zip(updates, [*clip.times, clip.times[-1]], strict=True):
        assert all(event.time == seconds >= event.end for event in update.events)
        assert (update.progress is None) == (update.label is None)
        earlier, progress = 0 if update.events else progress, update.progress or 0
        assert earlier <= progress <= 1
    assert max(update.progress or 0 for update in updates) > 0.9


def test_a_pose_that_is_held_is_one_segment_however_long():
    def held(action, person, seconds):
        joints = takes(action, [person])[0].joints
        pose = joints[np.abs(joints - joints[0]).sum(axis=(1, 2)).argmax()]
        noise = np.random.default_rng(person).normal(0, 0.005, (15 * seconds, *pose.shape))
        return Clip(pose + noise, "kinect20", 15)

    model = train({it: [held(it, person, 3) for person in range(5)] for it in ("bow", "squat")})
    (segment,) = model.segment(held("squat", 77, 60))
    assert segment.label == "squat" and segment.start < 1 and segment.end > 59


def test_a_fall_gives_one_alarm_in_time_and_lying_on_gives_no_more():
    model = train({"fall": [falling(person) for person in range(5)]})
    for person in range(100, 106):
        updates = play(model, falling(person, rest=6))
        (alarm,) = [it for update in updates for it in update.events if it.kind == "start"]
        assert 6 < alarm.time < 7.6
    assert found(model, mannequin.perform(list(mannequin.ACTIONS), 77, pause=1).clip()) == []


def test_pace_counts_where_the_labels_depend_on_it():
    seconds = {"fall": 0.8, "lie down": 3}
    model = train({name: [falling(it, s) for it in range(6)] for name, s in seconds.items()})
    for name, duration in seconds.items():
        for person in range(100, 104):
            assert found(model, falling(person, duration, rest=3)) == [name]
