"""Joints that a sensor lost, or misplaced for a frame."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from anyview import Clip, mannequin, stages
from anyview.layouts import BODIES
from samples import ACTIONS, DESCRIPTORS, new_clip, trained, with_joints

pytestmark = pytest.mark.usefixtures("isa")

FROM_SENSOR = np.float32([0.2, -1, 2.5])


def cleaned(clip, joints):
    return stages.clean(with_joints(clip, joints))[0]


def with_lost(joints, lost):
    """The same joints with the lost ones as zeros, and as NaN."""
    return [np.where(lost[..., None], mark, joints) for mark in (0, np.nan)]


def some(clip, share):
    return np.random.default_rng(0).random(clip.joints.shape[:2]) < share


@pytest.mark.parametrize("layout", BODIES)
def test_a_joint_at_the_origin_is_missing(layout):
    clip = new_clip(layout)
    zeros, nans = with_lost(clip.joints, some(clip, 0.1))
    assert_array_equal(cleaned(clip, zeros), cleaned(clip, nans))
    assert_array_equal(stages.body_joints(zeros, layout), stages.body_joints(nans, layout))
    assert_array_equal(*(stages.bridge_gaps(it, clip.times) for it in (zeros, nans)))
    other = "h36m17" if layout == "kinect25" else "kinect25"
    assert_array_equal(*(with_joints(clip, it).to_layout(other).joints for it in (zeros, nans)))


@pytest.mark.parametrize("root", ["hip_centre", "spine", "shoulder_centre", "left_hip"])
@pytest.mark.parametrize("frames", [1, 20])
def test_a_root_that_is_always_at_the_origin_is_kept(root, frames):
    clip = new_clip()[:frames]
    place = clip.layout.names.index(root)
    centred = clip.joints - clip.joints[:, [place]]
    assert_allclose(cleaned(clip, centred) + 1, cleaned(clip, centred + 1), atol=1e-6)
    never_seen = np.broadcast_to(np.arange(20) == 7, (frames, 20))
    assert_array_equal(*(cleaned(clip, it) for it in with_lost(centred, never_seen)))
    assert np.isfinite(with_joints(clip, centred).to_layout("kinect25").joints).all()


@pytest.mark.parametrize("frames", [1, 20])
def test_hips_that_the_sensor_never_saw_are_no_root(frames):
    clip = new_clip()[:frames]
    seated = np.broadcast_to(~np.isin(np.arange(20), range(2, 12)), (frames, 20))
    zeros, nans = with_lost(clip.joints + FROM_SENSOR, seated)
    assert_array_equal(cleaned(clip, zeros), cleaned(clip, nans))


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_a_stream_takes_zeros_for_missing_joints(descriptor):
    clip = mannequin.perform(ACTIONS[:2], 50, pause=1.5).clip(noise=0.005)

    def events(joints):
        stream = trained(descriptor).stream()
        updates = [*map(stream.push, joints, clip.times), stream.finish()]
        return [event for update in updates for event in update.events]

    zeros, nans = with_lost(clip.joints + FROM_SENSOR, some(clip, 0.02))
    assert events(zeros) == events(nans) != []


@pytest.mark.parametrize("frame", [0, 1, 9, -2, -1])
@pytest.mark.parametrize("joints", [0, 7, slice(None)], ids=["root", "hand", "all"])
@pytest.mark.parametrize("unit", [1, 1000])
def test_a_spike_is_mended(frame, joints, unit):
    clip = new_clip(action="bow")
    spiked = clip.joints.copy()
    spiked[frame, joints] += [0.6, -0.5, 0.6]
    assert_allclose(cleaned(clip, spiked * unit) / unit, cleaned(clip, clip.joints), atol=0.1)


def test_a_spike_is_mended_in_a_body_without_legs():
    clip = new_clip(action="bow")
    joints = clip.joints.copy()
    joints[:, 12:] = np.nan
    expected = cleaned(clip, joints)
    joints[9, 3] += 0.5
    assert_allclose(cleaned(clip, joints), expected, atol=0.05)


@pytest.mark.parametrize("action", mannequin.ACTIONS)
@pytest.mark.parametrize(("fps", "pace"), [(12, 1.5), (15, 2), (4, 1)])
def test_fast_movement_is_left_alone(action, fps, pace):
    for seed in range(6):
        clip = mannequin.perform(action, seed, fps=fps, pace=pace, pause=0.5).clip()
        assert_array_equal(stages.clean(clip)[0], stages.body_joints(clip.joints, clip.layout))


def test_a_leap_that_lasts_is_left_alone():
    joints = new_clip().joints.copy()
    joints[9:] += 2
    body, _ = stages.clean(Clip(joints, "kinect20", 15))
    assert_array_equal(body, stages.body_joints(joints, "kinect20"))
