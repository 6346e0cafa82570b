"""Counting with no model."""

import numpy as np
import pytest

import anyview
from anyview import Clip, Counter, InputError, Layout, Scene, VideoCounter, mannequin
from anyview.datasets import Excerpt


def counts(recording):
    return [len(found.repetitions) for found in anyview.count(recording)]


def again(clip, joints, **changes):
    return Clip(joints, clip.layout, **{"fps": 15, "up": clip.up} | changes)


def shaken(joints, metres=0.01):
    return joints + np.random.default_rng(0).normal(0, metres, joints.shape)


@pytest.fixture(scope="module")
def squats():
    return mannequin.perform(["squat"] * 6, pause=0.5).clip(heading=30, noise=0.005)


@pytest.mark.parametrize("action", ["bow", "clap", "kick", "punch", "squat", "wave"])
@pytest.mark.parametrize(("heading", "pace", "fps"), [(0, 1, 15), (90, 0.3, 60), (150, 1.5, 10)])
def test_any_movement_is_counted_where_it_happens(action, heading, pace, fps):
    take = mannequin.perform([action] * 5, 3, pause=0.7, pace=pace, fps=fps)
    (found,) = anyview.count(take.clip(heading=heading, noise=0.01))
    assert (found.start, found.end) == (found.repetitions[0].start, found.repetitions[-1].end)
    for (start, end, _), it in zip(take.ranges, found.repetitions, strict=True):
        assert start - 1 < it.start < it.turn < it.end < end + 1 and start < it.turn < end
        assert it.label is None and abs(it.extent - 1) < 0.3


def test_each_movement_is_a_set_of_its_own():
    actions = ["squat"] * 5 + ["bow"] * 4 + ["kick"] * 3 + ["wave"] * 2
    assert counts(mannequin.perform(actions, pause=0.7).clip(noise=0.005)) == [5, 4, 3, 2]


@pytest.mark.parametrize("noise", [0, 0.005, 0.02, 0.06])
def test_standing_and_jitter_give_nothing(noise):
    assert counts(mannequin.perform(["background"] * 60).clip(noise=noise)) == []


@pytest.mark.parametrize("seed", range(5))
def test_idling_around_one_action_gives_nothing(seed):
    assert counts(mannequin.perform("bow", seed, pause=60).clip(noise=0.003)) == []


def test_a_joint_that_flickers_between_two_places_gives_nothing(squats):
    joints = np.repeat(squats.joints[:1], 1800, axis=0)
    joints[np.cumsum(np.random.default_rng(0).random(1800) < 0.2) % 2 == 1, -1, 1] += 0.15
    assert counts(again(squats, joints)) == []


@pytest.mark.parametrize(("moment", "seconds"), [("end", 30), ("turn", 10)])
def test_rests_and_holds_do_no_harm(squats, moment, seconds):
    repeats = np.ones(len(squats), int)
    for it in anyview.count(squats)[0].repetitions:
        repeats[round(15 * getattr(it, moment))] = 15 * seconds
    assert counts(again(squats, shaken(np.repeat(squats.joints, repeats, axis=0)))) == [6]


def test_extent_is_how_far_it_went_and_under_half_is_no_repetition():
    one = mannequin.perform("squat").clip()
    shares = (1, 1, 0.7, 1, 0.33, 1, 1.3)
    joints = np.concatenate([one.joints[0] + it * (one.joints - one.joints[0]) for it in shares])
    (found,) = anyview.count(again(one, shaken(joints, 0.005)))
    assert [it.extent for it in found.repetitions] == pytest.approx(
        [1, 1, 0.7, 1, 1, 1.3], abs=0.06
    )


