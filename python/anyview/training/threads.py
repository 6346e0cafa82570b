"""Fits that run side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Job = TypeVar("_Job")
_Done = TypeVar("_Done")


def in_threads(task: Callable[[_Job], _Done], jobs: Iterable[_Job], threads: int) -> list[_Done]:
    """An error or Ctrl-C drops the jobs that have not begun."""
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(task, jobs))
    finally:
        pool.shutdown(cancel_futures=True)
