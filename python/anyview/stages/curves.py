"""Stages for any quantities over time, and the last one, which scores features."""

from numpy.typing import ArrayLike

from anyview import _core
from anyview._support.arrays import Doubles, Floats, doubles, floats
from anyview._support.cores import thread_count


def smooth(values: ArrayLike, times: ArrayLike, seconds: float = 1 / 15) -> Floats:
    """Averages with a triweight bell of this standard deviation, over 64 frames a side at most."""
    return _core.smooth(floats(values, "values"), doubles(times, "times"), seconds)


def kinematics(values: ArrayLike, times: ArrayLike) -> tuple[Floats, Floats]:
    """Velocity and acceleration per second, by central differences over the real times.

    >>> kinematics([0, 1, 3], times=[0, 0.5, 1.5])[0].tolist()
    [2.0, 2.0, 2.0]
    """
    seconds = doubles(times, "times")
    velocity = _core.differentiate(floats(values, "values"), seconds, 1.0)
    return velocity, _core.differentiate(velocity, seconds, 1.0)


def tvr(values: ArrayLike, times: ArrayLike, method: str = "npmse") -> Doubles:
    """Time variable replacement: each frame's progress from 0 to 1.

    Progress is distance moved ("npmse"), kinetic energy ("nae") or plain "time".
    """
    return _core.progress(floats(values, "values"), doubles(times, "times"), method)


def resample(values: ArrayLike, times: ArrayLike, at: ArrayLike) -> Floats:
    """The natural cubic spline through the values, at the times `at`. It holds its end values."""
    return _core.resample(floats(values, "values"), doubles(times, "times"), doubles(at, "at"))


def linear_scores(
    features: ArrayLike, weights: ArrayLike, bias: ArrayLike, n_jobs: int | None = None
) -> Floats:
    """`features @ weights.T + bias`, as a model computes it."""
    arrays = floats(features, "features"), floats(weights, "weights"), floats(bias, "bias")
    return _core.linear_scores(*arrays, thread_count(n_jobs))
