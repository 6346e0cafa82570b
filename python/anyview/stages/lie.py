"""LARP's stages: SE(3), dynamic time warping and the Fourier temporal pyramid."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from anyview import _core
from anyview._support.arrays import Floats, doubles, floats
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.layouts import Layout, get_layout


def se3_exp(twists: ArrayLike) -> Floats:
    """Matrices (..., 4, 4) from twists (..., 6): a rotation vector, then the translation's part."""
    return _core.se3_exp(floats(twists, "twists"))


def se3_log(matrices: ArrayLike) -> Floats:
    """The inverse of `se3_exp`, turning by half a turn at most."""
    return _core.se3_log(floats(matrices, "matrices"))


def se3_interpolate(a: ArrayLike, b: ArrayLike, share: float) -> Floats:
    """The motions `share` of the way from `a` to `b`: a exp(share log(a⁻¹ b))."""
    return _core.se3_interpolate(floats(a, "a"), floats(b, "b"), share)


def se3_features(
    body: ArrayLike, layout: Layout | str, times: ArrayLike, at: ArrayLike | None = None
) -> Floats:
    """The twist of each bone as seen from each other bone: (frames, pairs, 6).

    Bone b ends at the body's joint b + 1. The pairs of bone m are with m + 1, m + 2 and so on,
    wrapping round. With `at`, the curves are resampled on the group at those times.
    """
    seconds = doubles(times, "times")
    at = seconds if at is None else doubles(at, "at")
    twists = _core.bone_pair_curve(get_layout(layout)._body, floats(body, "joints"), seconds, at)
    return twists.swapaxes(1, 2)


def dtw(a: ArrayLike, b: ArrayLike) -> tuple[float, NDArray[np.int32]]:
    """The least sum of squared distances between matched frames, and the matches (steps, 2).

    >>> cost, path = dtw([0, 0, 1], [0, 2])
    >>> cost, path.tolist()
    (1.0, [[0, 0], [1, 0], [2, 1]])
    """
    cost, path = _core.dtw(floats(a, "a"), floats(b, "b"))
    if not math.isfinite(cost):
        raise InputError("DTW needs finite values")
    return cost, path


def nominal_curve(curves: ArrayLike, rounds: int = 10, n_jobs: int | None = None) -> Floats:
    """The mean of curves (count, frames, n), each warped onto it."""
    return _core.nominal_curve(floats(curves, "curves"), rounds, thread_count(n_jobs))


def fourier_pyramid(
    curves: ArrayLike,
    bins: int,
    onto: ArrayLike | None = None,
    root: bool = False,
    n_jobs: int | None = None,
) -> Floats:
    """Low-frequency magnitudes of each curve, its halves and its quarters: (count, 7 x bins x n).

    `curves` is (count, frames, n). With `onto`, each is first warped onto that curve.
    `root` turns each magnitude m into sqrt(m + 0.01).
    """
    target = None if onto is None else floats(onto, "onto")
    return _core.fourier_pyramid(floats(curves, "curves"), bins, root, target, thread_count(n_jobs))
