"""A statistical model of a few seconds of anybody's movement.

A movement is a row of numbers: the logarithm of its duration, then the first terms of the cosine
transform of each column of its frames. The model is a mixture of Gaussians of low rank over those
rows. `scripts/fit_prior.py` fits it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.fft import idct

from anyview._support.arrays import Floats
from anyview.layouts.landmarks import HIP, NECK, SHOULDER, SIDE

FILE = Path(__file__).with_name("movements.npz")
FRAMES, TERMS = 32, 14


class Movements(NamedTuple):
    """Each but `seconds` is movements x FRAMES x vectors x 3. Lengths are in torsos, y is up."""

    seconds: Floats
    travel: Floats
    """The hips, from where they began."""
    axes: Floats
    """The torso's left, up and forward."""
    bones: Floats
    """In those axes, for each landmark: a limb's direction, or else its change from the usual."""


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / (lengths + np.float32(1e-20))


def axes_from(left: Floats, up: Floats) -> Floats:
    up = unit(up)
    forward = unit(np.cross(left, up))
    return np.stack([np.cross(up, forward), up, forward], axis=-2)


def torso_axes(points: Floats) -> Floats:
    """From landmarks, in any number of frames."""
    across = points[..., [SHOULDER, HIP], :] - points[..., [SHOULDER + SIDE, HIP + SIDE], :]
    return axes_from(across.sum(axis=-2), points[..., NECK, :] - points[..., 0, :])


def draw(count: int, random: np.random.Generator) -> Movements:
    shares, means, directions = _mixture()
    # Even steps through the shares cover the mixture better than independent draws.
    levels = random.permutation(count) + random.random()
    kinds = np.searchsorted(np.cumsum(shares), levels / count * shares.sum()).clip(
        0, len(means) - 1
    )
    rows = means[kinds]
    for kind in np.unique(kinds):
        amounts = random.standard_normal((np.sum(kinds == kind), directions.shape[1]), np.float32)
        rows[kinds == kind] += amounts @ directions[kind]
    cosines = idct(np.eye(FRAMES, TERMS, dtype=np.float32), axis=0, norm="forward")
    vectors = (cosines @ rows[:, 1:].reshape(count, TERMS, -1)).reshape(count, FRAMES, -1, 3)
    axes = axes_from(vectors[:, :, 1], vectors[:, :, 2])
    return Movements(np.exp(rows[:, 0]), vectors[:, :, :1], axes, vectors[:, :, 3:])


@cache
def _mixture() -> tuple[Floats, ...]:
    with np.load(FILE) as stored:
        return tuple(stored[name].astype(np.float32) for name in ("shares", "means", "directions"))
