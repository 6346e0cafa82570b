import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

import anyview
from anyview import Clip, InputError, NoPersonError, mannequin
from anyview.recognition.answers import Segment
from samples import ACTIONS, DESCRIPTORS, new_clip, trained, training_set

ORDER = [ACTIONS[i] for i in (2, 0, 3, 1, 0)]


@pytest.fixture
def model():
    return trained("relational")


@cache
def take(fps=15):
    return mannequin.perform(ORDER, seed=77, pause=2, fps=fps)


def recording(fps=15):
    return take(fps).clip(heading=50, noise=0.003)


def play(stream, clip):
    updates = [stream.push(*frame) for frame in zip(clip.joints, clip.times, strict=True)]
    return [*updates, stream.finish()]


def events(updates):
    return [event for update in updates for event in update.events]


def assert_found(segments, ranges):
    assert [segment.label for segment in segments] == [label for _, _, label in ranges]
    for segment, (start, end, _) in zip(segments, ranges, strict=True):
        shared = min(segment.end, end) - max(segment.start, start)
        assert shared / (max(segment.end, end) - min(segment.start, start)) > 0.5


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_segments_are_the_actions_performed(descriptor):
    assert_found(trained(descriptor).segment(recording()), take().ranges)


def test_background_is_trained_but_never_reported():
    clips, labels = training_set()
    idle, names = mannequin.labelled_clips(6, ["background", "march"])
    model = anyview.Recognizer().fit([*clips, *idle], [*labels, *["background"] * len(names)])
    mixed = mannequin.perform([ACTIONS[0], "march", "background", ACTIONS[1]], seed=77, pause=2)
    assert_found(model.segment(mixed.clip()), mixed.ranges[::2])


def test_one_action_against_background():
    model = anyview.Recognizer().fit(*mannequin.labelled_clips(6, [ACTIONS[0], "background"]))
    assert_found(model.segment(recording()), [r for r in take().ranges if r.label == ACTIONS[0]])


def test_idling_and_untrained_actions_give_nothing(model):
    assert model.segment(mannequin.perform(["squat", "march", "wave"], 77, pause=3).clip()) == []


def endless(action, seed, seconds):
    """The middle of an action, forward and backward without a break, from a random moment."""
    joints = mannequin.perform(action, seed).clip(noise=0.003).joints
    middle = joints[len(joints) * 3 // 10 : len(joints) * 7 // 10]
    frames = np.arange(int(15 * seconds)) + 7 * seed
    return Clip(np.concatenate([middle, middle[::-1]]).take(frames, 0, mode="wrap"), "kinect20", 15)


def test_an_action_that_goes_on_is_one_segment():
    cyclic = ["march", "clap", "wave"]
    clips = [endless(action, seed, 2 + seed / 8) for action in cyclic for seed in range(8)]
    model = anyview.Recognizer().fit(clips, np.repeat(cyclic, 8))
    for action in cyclic:
        assert_found(model.segment(endless(action, 77, 20)), [(0, 20, action)])


def test_live_and_offline_agree_and_the_label_does_not_flicker(model):
    updates = play(model.stream(up="y"), recording())
    ends = [
        Segment(e.start, e.end, e.label, e.score, 0) for e in events(updates) if e.kind == "end"
    ]
    assert ends == model.segment(recording())
    assert [(e.kind, e.label) for e in events(updates)] == [
        (kind, label) for label in ORDER for kind in ("start", "end")
    ]
    current = None
    for update in updates:
        for event in update.events:
            current = event.label if event.kind == "start" else None
        assert update.label == current and (update.status == "known") == (current is not None)


@pytest.mark.parametrize("fps", [8, 30, 240])
def test_any_frame_rate(model, fps):
    assert_found(model.segment(recording(fps)), take(fps).ranges)


def test_dropped_frames_uneven_rates_and_a_late_clock(model):
    clip, random = recording(30), np.random.default_rng(0)
    kept = random.random(len(clip)) < 0.6
    joints = np.where(random.random(len(clip))[:, None, None] < 0.1, np.nan, clip.joints)
    segments = model.segment(Clip(joints[kept], "kinect20", times=clip.times[kept] + 1.8e9))
    assert_found(segments, [(a + 1.8e9, b + 1.8e9, label) for a, b, label in take(30).ranges])


def test_a_repeated_time_is_ignored_and_an_earlier_one_changes_nothing(model):
    clip, stream, updates = recording(), model.stream(), []
    for joints, seconds in zip(clip.joints, clip.times, strict=True):
        updates.append(stream.push(joints, seconds))
        assert stream.push(-joints, seconds) == updates[-1]._replace(events=())
        with pytest.raises(InputError, match="time went back"):
            stream.push(joints, seconds - 0.01)
    assert [*updates, stream.finish()] == play(model.stream(), clip)


def test_an_event_has_the_time_of_its_push_or_of_the_last_one(model):
    clip = recording()
    *pushed, _ = play(model.stream(), clip)
    given = [
        (e, now) for update, now in zip(pushed, clip.times, strict=True) for e in update.events
    ]
    assert [event.time for event, _ in given] == [now for _, now in given]
    alarm = given[0][1]
    assert [e.time for e in play(model.stream(), clip.between(0, alarm))[-1].events] == [alarm]


def test_finish_lets_the_clock_restart(model):
    stream = model.stream()
    assert play(stream, recording()) == play(stream, recording())


def test_nobody_too_short_and_unknown_are_different_answers(model):
    stream, still = model.stream(), new_clip().joints[0]
    assert stream.push(None, 0).status == "nobody"
    statuses = [stream.push(still, 1 + k / 15).status for k in range(60)]
    assert (statuses[0], statuses[-1]) == ("too_short", "unknown")
    assert stream.push(np.zeros((20, 3)), 5.1).status == "nobody"
    assert stream.push(still, 5.2).status == "unknown"
    assert stream.push(still, 60).status == "too_short"


def test_an_action_ends_when_its_person_leaves(model):
    clip, stream = recording(), model.stream()
    now = next(
        t for joints, t in zip(clip.joints, clip.times, strict=True) if stream.push(joints, t).label
    )
    assert stream.push(None, now + 0.05).label == ORDER[0]
    update = stream.push(None, now + 5)
    assert (update.status, [event.kind for event in update.events]) == ("nobody", ["end"])
    assert update.events[0].end <= now


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.ones((3, 20)), 0), r"shape \(20, 3\)"),
        ((np.full((20, 3), np.inf), 0), "infinite"),
        ((np.ones((20, 3)), np.nan), "finite"),
        ((np.ones((20, 3)), 0, np.ones(3)), "confidence"),
    ],
)
def test_bad_pushes(model, arguments, message):
    with pytest.raises(InputError, match=message):
        model.stream().push(*arguments)


def test_a_recording_of_nobody(model):
    with pytest.raises(NoPersonError):
        model.segment(Clip(np.zeros((50, 20, 3)), "kinect20", 15))


def test_streams_on_many_threads_share_a_model_and_outlive_it():
    model = anyview.Recognizer().fit(*training_set())
    expected, streams = play(model.stream(), recording()), [model.stream() for _ in range(4)]
    del model
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, streams, [recording()] * 4)) == [expected] * 4


def test_pushes_leave_no_python_objects_behind():
    clip, stream = recording(), trained("ksc").stream()
    tracemalloc.start()
    for k in range(20_000):
        stream.push(clip.joints[k % len(clip)], k / 15)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 20_000
