"""The hips of a video's skeletons rise and fall as they do in the picture."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import anyview
from anyview import Clip, mannequin
from anyview.layouts import get_layout
from anyview.pose import Detection, Estimator, LiveTracker, Pose, Region
from anyview.video import read_frames

LAYOUT = get_layout("blazepose33")
MODELS = Path(__file__).parents[2] / "models"
SQUAT = mannequin.perform("squat", seed=1, pause=0.5)
TRUTH = SQUAT.clip(LAYOUT, heading=30)


def middle(joints, part):
    pair = [LAYOUT.names.index(f"{side}_{part}") for side in ("left", "right")]
    return joints[:, pair].mean(axis=1)


def centred(joints):
    return joints - middle(joints, "hip")[:, None]


def pixels_of(joints):
    return joints[..., :2] * np.float32([150, -150]) + np.float32([160, 300])


@dataclass
class Replay(Estimator):
    joints: np.ndarray
    pixels: np.ndarray

    layout, smooth, region = LAYOUT, False, Region(160, 160, 300)

    def detect(self, frame, view, runtime):
        return [Detection(self.region, 1)]

    def estimate(self, frame, regions, runtime):
        at = TRUTH.times.tolist().index(frame.seconds)
        return [Pose(self.joints[at], np.ones(33), self.pixels[at], self.region)] * len(regions)


def lift(joints, pixels):
    tracker = LiveTracker("cpu", Replay(joints, pixels), max_fps=None)
    picture = np.zeros((320, 320, 3), np.uint8)
    return np.array([tracker.push(picture, seconds)[0].joints for seconds in TRUTH.times])


def true_heights():
    return middle(TRUTH.joints, "hip")[:, 1] - TRUTH.joints[0, :, 1].min()


def test_hips_get_their_height_right_above_the_origin():
    joints = centred(TRUTH.joints)
    lifted = lift(joints, pixels_of(TRUTH.joints))
    assert np.ptp(true_heights()) > 0.2
    assert_allclose(middle(lifted, "hip")[:, 1], true_heights(), atol=1e-3)
    assert_allclose(middle(lifted, "hip")[:, ::2], 0, atol=1e-6)
    assert_allclose(centred(lifted), joints, atol=1e-6)


def test_gaps_stay_empty_and_the_height_is_right_after_them():
    joints, pixels = centred(TRUTH.joints), pixels_of(TRUTH.joints)
    lowest = true_heights().argmin()
    gaps = np.isin(range(len(joints)), [0, 1, *range(lowest - 8, lowest)])
    joints[gaps] = np.nan
    lifted = lift(joints, pixels)
    assert np.isnan(lifted[gaps]).all()
    assert_allclose(middle(lifted, "hip")[~gaps, 1], true_heights()[~gaps], atol=0.01)


def test_skeletons_that_have_their_place_are_left_alone():
    joints = TRUTH.joints + np.float32([0.5, 0, -3])
    assert_array_equal(lift(joints, pixels_of(TRUTH.joints)), joints)


def test_an_estimator_needs_a_torso():
    class Handy(Replay):
        layout = "hand21"

    with pytest.raises(anyview.InputError, match="hips and shoulders"):
        LiveTracker("cpu", Handy(None, None))


@pytest.fixture(scope="module")
def squat(tmp_path_factory):
    path = tmp_path_factory.mktemp("rise") / "squat.mp4"
    SQUAT.write_video(path, heading=30)
    return path


def from_file(path):
    return anyview.estimate_pose(path).joints


def live(path):
    tracker = LiveTracker()
    return np.array([it.joints for frame in read_frames(path) for it in tracker.push(frame)])


@pytest.mark.parametrize("skeletons", [from_file, live])
def test_in_a_video_of_a_squat_the_hips_sink_and_the_feet_stay(squat, skeletons):
    joints = skeletons(squat)
    hips, feet = (middle(joints, part)[:, 1] for part in ("hip", "ankle"))
    assert hips[0] - hips.min() == pytest.approx(np.ptp(true_heights()), rel=0.3)
    assert np.ptp(feet) < 0.4 * np.ptp(middle(centred(joints), "ankle")[:, 1])


@pytest.mark.parametrize("descriptor", ["relational", "ksc", "larp"])
@pytest.mark.parametrize("version", [1, 2])
def test_earlier_models_answer_as_they_did_without_the_rise(squat, version, descriptor):
    model = anyview.load(MODELS / f"version{version}" / f"{descriptor}.anyview")
    clip = anyview.estimate_pose(squat)
    before = Clip(
        centred(clip.joints), LAYOUT, times=clip.times, confidence=clip.confidence, up="y"
    )
    assert model.recognize(clip).score == pytest.approx(model.recognize(before).score, abs=0.02)
    # A score near zero would hide a difference.
    assert_allclose(*model.decision_function([clip, before]), atol=0.02)


def test_a_model_of_frontal_videos_knows_jumping_jacks_from_the_side(tmp_path):
    def film(action, person, heading):
        path = tmp_path / f"{action}{person}.mp4"
        mannequin.perform(action, person).write_video(path, heading=heading)
        return path

    takes = [(action, k) for action in ("jumping_jack", "squat", "wave") for k in range(3)]
    model = anyview.Recognizer().fit([film(*it, 0) for it in takes], [it[0] for it in takes])
    labels = [model.recognize(film("jumping_jack", person, 90)).label for person in (7, 8, 9)]
    assert labels == ["jumping_jack"] * 3
