"""LARP's kernels: the group laws where they are singular, and the oracle elsewhere."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import expm

import anyview
from anyview import InputError, stages
from anyview.layouts import BODIES, Layout
from anyview.layouts.layout import TORSO
from anyview.training import Examples
from oracles import larp as oracle
from samples import trained, training_set, uneven_clip

pytestmark = pytest.mark.usefixtures("isa")

ANGLES = [0, 1e-20, 1e-7, 1e-4, 1e-2, 1, np.pi / 2, 3, np.pi - 1e-3, np.pi - 1e-6, np.pi]
AXES = oracle.ksc.unit(np.array([*np.eye(3), *-np.eye(3), (1, 1, 0), (1, -2, 3), (-1, -1, -1)]))
TWISTS = np.array([[*angle * axis, 0.3, -1, 2] for angle in ANGLES for axis in AXES])


def matrix_exponential(twists):
    generators = np.zeros((len(twists), 4, 4))
    generators[:, :3, :3], generators[:, :3, 3] = oracle.hat(twists[:, :3]), twists[:, 3:]
    return expm(generators)


def test_exp_is_the_matrix_exponential():
    assert_allclose(stages.se3_exp(TWISTS), matrix_exponential(TWISTS), atol=2e-6)


def test_exp_undoes_log_even_at_half_a_turn():
    motions = matrix_exponential(TWISTS)
    assert_allclose(stages.se3_exp(stages.se3_log(motions)), motions, atol=3e-6)


def test_log_undoes_exp_short_of_half_a_turn():
    twists = TWISTS[np.linalg.norm(TWISTS[:, :3], axis=1) < np.pi - 5e-4]
    assert_allclose(stages.se3_log(matrix_exponential(twists)), twists, atol=3e-6)


def test_tiny_turns_keep_their_relative_accuracy():
    twist = [1e-7, -2e-7, 3e-7, 0, 0, 0]
    assert_allclose(stages.se3_log(stages.se3_exp(twist)), twist, rtol=1e-5)


def test_the_opposite_twist_is_the_inverse():
    products = stages.se3_exp(TWISTS) @ stages.se3_exp(-TWISTS)
    assert_allclose(products, np.broadcast_to(np.eye(4), products.shape), atol=3e-6)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(share=st.floats(0, 1), start=st.sampled_from(range(len(TWISTS))))
def test_interpolation_follows_the_geodesic(share, start):
    steps = TWISTS[np.linalg.norm(TWISTS[:, :3], axis=1) < 3.1]
    a = np.repeat(matrix_exponential(TWISTS[start : start + 1]), len(steps), axis=0)
    between = stages.se3_interpolate(a, a @ matrix_exponential(steps), share)
    assert_allclose(between, a @ matrix_exponential(share * steps), atol=2e-5)


def test_equal_opposite_and_zero_length_bones():
    star = Layout("star", TORSO, dict.fromkeys(TORSO, "hip_centre"))
    d = np.array([0.3, -0.5, 0.2])
    body = np.array([[0 * d, d, 2 * d, -d, 0 * d]]) + 1
    equal, opposite, zero = stages.se3_features(body, star, [0])[0, :3]
    assert_allclose(equal, 0, atol=1e-6)
    assert_allclose(opposite, [0, np.pi, 0, 0, 0, 0], atol=1e-6)
    assert_allclose(zero, 0, atol=1e-6)
    still = stages.se3_features(np.repeat(body, 2, axis=0), star, [0, 1], at=[0, 0.3, 1])
    assert np.isfinite(still).all()
    assert_allclose(still[1], still[0], atol=1e-5)


@pytest.mark.parametrize("layout", BODIES.values(), ids=str)
def test_se3_features(layout):
    clip = uneven_clip(layout)
    body = stages.body_joints(clip.joints, layout)
    front = stages.face_front(body, layout)
    assert_allclose(front, oracle.face_front(body.astype(float), layout), atol=1e-5)
    for at in (None, np.linspace(clip.times[0], clip.times[-1], 7)):
        twists = stages.se3_features(front, layout, clip.times, at)
        expected = oracle.se3_features(front.astype(float), layout, clip.times, at)
        # Nearly opposite bones magnify rounding, so a few values are further off.
        assert np.quantile(np.abs(twists - expected), 0.99) < 1e-4
        assert_allclose(twists, expected, atol=0.02)


@pytest.mark.parametrize("sizes", [(1, 1, 1), (1, 5, 3), (7, 2, 8), (24, 24, 130), (60, 31, 17)])
def test_dtw(sizes):
    random = np.random.default_rng(0)
    a, b = (random.normal(size=(frames, sizes[2])).astype(np.float32) for frames in sizes[:2])
    cost, path = stages.dtw(a, b)
    expected_cost, expected_path, _ = oracle.dtw(a, b)
    assert cost == pytest.approx(expected_cost, rel=1e-5)
    assert_array_equal(path, expected_path)


@pytest.mark.parametrize("frames", [4, 13, 24])
def test_nominal_curve_and_pyramid(frames):
    curves = np.random.default_rng(0).normal(size=(6, frames, 21)).cumsum(axis=1)
    nominal = stages.nominal_curve(curves, rounds=3)
    assert_allclose(nominal, oracle.nominal_curve(curves, 3), atol=1e-5)
    expected = [oracle.pyramid(oracle.warp(curve, nominal), 2) for curve in curves]
    assert_allclose(stages.fourier_pyramid(curves, 2, onto=nominal), expected, atol=1e-5)


def test_larp_from_clip_to_margins():
    clips, labels = training_set()
    targets = np.unique(labels, return_inverse=True)[1]
    examples = Examples(clips, targets, [], threads=1, seed=0, takes=np.arange(len(clips)))
    state, machines, *_ = anyview.LARP().learn(examples)
    clip = uneven_clip()
    expected = oracle.margins(clip, state, machines)
    assert_allclose(trained("larp").decision_function([clip])[0], expected, atol=2e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stages.se3_exp(np.ones((3, 5))), "twists have shape"),
        (lambda: stages.se3_log(np.ones(16)), "twists have shape"),
        (lambda: stages.dtw(np.ones((3, 2)), np.ones((3, 4))), "same number"),
        (lambda: stages.dtw([1, np.nan], [1, 2]), "finite"),
        (lambda: stages.dtw(np.ones(10**5), np.ones(10**5)), "at most"),
        (lambda: stages.fourier_pyramid(np.ones((1, 8, 2)), 5), "half as many"),
        (lambda: stages.fourier_pyramid(np.ones((1, 8, 2)), 2, np.ones((8, 3))), "same number"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()
