"""How many threads to use."""

import operator
import os

from anyview._support.errors import InputError


def usable_cores() -> int:
    """The cores that this process may run on right now."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(n_jobs: int | None) -> int:
    """Threads for an `n_jobs` setting: None or -1 is every usable core, -2 all but one."""
    if n_jobs is None:
        return usable_cores()
    if not hasattr(n_jobs, "__index__") or n_jobs == 0:
        raise InputError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}")
    return operator.index(n_jobs if n_jobs > 0 else max(1, usable_cores() + 1 + n_jobs))
