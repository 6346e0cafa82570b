import numpy as np
import pytest

from anyview.pose.smoothing import OneEuro, RunningFilter

TIMES = np.arange(200) / 20


def test_the_step_response_follows_the_formula():
    smooth = RunningFilter(OneEuro(min_cutoff=1, beta=2))
    assert smooth(np.zeros(1), 0) == 0
    speed = 10 / (1 + 1 / (2 * np.pi * 0.1))
    assert smooth(np.ones(1), 0.1) == pytest.approx(
        1 / (1 + 1 / (2 * np.pi * 0.1 * (1 + 2 * speed)))
    )


def test_both_ways_removes_noise_without_lag():
    ramp = 0.5 * TIMES[:, None]
    np.testing.assert_allclose(
        OneEuro(1, 1).both_ways(ramp, TIMES)[40:-40], ramp[40:-40], atol=1e-4
    )
    noise = np.random.default_rng(0).normal(0, 0.01, (200, 1))
    assert OneEuro(0.5, 1).both_ways(noise, TIMES).std() < 0.4 * noise.std()
