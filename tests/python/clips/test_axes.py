"""Coordinates that are left-handed, stretched, or not 3D at all."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from anyview import Clip, Recognizer, mannequin, stages
from samples import DESCRIPTORS, new_clip, trained, with_joints, without_up

BODY = new_clip("blazepose33")
PIXELS = BODY.joints[..., :2] * (300, -300) + (640, 600)
SCORES = np.random.default_rng(0).uniform(0.6, 1, PIXELS.shape[:2])


@cache
def sided_model(layout):
    takes = [(hand, person) for hand in ("left", "right") for person in range(5)]
    clips = [mannequin.perform("wave", it, hand=hand).clip(layout) for hand, it in takes]
    return Recognizer().fit(clips, [hand for hand, _ in takes])


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
@pytest.mark.parametrize("signs", [(-1, 1, 1), (1, -1, 1), (1, 1, -1), (-1, -1, -1)])
def test_left_handed_axes_change_no_score(descriptor, signs):
    clip = without_up(new_clip())
    scores = trained(descriptor).decision_function([clip, with_joints(clip, clip.joints * signs)])
    assert_allclose(*scores, atol=2e-3)


@pytest.mark.parametrize("layout", ["kinect20", "coco17", "blazepose33"])
@pytest.mark.parametrize("hand", ["left", "right"])
def test_sides_survive_left_handed_axes(layout, hand):
    take = mannequin.perform("wave", 20, hand=hand, pause=1.5)
    whole = take.clip(layout, heading=30)
    mirrored = with_joints(whole, whole.joints * (1, 1, -1))
    assert sided_model(layout).recognize(mirrored.between(*take.ranges[0][:2])).closest == hand
    assert {found.label for found in sided_model(layout).segment(mirrored)} == {hand}


@pytest.mark.parametrize("up", ["x", "y", "z"])
def test_mending_the_axes_keeps_up(up):
    axis = "xyz".index(up)
    joints = np.roll(BODY.joints * (1, 1, -1), axis - 1, axis=2)
    mended, _ = stages.clean(with_joints(BODY, joints, up=up))
    assert_allclose(mended[..., axis], stages.clean(BODY)[0][..., 1])


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920), (640, 480), (500, 500)])
@pytest.mark.parametrize("overstated", [1, 4])
@pytest.mark.parametrize("in_pixels", [False, True])
def test_mediapipes_picture_landmarks_lose_their_stretch(size, overstated, in_pixels):
    width, height = size
    centred = BODY.joints - BODY.joints[:, 23:25].mean(axis=1, keepdims=True)
    points = centred * (1, -1, -overstated) * 0.4 * height + (width / 2, height / 2, 0)
    points /= 1 if in_pixels else (width, height, width)
    model = trained("relational", "blazepose33")
    assert_allclose(
        *model.decision_function([with_joints(BODY, it) for it in (centred + 3, points)]), atol=2e-3
    )


@pytest.mark.parametrize("scale", [1, 1 / 1280], ids=["pixels", "shares"])
def test_a_third_column_of_confidence_is_no_depth(scale):
    clip = with_joints(BODY, np.dstack([PIXELS * scale, SCORES]))
    assert_allclose(clip.joints, PIXELS * scale, rtol=1e-6)
    assert_allclose(clip.confidence, SCORES, rtol=1e-6)
    assert clip.up == "-y"


def test_confidence_is_told_from_depth_in_an_upper_body_too():
    keypoints = np.dstack([PIXELS / 1280, SCORES])
    keypoints[:, 23:] = 0
    assert with_joints(BODY, keypoints).joints.shape[2] == 2


@pytest.mark.parametrize(
    "joints",
    [
        np.dstack([PIXELS, -BODY.joints[..., 2] / 4]),
        np.dstack([PIXELS, BODY.joints[..., 2] + 3]),
        np.dstack([PIXELS, 0 * SCORES]),
        np.dstack([PIXELS / 1280, 1000 * BODY.joints[..., 2]]),
    ],
    ids=["z in widths", "z in metres", "no z", "z in millimetres"],
)
def test_a_third_column_in_another_unit_is_dropped(joints):
    clip = with_joints(BODY, joints)
    assert clip.joints.shape == PIXELS.shape and clip.confidence is None


@pytest.mark.parametrize("action", mannequin.ACTIONS)
@pytest.mark.parametrize("unit", [0.5, 1, 15, 100, 1000])
def test_real_depth_is_kept(action, unit):
    joints = (mannequin.perform(action).clip("openni15").joints + np.array([0.5, 0, 0.8])) * unit
    assert Clip(joints, "openni15", fps=15).joints.shape[2] == 3
