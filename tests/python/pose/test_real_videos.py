from itertools import combinations, islice

import numpy as np
import pytest
from PIL import Image, ImageOps
from scipy.spatial.transform import Rotation

from anyview.pose import LiveTracker, estimate_pose, track_people
from anyview.video import read_frames
from pose.puppets import LIMBS


@pytest.fixture
def videos(data_dir):
    return data_dir / "videos"


def test_cameras_agree_despite_flips(videos):
    names = ("balance_cam1", "balance_cam2", "balance_cam3", "phone_rotated")
    clips = [estimate_pose(videos / f"{name}.mp4") for name in names]
    centred = (it.joints - it.joints[:, [23, 24]].mean(axis=1, keepdims=True) for it in clips)
    points = [joints[:, LIMBS].reshape(-1, 3) for joints in centred]
    for a, b in combinations(points, 2):
        assert np.linalg.norm(a - Rotation.align_vectors(a, b)[0].apply(b), axis=1).mean() < 0.16
    assert np.linalg.norm(points[0] - points[3], axis=1).mean() < 0.03


def test_two_people_keep_their_identities(videos):
    man, woman = track_people(videos / "two_people_cam1.mp4")
    assert (man.pixels[:, 23, 1] < 1000).all() and (woman.pixels[:, 23, 1] > 1100).all()
    main = estimate_pose(videos / "two_people_cam1.mp4")
    assert np.linalg.norm(main.joints - man.clip.joints, axis=2).mean() < 0.02


@pytest.mark.parametrize(
    "name", ["fall_variable_rate.mp4", "indoor_variable_rate.mp4", "raw_grey.avi"]
)
def test_one_person_is_followed_throughout(videos, name):
    (person,) = track_people(videos / name)
    assert np.isfinite(person.clip.joints[:, 0, 0]).mean() > 0.95


@pytest.mark.parametrize("name", ["push_up_2", "push_up_3", "push_up_4"])
def test_a_man_who_is_misread_or_fades_in_is_one_person(data_dir, name):
    (person,) = track_people(data_dir / f"gym/{name}.mp4")
    assert np.isfinite(person.clip.joints[:, 0, 0]).mean() > 0.95


def test_the_jogger_who_returns_is_one_person(videos):
    (person,) = track_people(videos / "jogger_returns.mp4")
    seen = np.isfinite(person.clip.joints[:, 0, 0])
    assert (np.diff(seen.astype(int)) == 1).sum() == 4


@pytest.mark.parametrize("name", ["subject4_fall_03", "subject3_fall_19", "subject1_fall_13"])
def test_somebody_who_has_fallen_is_followed_live(data_dir, name):
    tracker = LiveTracker()
    frames = [tracker.push(frame) for frame in read_frames(data_dir / f"falls/{name}.mp4", 15)]
    assert {person.identity for people in frames for person in people} == {0}
    assert np.mean([len(people) for people in frames[35:]]) > 0.85


def test_a_man_seen_from_behind_in_a_hand_held_picture_is_not_stretched_past_its_top(data_dir):
    frames = islice(read_frames(data_dir / "gym/squat_2.mp4", 15), 30)
    wide = [np.asarray(ImageOps.pad(Image.fromarray(it.rgb()), (1280, 720))) for it in frames]

    def is_found(shift):
        tracker = LiveTracker()
        return any(tracker.push(np.roll(it, shift, 1), k / 15) for k, it in enumerate(wide))

    # His bones are borderline, so a few shifts take longer.
    assert sum(map(is_found, (0, 1, -2, 5, -9, 14, 40, -100))) >= 5


def test_a_man_who_comes_in_too_near_for_his_head_is_followed_before_he_falls(data_dir):
    frames = islice(read_frames(data_dir / "falls/subject4_fall_03.mp4"), 70)
    images = [(frame.rgb(), frame.seconds) for frame in frames]
    for top, left, first in np.random.default_rng(0).integers(12, size=(8, 3)):
        tracker = LiveTracker()
        seen = {at: tracker.push(image[top:, left:], at) for image, at in images[first:]}
        assert np.mean([len(people) == 1 for at, people in seen.items() if at > 1.8]) > 0.8
