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

from threadpoolctl import ThreadpoolController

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


@cache
def _libraries() -> Any:
    # Finding the libraries takes longer than a small fit.
    return ThreadpoolController()
