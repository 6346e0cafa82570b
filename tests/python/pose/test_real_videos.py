from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from anyview.layouts import get_layout
from anyview.pose import estimate_pose, track_people
from anyview.pose.tracking.flips import limb_joints

LIMBS = limb_joints(get_layout("blazepose33"))


@pytest.fixture
def videos(data_dir):
    return data_dir / "videos"


def test_cameras_agree_despite_flips(videos):
    names = ("balance_cam1", "balance_cam2", "balance_cam3", "phone_rotated")
    clips = [estimate_pose(videos / f"{name}.mp4") for name in names]
    points = [clip.joints[:, LIMBS].reshape(-1, 3) for clip in clips]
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
