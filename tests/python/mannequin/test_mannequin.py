import numpy as np
import pytest

from anyview import InputError, mannequin
from anyview.layouts import BODIES, Layout
from anyview.layouts.layout import TORSO


def joint(clip, name):
    return clip.joints[:, clip.layout.names.index(name)]


def rise(clip, name):
    return np.ptp(joint(clip, name)[:, 1])


@pytest.mark.parametrize("layout", BODIES)
def test_every_layout_stands_upright_with_its_left_at_plus_x(layout):
    clip = mannequin.perform("background").clip(layout)
    assert np.isfinite(clip.joints).all()
    assert (joint(clip, "left_hip")[:, 0] > joint(clip, "right_hip")[:, 0] + 0.1).all()
    assert (joint(clip, "left_shoulder")[:, 1] > joint(clip, "left_hip")[:, 1] + 0.3).all()


@pytest.mark.parametrize("action", mannequin.ACTIONS)
def test_bones_keep_their_length_and_feet_stay_above_the_floor(action):
    clip = mannequin.perform(action, seed=3).clip()
    for start, end in [("left_hip", "left_knee"), ("right_elbow", "right_wrist")]:
        assert np.ptp(np.linalg.norm(joint(clip, start) - joint(clip, end), axis=1)) < 1e-5
    assert joint(clip, "left_ankle")[:, 1].min() > 0.05
    assert np.ptp(clip.joints, axis=0).max() > 0.25


def test_a_seed_repeats_its_take_and_another_does_not():
    first, again, other = (mannequin.perform("kick", seed).clip(noise=0.01) for seed in (1, 1, 2))
    np.testing.assert_array_equal(first.joints, again.joints)
    assert np.abs(first.joints[10] - other.joints[10]).max() > 0.02


def test_a_person_keeps_their_build_between_takes():
    def shin(seed, person):
        clip = mannequin.perform("bow", seed, person=person).clip()
        return np.linalg.norm(joint(clip, "left_knee")[0] - joint(clip, "left_ankle")[0])

    assert shin(1, person=5) == pytest.approx(shin(2, person=5))
    assert shin(1, person=5) != pytest.approx(shin(1, person=6))


@pytest.mark.parametrize(("hand", "other"), [("left", "right"), ("right", "left")])
def test_the_chosen_hand_waves(hand, other):
    clip = mannequin.perform("wave", hand=hand).clip()
    assert rise(clip, f"{hand}_wrist") > 0.5
    assert rise(clip, f"{other}_wrist") < 0.1


def test_pace_shortens_the_action():
    usual, fast = (len(mannequin.perform("squat", pace=pace, fps=60).clip()) for pace in (1, 2))
    assert usual / fast == pytest.approx(2, rel=0.03)


def test_a_camera_at_heading_90_is_nearest_to_the_left_side():
    clip = mannequin.perform("background").clip(heading=90)
    assert (joint(clip, "left_hip")[:, 2] > joint(clip, "right_hip")[:, 2] + 0.1).all()


def test_ranges_mark_the_actions_of_a_recording():
    take = mannequin.perform(["squat", "background", "squat"], pause=1)
    clip = take.clip()
    low = joint(clip, "hip_centre")[:, 1] < joint(clip, "hip_centre")[0, 1] - 0.1
    inside = [(clip.times >= start) & (clip.times <= end) for start, end, _ in take.ranges]
    assert [label for _, _, label in take.ranges] == ["squat", "squat"]
    assert all(low[frames].any() for frames in inside)
    assert not low[~np.any(inside, axis=0)].any()
    assert np.abs(np.diff(clip.joints, axis=0)).max() < 0.2


def test_labelled_clips_has_each_action_equally_often():
    clips, labels = mannequin.labelled_clips(2, ["bow", "background"], layout="coco17")
    assert labels == ["bow", "bow", "background", "background"]
    assert [clip.layout for clip in clips] == ["coco17"] * 4


@pytest.mark.parametrize("elevation", [0, 45, 90])
def test_the_picture_shows_the_whole_mannequin(elevation):
    take = mannequin.perform("jumping_jack", fps=4)
    for image in take.frames(heading=30, elevation=elevation, size=(200, 160)):
        assert (image.shape, image.dtype) == ((160, 200, 3), np.uint8)
        figure = (image != image[:, :1]).any(axis=2)
        assert figure[1:-1, 1:-1].sum() == figure.sum() > 200


def test_what_it_cannot_do_is_named():
    with pytest.raises(InputError, match="moonwalk"):
        mannequin.perform("moonwalk")
    with pytest.raises(InputError, match="hand must be"):
        mannequin.perform("wave", hand="both")
    tailed = Layout("tailed", [*TORSO, "tail"], dict.fromkeys(TORSO, "hip_centre"))
    with pytest.raises(InputError, match="no joint named tail"):
        mannequin.perform("wave").clip(tailed)


def test_y_is_up_unless_the_camera_looks_down_steeply():
    take = mannequin.perform("wave")
    assert [take.clip(elevation=angle).up for angle in (0, 30, 60)] == ["y", "y", None]
