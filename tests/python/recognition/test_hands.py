"""Hands, alone and on a body: they train, stream, count and hold poses as bodies do."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import anyview
from anyview import Clip, InputError, mannequin
from anyview.clips.scene import Scene
from samples import DESCRIPTORS, train, turned

GESTURES = ("fist", "open_hand", "point", "swipe")
TRAINED, STRANGERS = range(4), range(100, 104)
BODY, LEGS, LEFT, RIGHT = slice(33), slice(25, 33), slice(33, 54), slice(54, 75)
both_layouts = pytest.mark.parametrize("layout", ["hand21", "blazepose75"])


def takes(action, people, layout, **manner):
    return [
        mannequin.perform(action, it, **manner).clip(layout, heading=47 * it, noise=0.002)
        for it in people
    ]


def without(clip, *parts, frames=slice(None)):
    joints, confidence = clip.joints.copy(), np.ones(clip.joints.shape[:2])
    for part in parts:
        joints[frames, part], confidence[frames, part] = np.nan, 0
    return Clip(joints, clip.layout, times=clip.times, confidence=confidence, up="y")


def photo(clip):
    return clip[len(clip) // 2 :][:1]


def repeated(clip, frames, times):
    """Some frames again and again, with fresh jitter."""
    joints = np.tile(clip.joints[frames], (times, 1, 1))
    jitter = np.random.default_rng(0).normal(0, 0.001, joints.shape)
    return Clip(joints + jitter, clip.layout, 15, up="y")


def pinching(person, layout, times):
    """The hand stays up, and only two fingers move."""
    clip = mannequin.perform("pinch", person, pace=0.6).clip(layout)
    there = np.arange(len(clip) // 4 + 2, len(clip) // 2)
    return repeated(clip, np.r_[there, there[::-1]], times)


@cache
def model_of(layout, gestures=GESTURES):
    return train({it: takes(it, TRAINED, layout) for it in gestures})


def labels(model, clips):
    return {model.recognize(it).label for it in clips}


def events(model, recording):
    stream = model.stream(up="y")
    updates = [stream.push(*it) for it in zip(recording.joints, recording.times, strict=True)]
    return [e.label for it in (*updates, stream.finish()) for e in it.events if e.kind == "end"]


@both_layouts
@pytest.mark.parametrize("hand", ["left", "right"])
def test_a_saved_model_takes_either_hand_and_refuses_other_fingers(layout, hand, tmp_path):
    model_of(layout).save(tmp_path / "m")
    model = anyview.load(tmp_path / "m")
    for gesture in GESTURES:
        assert labels(model, takes(gesture, STRANGERS, layout, hand=hand)) == {gesture}
    for other in ("victory", "thumbs_up", "background", "squat"):
        assert labels(model, takes(other, STRANGERS, layout, hand=hand)) == {None}


@both_layouts
def test_one_model_tells_sides_apart_only_where_its_clips_do(layout):
    classes = {it: takes("point", TRAINED, layout, hand=it) for it in ("left", "right")}
    model = train(classes | {"fist": takes("fist", TRAINED, layout)})
    for hand in classes:
        assert labels(model, takes("point", STRANGERS, layout, hand=hand)) == {hand}
        assert labels(model, takes("fist", STRANGERS, layout, hand=hand)) == {"fist"}


@both_layouts
def test_the_camera_and_the_unit_do_not_matter(layout):
    (clip,) = takes("swipe", [100], layout)
    moved = turned(clip, Rotation.from_euler("y", 2))
    moved = Clip(1000 * moved.joints + 300, layout, times=clip.times, up="y")
    np.testing.assert_allclose(*model_of(layout).decision_function([clip, moved]), atol=5e-3)


@pytest.mark.parametrize("absent", [(LEFT,), (LEGS, LEFT), (BODY,), (BODY, LEFT)])
def test_gestures_need_only_the_hand_that_makes_them(absent):
    for gesture in GESTURES[:3]:
        clips = [without(it, *absent) for it in takes(gesture, STRANGERS, "blazepose75")]
        if absent == (BODY,):  # Without arms, nothing says that the other hand rests.
            assert set(model_of("blazepose75").predict(clips)) == {gesture}
        else:
            assert labels(model_of("blazepose75"), clips) == {gesture}


def test_a_resting_hand_is_as_absent_as_an_unseen_one():
    (clip,) = takes("point", [100], "blazepose75")
    margins = model_of("blazepose75").decision_function([clip, without(clip, LEFT)])
    np.testing.assert_allclose(*margins, atol=0.02)


def test_a_hand_may_come_late_and_be_lost_for_moments():
    for gesture in GESTURES:
        (clip,) = takes(gesture, [100], "blazepose75")
        lost = np.r_[:4, 10, 11, 17, len(clip) - 4 : len(clip)]
        assert labels(model_of("blazepose75"), [without(clip, RIGHT, frames=lost)]) == {gesture}


@pytest.mark.parametrize("absent", [(LEFT, RIGHT), (LEGS, LEFT, RIGHT)])
def test_without_hands_only_the_actions_of_the_body_are_named(absent):
    model = model_of("blazepose75", ("fist", "open_hand", "bow", "wave"))
    for action, label in {"bow": "bow", "wave": "wave", "fist": None}.items():
        clips = takes(action, STRANGERS, "blazepose75")
        assert labels(model, [without(it, *absent) for it in clips]) == {label}
    assert labels(model, takes("bow", STRANGERS, "kinect20")) == {"bow"}


@pytest.mark.parametrize("absent", [(BODY, LEFT), (LEGS, LEFT)])
def test_a_model_of_less_takes_whole_people(absent):
    model = train(
        {g: [without(it, *absent) for it in takes(g, TRAINED, "blazepose75")] for g in GESTURES[:3]}
    )
    recording = mannequin.perform(GESTURES[:3], 100, pause=1.5, hand="left").clip("blazepose75")
    assert [it.label for it in model.segment(recording)] == list(GESTURES[:3])
    assert labels(model, [without(recording, LEFT, RIGHT)]) == {None}


def test_training_clips_may_lack_different_parts():
    lacks = [(), (BODY, LEFT), (LEGS,), (LEFT,)]
    classes = {
        g: [
            without(it, *at) for it, at in zip(takes(g, TRAINED, "blazepose75"), lacks, strict=True)
        ]
        for g in GESTURES[:2]
    }
    model = train(classes | {"bow": takes("bow", range(3), "blazepose33")})
    assert model.layout_ == "blazepose75"
    for action in (*classes, "bow"):
        assert labels(model, takes(action, STRANGERS, "blazepose75")) == {action}


@pytest.mark.parametrize("layout", ["hand21", "blazepose75"])
@pytest.mark.parametrize("source", ["hand21", "blazepose75"])
@pytest.mark.parametrize("hand", ["left", "right"])
def test_streams_of_either_layout_give_each_gesture_once(layout, source, hand):
    take = mannequin.perform([*GESTURES, "victory", "background"], 100, pause=1.5, hand=hand)
    recording = take.clip(source, heading=30, noise=0.002)
    assert events(model_of(layout), recording) == list(GESTURES)
    assert [it.label for it in model_of(layout).segment(recording)] == list(GESTURES)


def test_a_model_of_one_hand_follows_whichever_gestures():
    turns = zip(GESTURES, ("left", "right", "left", "right"), strict=True)
    joints = [
        mannequin.perform(g, 100, pause=1, hand=it).clip("blazepose75").joints for g, it in turns
    ]
    assert events(model_of("hand21"), Clip(np.vstack(joints), "blazepose75", 15)) == list(GESTURES)


def test_of_two_lifted_hands_the_busy_one_leads():
    joints = pinching(100, "blazepose75", 4).joints.copy()[:, np.r_[:33, 54:75, 54:75]]
    joints[:, BODY], joints[:, RIGHT] = np.nan, joints[0, RIGHT] + 0.3
    hand = Clip(joints, "blazepose75", 15).to_layout("hand21").joints[15:]
    np.testing.assert_allclose(
        hand - hand[:, :1], joints[15:, LEFT] - joints[15:, 33:34], atol=1e-5
    )


def test_a_model_of_a_hand_says_that_a_body_has_no_fingers():
    with pytest.raises(InputError, match="kinect20 has no fingers"):
        model_of("hand21").recognize(*takes("fist", [100], "kinect20"))


def test_21_joints_stay_a_body_for_a_model_of_bodies():
    model = train({it: takes(it, TRAINED, "kinect20") for it in ("bow", "wave")})
    assert events(model, mannequin.perform("bow", 100, pause=1).clip("vnect21")) == ["bow"]


@both_layouts
def test_idle_hands_raise_no_events(layout):
    idle = mannequin.perform(
        ["background", *mannequin.ACTIONS[:1], "squat", "march"] * 3, 100, pause=2
    )
    assert model_of(layout).segment(idle.clip(layout, noise=0.003)) == []


@both_layouts
def test_poses_are_learned_from_photos_and_held_in_streams(layout):
    poses = ("fist", "open_hand")
    model = train({it: list(map(photo, takes(it, TRAINED, layout))) for it in poses})
    for pose, label in {**dict(zip(poses, poses, strict=True)), "victory": None}.items():
        assert labels(model, map(photo, takes(pose, STRANGERS, layout, hand="left"))) == {label}
    held = [repeated(photo(*takes(it, [100], layout)), [0], 60).joints for it in poses]
    found = model.segment(Clip(np.vstack(held), layout, 15, up="y"))
    assert [it.label for it in found] == list(poses)
    assert min(it.end - it.start for it in found) > 2.5


@both_layouts
def test_poses_are_learned_from_long_jittery_holds(layout):
    def hold(pose, person):
        clip = repeated(photo(mannequin.perform(pose, person).clip(layout)), [0], 150)
        jitter = np.random.default_rng(person).normal(0, 0.004, clip.joints.shape)
        return Clip(clip.joints + jitter, layout, 15, up="y")

    model = train({it: [hold(it, person) for person in range(3)] for it in ("fist", "open_hand")})
    assert set(model.kinds_.values()) == {"held"}
    for pose in model.classes_:
        assert [it.label for it in model.segment(hold(pose, 100))] == [pose]
        assert model.recognize(photo(hold(pose, 101))).score > 0.7


@both_layouts
def test_fingers_are_counted_without_a_model_and_with_one(layout):
    assert [len(it.repetitions) for it in anyview.count(pinching(100, layout, 6))] == [6]
    model = train({"pinch": [pinching(it, layout, 1) for it in TRAINED]})
    assert [it.label for it in model.segment(pinching(100, layout, 6))] == ["pinch"] * 6


@both_layouts
def test_a_swipe_counts_even_if_the_hand_keeps_its_pose(layout):
    def swipe(person, way):
        hand = repeated(photo(*takes("open_hand", [person], "blazepose75")), [0], 45).joints.copy()
        hand[:, RIGHT] += np.outer(np.clip(np.linspace(-1, 2, 45), 0, 1), way)[:, None]
        return without(Clip(hand, "blazepose75", 15), BODY, LEFT).to_layout(layout)

    ways = {"up": (0, 0.25, 0), "down": (0, -0.25, 0)}
    model = train({it: [swipe(person, way) for person in TRAINED] for it, way in ways.items()})
    for label, way in {**ways, None: (0, 0, 0)}.items():
        assert labels(model, [swipe(it, way) for it in STRANGERS]) == {label}
        assert [it.label for it in model.segment(swipe(100, way))] == [label] * bool(label)


@both_layouts
def test_keypoints_without_depth(layout):
    def flat(gesture, people):
        clips = (mannequin.perform(gesture, it).clip(layout, heading=it % 7 * 5) for it in people)
        return [
            Clip(500 + it.joints[..., :2] * (200, -200), layout, times=it.times) for it in clips
        ]

    model = train({it: flat(it, TRAINED) for it in GESTURES})
    for gesture in GESTURES:
        assert labels(model, flat(gesture, STRANGERS)) == {gesture}


def test_a_hand_that_is_centred_on_its_wrist_or_a_metre_away_keeps_its_joints():
    fist = photo(*takes("fist", [100], "hand21")).joints
    centred = Clip(fist - fist[:, :1], "hand21", 15, up="y")
    for clip in (centred, centred.to_layout("blazepose75").to_layout("hand21")):
        np.testing.assert_allclose(anyview.stages.clean(clip)[0][:, 1:], centred.joints, atol=1e-6)
    assert Clip(centred.joints * (1, -1, 1) + (0.3, 0.3, 1), "hand21", 15).joints.shape[2] == 3


@pytest.mark.parametrize("descriptor", [it for it in DESCRIPTORS if it != "relational"])
def test_the_other_descriptors_take_a_hand(descriptor):
    model = train({it: takes(it, TRAINED, "hand21") for it in GESTURES[:2]}, descriptor)
    for gesture in GESTURES[:2]:
        assert set(model.predict(takes(gesture, STRANGERS, "hand21"))) == {gesture}


def test_two_people_with_hands_interact():
    def scenes(action, seeds):
        return [
            Scene([p.clip("blazepose75") for p in mannequin.interact(action, it).people])
            for it in seeds
        ]

    model = train({it: scenes(it, TRAINED) for it in ("handshake", "push")})
    for action in model.classes_:
        assert labels(model, scenes(action, STRANGERS)) == {action}
