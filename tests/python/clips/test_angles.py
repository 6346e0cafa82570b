import numpy as np
import pytest

from anyview import Clip, mannequin
from anyview.layouts import BODIES, get_layout

# Arms: the left is out to the side with its forearm up. Legs: the right is raised as on a stair.
POSE = {
    **{"left_hip": (0.1, 1, 0), "left_knee": (0.1, 0.5, 0), "left_ankle": (0.1, 0, 0)},
    **{"right_hip": (-0.1, 1, 0), "right_knee": (-0.1, 1, 0.5), "right_ankle": (-0.1, 0.6, 0.1)},
    **{"left_shoulder": (0.2, 1.5, 0), "left_elbow": (0.5, 1.5, 0), "left_wrist": (0.5, 1.8, 0)},
    **{
        "right_shoulder": (-0.2, 1.5, 0),
        "right_elbow": (-0.2, 1.2, 0),
        "right_wrist": (-0.2, 0.9, 0),
    },
}
LEFT = {"left_hip": 180, "left_knee": 180, "left_shoulder": 90, "left_elbow": 90}
RIGHT = {"right_hip": 90, "right_knee": 45, "right_shoulder": 0, "right_elbow": 180}


def posed(frames=1):
    return np.array([[POSE.get(it, (0, 1.7, 0.1)) for it in get_layout("coco17").names]] * frames)


def test_the_angles_of_a_known_pose():
    angles = Clip(posed(), "coco17", 15).angles()
    assert {name: it[0] for name, it in angles.items()} == pytest.approx(LEFT | RIGHT, abs=0.01)
    flat = Clip(posed()[..., :2] * (100, -100) + 300, "coco17", 15).angles()
    assert {name: flat[name][0] for name in LEFT} == pytest.approx(LEFT, abs=0.01)


def test_what_is_missing_has_no_angle():
    joints = posed(4) + np.array([0, 0, 3])
    joints[0], joints[1, 15], joints[2, 15] = np.nan, np.nan, 0
    angles = Clip(joints, "coco17", 15).angles()
    np.testing.assert_allclose(angles["left_knee"], [np.nan, np.nan, np.nan, 180], atol=0.01)
    np.testing.assert_allclose(angles["left_hip"], [np.nan, 180, 180, 180], atol=0.01)
    assert np.isnan(Clip(joints * np.nan, "coco17", 15).angles()["left_knee"]).all()


@pytest.mark.parametrize("layout", BODIES)
def test_angles_depend_on_neither_layout_nor_camera(layout):
    take = mannequin.perform("squat")
    expected, found = take.clip().angles(), take.clip(layout, heading=70, elevation=20).angles()
    assert found.keys() == expected.keys() and np.ptp(expected["left_knee"]) > 60
    # For its feet, openni15 gets the mannequin's toes.
    for name in ("right_hip", "left_shoulder", *["left_knee"] * (layout != "openni15")):
        np.testing.assert_allclose(found[name], expected[name], atol=0.1)
