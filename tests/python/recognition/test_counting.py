"""Streams follow an action through its phases: they count it, and name it before it is over."""

from copy import copy
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import anyview
import real_sets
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


def held(action, person, seconds):
    joints = takes(action, [person])[0].joints
    pose = joints[np.abs(joints - joints[0]).sum(axis=(1, 2)).argmax()]
    noise = np.random.default_rng(person).normal(0, 0.005, (15 * seconds, *pose.shape))
    return Clip(pose + noise, "kinect20", 15, up="y")


def test_a_pose_that_is_held_is_one_segment_however_long():
    model = train({it: [held(it, person, 3) for person in range(5)] for it in ("bow", "squat")})
    (segment,) = model.segment(held("squat", 77, 60))
    assert segment.label == "squat" and segment.start < 1 and segment.end > 59


def with_holds(clip, ranges, seconds):
    return real_sets.with_pauses(clip, ranges, seconds, at_turn=True)[0]


@pytest.mark.parametrize("times", [1, 4])
def test_a_hold_does_not_split_a_repetition(times):
    clip, ranges = a_set("squat", times, pause=1)
    segments = gym().segment(with_holds(clip, ranges, 10))
    assert [it.label for it in segments] == ["squat"] * times
    assert all(it.end - it.start > 10 for it in segments)


def shallower(clip, share):
    return with_joints(clip, clip.joints[0] + share * (clip.joints - clip.joints[0]), up="y")


def test_a_repetition_has_a_turn_and_an_extent_and_needs_half_of_it():
    clip, ranges = a_set("squat", 3, pause=1)
    whole, less = (gym().segment(shallower(clip, share)) for share in (1, 0.75))
    for segment, smaller, (start, end, _) in zip(whole, less, ranges, strict=True):
        assert segment.turn == pytest.approx((start + end) / 2, abs=0.3)
        assert segment.extent == pytest.approx(1, abs=0.25)
        assert smaller.extent / segment.extent == pytest.approx(0.75, abs=0.1)
    assert gym().segment(shallower(clip, 1 / 3)) == []


def test_a_set_names_repetitions_that_are_too_weak_alone_and_reports_them_late():
    model, (clip, ranges) = copy(gym()), a_set("squat", 6, pause=0.5)
    alone = [model.recognize(clip.between(start, end)).score for start, end, _ in ranges]
    model.threshold_ = (1 + max(alone)) / 2
    events = [it for update in play(model, clip) for it in update.events]
    assert [it.kind for it in events] == ["start", "end"] * 6
    for event, (start, end, _) in zip(events[::2], ranges, strict=True):
        assert event.score >= model.threshold_ and event.time >= event.end
        assert (event.start + event.end) / 2 == pytest.approx((start + end) / 2, abs=0.5)
    assert model.segment(a_set("squat", 1, pause=1)[0]) == []


def test_a_version_1_model_counts():
    model = anyview.load(Path(__file__).parents[2] / "models" / "version1" / "relational.anyview")
    clip = mannequin.perform(["bow"] * 6, 77, pause=0).clip("openni15", noise=0.003)
    assert found(model, clip) == ["bow"] * 6


def test_training_says_what_it_found_in_each_clip_and_what_kind_each_action_is():
    sets = [a_set("squat", 4 + person, person=person)[0] for person in range(3)]
    poses = [held("bow", person, 12) for person in range(3)]
    model = train({"squat": sets, "bow": poses, "fall": [falling(it) for it in range(3)]})
    assert model.repetitions_.tolist() == [4, 5, 6, 0, 0, 0, 1, 1, 1]
    assert model.kinds_ == {"bow": "held", "fall": "single", "squat": "counted"}
    assert model.recognize(held("bow", 77, 1)[:1]).label == "bow"


def test_a_pose_from_long_recordings_starts_soon_and_ends_when_it_is_left():
    model = train({it: [held(it, person, 20) for person in range(4)] for it in ("bow", "squat")})
    rest = Clip(takes("bow", [77])[0].joints[[0] * 45], "kinect20", 15)
    joints = np.concatenate([it.joints for it in (rest, held("bow", 77, 4), rest)])
    start, end = (
        it for update in play(model, Clip(joints, "kinect20", 15)) for it in update.events
    )
    assert (start.label, end.label) == ("bow", "bow")
    assert 3 < start.time < 3.8 and end.end == pytest.approx(7, abs=0.5) and end.time < 8


@pytest.mark.parametrize("seconds", [3, 20])
def test_a_pose_is_the_same_in_a_photo_and_on_video(seconds):
    photos = {it: [held(it, person, 1)[:1] for person in range(5)] for it in ("bow", "squat")}
    model = train(photos | {"kick": [held("kick", person, seconds) for person in range(5)]})
    for pose in model.classes_:
        video = held(pose, 77, 5)
        assert model.recognize(video[:1]).label == model.recognize(video).label == pose
        assert found(model, video) == [pose]


def test_a_t_pose_ends_when_the_arms_flap():
    def arms_out(person, seconds, flapping=0):
        (clip,) = takes("jumping_jack", [person])
        hand, shoulder = (
            clip.joints[:, clip.layout.names.index(f"left_{it}"), 1] for it in ("hand", "shoulder")
        )
        frames = np.argmax(hand > shoulder) + flapping * np.sin(np.arange(15 * seconds) / 2)
        joints = clip.joints[frames.round().astype(int)]
        return joints + np.random.default_rng(person).normal(0, 0.005, joints.shape)

    model = train({"T": [Clip(arms_out(it, 20), "kinect20", 15, up="y") for it in range(4)]})
    joints = np.concatenate([arms_out(77, 3), arms_out(77, 5, flapping=2)])
    (segment,) = model.segment(Clip(joints, "kinect20", 15, up="y"))
    assert segment.start < 0.5 and segment.end == pytest.approx(3, abs=0.5)


def test_a_fall_at_one_frame_a_second_raises_one_alarm():
    model = train({"fall": [falling(person) for person in range(5)]})
    for person in range(100, 104):
        assert found(model, falling(person, rest=3)[person % 15 :: 15]) == ["fall"]


def test_a_fall_gives_one_alarm_in_time_and_lying_on_gives_no_more():
    model = train({"fall": [falling(person) for person in range(5)]})
    for person in range(100, 106):
        updates = play(model, falling(person, rest=6))
        (alarm,) = [it for update in updates for it in update.events if it.kind == "start"]
        assert 6 < alarm.time < 7.6
    assert found(model, mannequin.perform(list(mannequin.ACTIONS), 77, pause=1).clip()) == []


@pytest.mark.parametrize("times", [1, 5])
def test_going_part_of_the_way_down_and_back_raises_no_alarm(times):
    model = train({"fall": [falling(person) for person in range(5)]})
    for person in range(100, 106):
        fall = falling(person, rest=1)
        down = fall.between(0, 1.75).joints
        joints = np.concatenate([down, down[::-1]] * times)
        assert found(model, Clip(joints, fall.layout, 15, up="y")) == []


def test_pace_counts_where_the_labels_depend_on_it():
    seconds = {"fall": 0.8, "lie down": 3}
    model = train({name: [falling(it, s) for it in range(6)] for name, s in seconds.items()})
    for name, duration in seconds.items():
        for person in range(100, 104):
            assert found(model, falling(person, duration, rest=3)) == [name]
