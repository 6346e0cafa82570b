"""Each kernel against its NumPy/SciPy oracle, on every instruction set."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import anyview
from anyview import InputError, stages
from anyview.layouts import BODIES
from oracles import ksc as oracle
from samples import training_set, uneven_clip

pytestmark = pytest.mark.usefixtures("isa")
every_layout = pytest.mark.parametrize("layout", BODIES.values(), ids=str)
# Widths that leave every kind of remainder after the vector lanes.
awkward_shapes = pytest.mark.parametrize("shape", [(2, 1), (3, 7), (9, 16), (40, 63), (33, 141)])


def wandering(shape):
    random = np.random.default_rng(0)
    values = random.normal(size=shape).cumsum(axis=0).astype(np.float32) / 10
    return values, 500 + random.uniform(0.02, 0.1, shape[0]).cumsum()


@awkward_shapes
def test_smooth(shape):
    values, times = wandering(shape)
    assert_allclose(
        stages.smooth(values, times, 0.08), oracle.smooth(values, times, 0.08), atol=1e-5
    )
    assert_array_equal(stages.smooth(values, times, 0), values)


def test_smoothing_is_in_seconds_at_any_frame_rate():
    for fps in (30, 120):
        times = np.arange(-fps, fps + 1) / fps
        spread = stages.smooth(times == 0, times, 0.1)
        assert np.sqrt(spread @ times**2) == pytest.approx(0.1, rel=0.01)


@awkward_shapes
def test_kinematics(shape):
    values, times = wandering(shape)
    velocity, acceleration = stages.kinematics(values, times)
    expected = oracle.derivative(values, times)
    assert_allclose(velocity, expected, atol=1e-4)
    assert_allclose(acceleration, oracle.derivative(expected, times), atol=1e-3)


def test_kinematics_of_a_falling_body():
    times = np.arange(20) / 10
    velocity, acceleration = stages.kinematics(4.9 * times**2, times)
    assert_allclose(velocity[1:-1], 9.8 * times[1:-1], rtol=1e-4)
    assert_allclose(acceleration[2:-2], 9.8, rtol=1e-4)


@awkward_shapes
@pytest.mark.parametrize("method", ["nae", "npmse", "time"])
def test_tvr(shape, method):
    values, times = wandering(shape)
    assert_allclose(stages.tvr(values, times, method), oracle.tvr(values, times, method), atol=1e-6)


def test_a_motionless_curve_progresses_with_time():
    assert_allclose(stages.tvr(np.ones((3, 5)), [0, 1, 4]), [0, 0.25, 1])


@awkward_shapes
def test_resample(shape):
    values, times = wandering(shape)
    at = np.linspace(times[0] - 0.1, times[-1] + 0.1, 23)
    assert_allclose(
        stages.resample(values, times, at), oracle.resample(values, times, at), atol=1e-5
    )


def test_linear_scores():
    features, weights = wandering((5, 1003))[0], wandering((7, 1003))[0]
    expected = features.astype(float) @ weights.T + np.arange(7)
    assert_allclose(stages.linear_scores(features, weights, np.arange(7)), expected, rtol=1e-5)


def test_bridge_gaps():
    joints, times = wandering((40, 5, 3))
    joints[:2, 0] = joints[5:8, 1] = joints[10:30, 2] = joints[20, 3, 1] = joints[:, 4] = np.nan
    joints[33] = 0
    joints[33, 4] = 0
    bridged = stages.bridge_gaps(joints, times, 0.5)
    assert_allclose(bridged, oracle.bridge_gaps(joints, times, 0.5), atol=1e-6)
    assert np.isnan(bridged[15, 2]).all() and np.isfinite(bridged[[6, 33], 1]).all()


@every_layout
def test_normalise_and_align(layout):
    clip = uneven_clip(layout)
    body = stages.body_joints(clip.joints, layout)
    assert_allclose(body, oracle.body_joints(clip.joints, layout), atol=1e-6)
    lengths = np.linspace(0, 1, len(layout.body_names))
    normal = stages.normalise(body, layout, lengths)
    assert_allclose(normal, oracle.normalise(body, layout, lengths), atol=1e-5)
    assert_allclose(stages.align(normal, layout), oracle.align(normal, layout), atol=1e-5)


def test_bone_lengths_are_in_torsos():
    clip = uneven_clip()
    left_hip, right_hip, left_shoulder, right_shoulder = oracle.torso(clip.joints, clip.layout)
    torso = np.linalg.norm(left_shoulder + right_shoulder - left_hip - right_hip, axis=1).mean() / 2
    bones = clip.joints - clip.joints[:, oracle.parents(clip.layout)]
    expected = np.linalg.norm(bones, axis=2).mean(axis=0) / torso
    assert_allclose(stages.bone_lengths([clip]), expected, atol=0.02)


@every_layout
@pytest.mark.parametrize("method", ["nae", "npmse", "time"])
def test_ksc(layout, method):
    ksc, clip = anyview.KSC(tvr=method).fit(training_set(layout)[0]), uneven_clip(layout)
    assert_allclose(ksc.transform([clip])[0], oracle.features(clip, ksc.state_), atol=3e-4)


def test_ksc_does_not_ring_where_the_person_stands_still():
    clip = uneven_clip()
    held = np.repeat(clip.joints, [40 if k == 10 else 1 for k in range(len(clip))], axis=0)
    ksc = anyview.KSC(tvr="nae").fit([clip])
    usual, paused = ksc.transform([clip, anyview.Clip(held, "kinect20", fps=15)])
    assert np.abs(paused).max() < 1.1 * np.abs(usual).max()


def test_float32_input_is_not_copied():
    values, times = wandering((20_000, 60))
    tracemalloc.start()
    stages.tvr(values, times)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < values.nbytes / 10


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stages.smooth(np.ones((3, 2)), [0, 1]), "one time for each frame"),
        (lambda: stages.smooth(np.ones((0, 2)), []), "at least one frame"),
        (lambda: stages.smooth(1.0, [0]), "at least one frame"),
        (lambda: stages.smooth([1, 2], [0, 1], np.nan), "zero or more"),
        (lambda: stages.kinematics([1, 2], [1, 1]), "must not repeat"),
        (lambda: stages.tvr([1, 2], [0, 1], "speed"), "npmse"),
        (lambda: stages.tvr([1, np.nan], [0, 1]), "NaN"),
        (lambda: stages.align(np.ones((2, 19, 3)), "kinect20"), r"\(frames, 20, 3\)"),
        (lambda: stages.normalise(np.ones((2, 20, 3)), "kinect20", [1]), "one length"),
        (lambda: stages.bridge_gaps(np.ones((2, 5, 2)), [0, 1]), "shape"),
        (lambda: stages.linear_scores(np.ones((2, 3)), np.ones((2, 4)), [0, 0]), "weights"),
        (lambda: stages.use_isa("mmx"), "no instruction set"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()
