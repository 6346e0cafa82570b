"""Training's threads.

BLAS rounds differently on each number of threads. So it gets one, and the work is cut into fixed
pieces that run side by side: `n_jobs` is obeyed, and does not change the model.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from anyview._support.arrays import Floats

_BAND_ROWS = 256

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")

_limiting = Lock()
_limits: list[Any] = []


def in_threads(task: Callable[[_Job], _Done], jobs: Iterable[_Job], threads: int) -> list[_Done]:
    """An error or Ctrl-C drops the jobs that have not begun."""
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(task, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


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


@contextmanager
def blas_threads(count: int) -> Iterator[None]:
    """The limit holds for the whole process. Fits that overlap undo theirs in reverse order."""
    with _limiting:
        _limits.append(_libraries().limit(limits=count, user_api="blas"))
    try:
        yield
    finally:
        with _limiting:
            _limits.pop().restore_original_limits()


def _bands(rows: int) -> list[slice]:
    return [slice(first, first + _BAND_ROWS) for first in range(0, rows, _BAND_ROWS)]


@cache
def _libraries() -> Any:
    # Finding the libraries takes longer than a small fit.
    return ThreadpoolController()