def test_2d_keypoints_of_an_upper_body_that_drifts_across_the_picture():
    clip = mannequin.perform(["wave"] * 4, pause=0.5).clip("coco17", noise=0.005)
    pixels = clip.joints[..., :2] * (300, -300) + (400, 600)
    pixels[40:, 11:] = np.nan
    pixels[..., 0] += 5 * np.arange(len(clip))[:, None]
    assert counts(again(clip, pixels, up=None)) == [4]
    pixels[:, 11:] = np.nan
    assert counts(again(clip, pixels, up=None)) == [4]


def test_guesses_at_hidden_legs_are_passed_over():
    clip = mannequin.perform(["wave"] * 4, pause=0.5).clip("blazepose33")
    joints, confidence = clip.joints.copy(), np.ones(clip.joints.shape[:2])
    joints[:, 25:, 0] += 0.5 * np.sin(5 * clip.times)[:, None]
    confidence[:, 25:] = 0.1
    assert counts(again(clip, joints, confidence=confidence)) == [4]


def test_lost_frames_and_joints_do_no_harm(squats):
    joints, rng = squats.joints.copy(), np.random.default_rng(0)
    joints[rng.random(joints.shape[:2]) < 0.1] = np.nan
    joints[rng.random(joints.shape[:2]) < 0.05] = 0
    joints[rng.random(len(joints)) < 0.1] = np.nan
    assert counts(again(squats, joints)) == [6]
    assert counts(again(squats, joints * np.nan)) == counts(squats[:1]) == []


def test_unit_axes_clock_and_layout_make_no_difference(squats):
    assert counts(again(squats, 1000 * squats.joints[..., [0, 2, 1]], up="z")) == [6]
    assert counts(again(squats, squats.joints - squats.joints[:, :1])) == [6]
    assert counts(again(squats, squats.joints, fps=None, times=squats.times + 1.8e9)) == [6]
    names = ["left_hip", "right_hip", "left_shoulder", "right_shoulder", "tail"]
    own = Layout("own", names, dict.fromkeys(names, "hip_centre"))
    assert counts(Clip(squats.joints[:, [12, 16, 4, 8, 14]], own, 15)) == [6]


def test_files_excerpts_and_scenes(squats, tmp_path):
    anyview.write_clip(squats, tmp_path / "squats.npz")
    (found,) = anyview.count(tmp_path / "squats.npz")
    assert found == anyview.count(squats)[0]
    assert counts(Excerpt(tmp_path / "squats.npz", 0, found.repetitions[2].end + 0.3)) == [3]
    other = mannequin.perform(["kick"] * 12, 1).clip()[: len(squats)]
    scene = Scene([squats, again(other, other.joints + np.array([2, 0, 0]))])
    assert sorted(it.person for it in anyview.count(scene)) == [0, 1]
    with pytest.raises(InputError, match="expected a Clip or a path"):
        anyview.count(squats.joints)


def test_a_counter_gives_what_the_whole_recording_does(squats):
    counter = Counter(squats.layout, up="y")
    tallies = [counter.push(*frame) for frame in zip(squats.joints, squats.times, strict=True)]
    with pytest.raises(InputError, match="time went back"):
        counter.push(squats.joints[0], 0)
    tallies.append(counter.push(None, squats.duration + 3))
    assert [number for it in tallies for number in it.numbers] == [1, 2, 3, 4, 5, 6]
    assert tallies[-1].so_far == 6 and counter.push(None, 1000).so_far == 0
    live = [(it.start, it.turn, it.end) for tally in tallies for it in tally.repetitions]
    assert live == [(it.start, it.turn, it.end) for it in anyview.count(squats)[0].repetitions]


def test_frames_are_counted_as_they_arrive():
    counter, updates = VideoCounter(), []
    for k, image in enumerate(
        mannequin.perform(["squat"] * 4, pause=0.7, fps=20).frames(heading=40)
    ):
        for _ in range(2):
            updates += counter.push(image, k / 20)
    assert updates[-1].tally.so_far == 4 and updates[-1].pose is not None
    updates += counter.finish()
    assert [number for it in updates for number in it.tally.numbers] == [1, 2, 3, 4]
