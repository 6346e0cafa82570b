"""Sums and products of features, in fixed bands of rows so that threads do not change them."""

import numpy as np

from anyview import _core
from anyview._support.arrays import Floats
from anyview.training.threads import in_threads

_BAND_ROWS = 256


def centre(rows: Floats) -> Floats:
    """Takes their mean from the rows, in place, and gives it."""
    total = np.zeros(rows.shape[1])
    for band in _bands(len(rows)):
        total += np.ones(len(rows[band]), np.float32) @ rows[band]
    mean = (total / len(rows)).astype(np.float32)
    rows -= mean
    return mean


def products(a: Floats, b: Floats, threads: int) -> Floats:
    """`a @ b.T`."""
    result = np.empty((len(a), len(b)), np.float32)
    in_threads(lambda band: np.matmul(a[band], b.T, out=result[band]), _bands(len(a)), threads)
    return result


def gram_matrix(rows: Floats, threads: int) -> Floats:
    """`rows @ rows.T`, in half the time."""
    result = np.empty((len(rows), len(rows)), np.float32)

    def fill(band: slice) -> None:
        before = slice(band.start)
        result[band, band] = rows[band] @ rows[band].T
        result[band, before] = rows[band] @ rows[before].T
        result[before, band] = result[band, before].T

    in_threads(fill, reversed(_bands(len(rows))), threads)
    return result


def rounded_gram_matrix(rows: Floats, threads: int, onto: Floats | None = None) -> Floats:
    """Rounds `rows` in place to seven bits. Gives their Gram matrix, or adds it `onto` another.

    Bytes multiply several times as fast. The rounding adds some 0.05% to the features' variance,
    far less than a ridge does, but weights must then be made from the rounded rows.
    """
    gram = np.zeros((len(rows), len(rows)), np.float32) if onto is None else onto
    if not _core.round_and_multiply(rows, gram, threads):
        gram += gram_matrix(rows, threads)
    return gram


def _bands(rows: int) -> list[slice]:
    return [slice(first, first + _BAND_ROWS) for first in range(0, rows, _BAND_ROWS)]
