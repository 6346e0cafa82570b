"""Models meet skeletons of other layouts, and keypoints without depth."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import anyview
from anyview import Clip, InputError, Layout, Recognizer, mannequin
from anyview.layouts import BODIES
from anyview.layouts.layout import TORSO
from samples import ACTIONS, DESCRIPTORS, new_clip, trained, training_set, with_joints

RECORDING = mannequin.perform(ACTIONS[:2], 30, pause=1.5)


def in_pixels(clip):
    return with_joints(clip, clip.joints[..., :2] * (300, -300) + (640, 600))


def with_scores(clip):
    return np.insert(in_pixels(clip).joints, 2, 0.9, axis=2)


@cache
def flat_model(descriptor="relational"):
    clips, labels = training_set("coco17", heading=20)
    return Recognizer(descriptor).fit(map(in_pixels, clips), labels)


def streamed(stream, frames):
    updates = [stream.push(frame, k / 15) for k, frame in enumerate(frames)] + [stream.finish()]
    return [event.label for it in updates for event in it.events if event.kind == "end"]


@pytest.mark.parametrize("source", BODIES)
@pytest.mark.parametrize("target", ["kinect20", "blazepose33"])
def test_any_layout_meets_any_model(source, target):
    model, recording = trained("relational", target), RECORDING.clip(source, heading=30)
    assert model.recognize(new_clip(source)).label == ACTIONS[0]
    assert model.predict([new_clip(source, action) for action in ACTIONS]).tolist() == ACTIONS
    assert [found.label for found in model.segment(recording)] == ACTIONS[:2]
    assert streamed(model.stream(source), recording.joints) == ACTIONS[:2]


def test_a_stream_tells_the_layout_by_the_number_of_joints_if_it_can():
    model = trained("relational")
    assert streamed(model.stream(), RECORDING.clip("blazepose33").joints) == ACTIONS[:2]
    assert streamed(model.stream(), RECORDING.clip("kinect25").joints) == ACTIONS[:2]
    with pytest.raises(InputError, match=r"model.stream\(layout\)"):
        streamed(model.stream(), RECORDING.clip("h36m17").joints)


def test_a_model_of_kinect_skeletons_watches_video():
    stream = trained("relational").video_stream()
    actions = ["bow", "jumping_jack"]
    frames = enumerate(mannequin.perform(actions, 30, pause=1.5).frames(heading=20))
    updates = [it for k, image in frames for it in stream.push(image, k / 15)] + stream.finish()
    ended = [event.label for it in updates for event in it.update.events if event.kind == "end"]
    assert ended == actions


@pytest.mark.parametrize("layout", ["kinect20", "coco17"])
def test_skeletons_centred_on_the_hips_stand_on_their_feet_for_a_model_of_a_room(layout):
    model = Recognizer().fit(*mannequin.labelled_clips(5, ["squat", "bow", "march"]))
    clip = mannequin.perform("squat", 30).clip(layout)
    hips = mannequin.perform("squat", 30).clip("kinect20").joints[:, :1]
    centred = with_joints(clip, clip.joints - hips, up="y")
    assert model.recognize(centred).score == pytest.approx(model.recognize(clip).score, abs=0.05)


def test_training_takes_mixed_layouts_and_keeps_the_one_that_lacks_least():
    clips, labels = training_set("blazepose33")
    others, more = training_set("kinect20", per_action=2, seed=10)
    model = Recognizer().fit(clips + others, labels + more)
    assert model.layout_ == "kinect20"
    assert model.score(*training_set("coco17", seed=20, heading=50)) == 1


def test_a_joint_that_is_never_seen_is_not_built_on():
    joints = new_clip("coco17").joints.copy()
    joints[:, 3] = np.nan  # An ear, so the nose must stand for the head.
    converted = with_joints(new_clip("coco17"), joints).to_layout("kinect20")
    assert_allclose(converted.joints[:, 3], joints[:, 0])


def test_a_layout_with_no_known_limb_is_refused():
    own = Layout("own", [*TORSO, "paw"], dict.fromkeys([*TORSO, "paw"], "hip_centre"))
    with pytest.raises(InputError, match="own has no limb in common with kinect20"):
        trained("relational").recognize(Clip(new_clip().joints[:, :5], own, fps=15))


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_a_model_learns_from_keypoints_and_remembers_it(descriptor, tmp_path):
    flat_model(descriptor).save(tmp_path / "flat.anyview")
    model = anyview.load(tmp_path / "flat.anyview")
    assert (model.dimensions_, trained(descriptor).dimensions_) == (2, 3)
    clips, labels = training_set("blazepose33", seed=20, heading=30)
    assert model.score(map(in_pixels, clips), labels) >= 0.9


def test_a_2d_model_refuses_what_it_was_not_trained_on():
    others = [new_clip("coco17", action) for action in mannequin.ACTIONS if action not in ACTIONS]
    assert [flat_model().recognize(in_pixels(clip)).label for clip in others].count(None) >= 3


@pytest.mark.parametrize("up", [None, "y", "z"])
@pytest.mark.parametrize("vertical", [1, 2])
def test_a_2d_model_sees_3d_skeletons_as_a_camera_would(up, vertical):
    clip = new_clip("coco17")
    joints = clip.joints if vertical == 1 else clip.joints[..., [0, 2, 1]] * (1, -1, 1)
    solid = with_joints(clip, joints, up=up and "xyz"[vertical])
    assert_allclose(*flat_model().decision_function([solid, in_pixels(clip)]), atol=2e-3)


def test_keypoints_in_streams_and_recordings():
    model, clip = flat_model(), RECORDING.clip("coco17", heading=20)
    assert [found.label for found in model.segment(in_pixels(clip))] == ACTIONS[:2]
    other = RECORDING.clip("blazepose33", heading=20)
    for frames in (in_pixels(clip).joints, with_scores(clip), clip.joints, with_scores(other)):
        assert streamed(model.stream(), frames) == ACTIONS[:2]


def test_a_3d_model_says_that_keypoints_have_no_depth():
    model, clip = trained("relational", "coco17"), new_clip("coco17")
    for use in (
        lambda: model.recognize(in_pixels(clip)),
        lambda: model.predict([clip, in_pixels(clip)]),
        lambda: model.segment(in_pixels(clip)),
        lambda: model.stream().push(in_pixels(clip).joints[0], 0),
        lambda: model.stream().push(with_scores(clip)[0], 0),
        lambda: trained("relational").stream().push(with_scores(clip)[0], 0),
    ):
        with pytest.raises(InputError, match=r"no depth.*trained in 3D"):
            use()


def test_training_does_not_mix_2d_and_3d():
    clips, labels = training_set()
    with pytest.raises(InputError, match="clip 0 has no depth"):
        Recognizer().fit([in_pixels(clips[0]), *clips[1:]], labels)
