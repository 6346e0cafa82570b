import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from anyview import Clip, InputError, stages
from samples import new_clip

JOINTS = np.arange(4 * 20 * 3, dtype=np.float32).reshape(4, 20, 3)


@pytest.mark.parametrize(
    "given",
    [
        JOINTS.astype(np.float16),
        JOINTS.astype(np.longdouble),
        JOINTS.astype(">f8"),
        JOINTS.astype(">f4"),
        JOINTS.astype(np.int16),
        np.asfortranarray(JOINTS),
        JOINTS[::-1].copy()[::-1],
        np.repeat(JOINTS, 2, axis=1)[:, ::2],
        np.frombuffer(b"x" + JOINTS.tobytes(), np.float32, offset=1).reshape(JOINTS.shape),
        JOINTS.tolist(),
    ],
)
def test_any_array_of_numbers_gives_the_same_clip(given):
    clip = Clip(given, layout="kinect20", fps=2)
    assert clip.joints.dtype == np.float32
    assert_array_equal(stages.clean(clip)[0], JOINTS)
    assert clip.times.tolist() == [0, 0.5, 1, 1.5]


def test_none_and_masked_values_are_missing():
    listed = JOINTS.tolist()
    listed[1][2] = [None] * 3
    masked = np.ma.masked_array(JOINTS, np.isnan(np.array(listed, float)))
    for given in (listed, masked):
        assert np.argwhere(np.isnan(Clip(given, "kinect20", 1).joints[..., 0])).tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"joints": JOINTS[..., :2], "up": "z"}, "2D keypoints have no z"),
        ({"joints": JOINTS[0]}, r"shape \(frames, 20, 3\)"),
        ({"joints": JOINTS[:, :17]}, r"not \(4, 17, 3\)"),
        ({"joints": JOINTS[:0]}, "no frames"),
        ({"joints": [[1, 2], [3]]}, "regular array"),
        ({"joints": "take.csv"}, "real numbers"),
        ({"joints": JOINTS + 1j}, "real numbers"),
        ({"joints": None}, "shape"),
        ({"joints": np.where(JOINTS == 7, -np.inf, JOINTS)}, "infinite"),
        ({"joints": JOINTS.astype(float) * 1e300}, "infinite"),
        ({"joints": np.broadcast_to(JOINTS[0], (10**9, 20, 3))}, "at most 10,000,000 frames"),
        ({"layout": "kinect21"}, "unknown layout 'kinect21'.*kinect20"),
        ({"fps": None}, "either fps or times"),
        ({"times": [0, 1, 2, 3]}, "either fps or times"),
        ({"up": "down"}, "up must be one of"),
        ({"up": [0, 1, 0]}, "up must be one of"),
        ({"fps": 0}, "positive"),
        ({"fps": np.nan}, "positive"),
        ({"fps": "30"}, "real numbers"),
        ({"fps": None, "times": [0, 2, 1, 3]}, "out of order: frame 2"),
        ({"fps": None, "times": [0, 1, np.nan, 3]}, "finite"),
        ({"fps": None, "times": [0, 1]}, r"shape \(4,\)"),
        ({"fps": None, "times": [5, 5, 5, 5]}, "all the same"),
        ({"fps": None, "times": [0, 33, 67, 100]}, "milliseconds"),
        ({"fps": None, "times": [0, 1, 2, 3]}, "frame numbers"),
        ({"confidence": np.ones(4)}, r"shape \(4, 20\)"),
        ({"confidence": np.full((4, 20), 2)}, "from 0 to 1"),
    ],
)
def test_bad_input_names_the_clip_and_the_cause(changes, message):
    arguments = {"joints": JOINTS, "layout": "kinect20", "fps": 30, "name": "take 7"} | changes
    with pytest.raises(InputError, match=f"take 7: .*{message}"):
        Clip(**arguments)


def test_slices_and_pickles_keep_everything():
    clip = Clip(JOINTS, "kinect20", 2, confidence=np.full((4, 20), 0.5), pose_source={"a": 1})
    part = pickle.loads(pickle.dumps(clip[1:3]))
    assert_array_equal(part.joints, JOINTS[1:3])
    assert (part.times.tolist(), part.layout, part.pose_source) == ([0.5, 1], "kinect20", {"a": 1})
    assert part.confidence.shape == (2, 20)


@pytest.mark.parametrize("up", [None, "x", "y", "z", "-x", "-y", "-z"])
def test_up_is_kept(up):
    clip = Clip(JOINTS, "kinect20", 2, up=up)[1:].between(0, 1).to_layout("coco17")
    assert pickle.loads(pickle.dumps(clip)).up == up


def test_a_clip_keeps_the_values_it_was_given():
    given = JOINTS.copy(), np.arange(4) / 15, np.ones((4, 20), np.float32)
    source = {"max_fps": 15}
    clip = Clip(given[0], "kinect20", times=given[1], confidence=given[2], pose_source=source)
    for array in given:
        array[:] = 0
    source.clear()
    assert_array_equal(stages.clean(clip)[0], JOINTS)
    assert (clip.times[3], clip.confidence.min(), clip.pose_source) == (0.2, 1, {"max_fps": 15})
    assert np.shares_memory(clip[1:].joints, clip.joints)
    for made in (clip, clip[::2], clip.to_layout("coco17"), pickle.loads(pickle.dumps(clip))):
        assert not any(it.flags.writeable for it in (made.joints, made.times, made.confidence))


def test_pauses_and_frames_known_to_be_far_apart_are_accepted():
    assert Clip(JOINTS, "kinect20", times=[0, 0.1, 600, 600.1]).duration == 600.1
    for slow in (
        Clip(JOINTS, "kinect20", 0.5),
        Clip(JOINTS, "kinect20", times=[0, 2, 4, 6], sparse=True),
    ):
        assert stages.clean(pickle.loads(pickle.dumps(slow[:])))[1].tolist() == [0, 2, 4, 6]


def test_between_takes_seconds_and_includes_both_ends():
    clip = Clip(JOINTS, "kinect20", times=60 + np.cumsum([0.1] * 4))
    assert_array_equal(clip.between(60.2, 60.3).joints, JOINTS[1:3])
    assert len(clip.between(0, np.inf)) == 4
    for start, end in [(0, 1), (60.3, 60.2), (60.11, 60.12), (60, np.nan)]:
        with pytest.raises(InputError, match=r"no frame lies from .* run from 60\.1 to 60\.4 s"):
            clip.between(start, end)


def test_cleaning_drops_empty_frames_and_repeated_times():
    joints = np.concatenate([JOINTS, JOINTS + 1])
    joints[0], joints[2] = np.nan, 0
    body, times = stages.clean(
        Clip(joints, "kinect20", times=[0, 1, 2, 3, 3, 4, 5, 6], sparse=True)
    )
    assert times.tolist() == [1, 3, 4, 5, 6]
    assert_array_equal(body, joints[[1, 3, 5, 6, 7]])


def test_a_hidden_joint_travels_with_its_parent():
    walking = new_clip().joints[:1] + np.linspace(0, 5, 30, dtype=np.float32)[:, None, None] ** 2
    hidden = walking.copy()
    hidden[:5, 7] = hidden[10:25, 6:8] = np.nan
    assert_allclose(stages.clean(Clip(hidden, "kinect20", 15))[0], walking, atol=1e-4)
