"""How many threads to use."""

import math
import operator
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from anyview._support.errors import InputError

_CGROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # Versions 2 and 1


def usable_cores() -> int:
    """The cores that this process may run on right now, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return math.ceil(min(cores or 1, _quota()))


@cache
def _quota() -> float:
    # joblib.cpu_count reads the same files, but importing joblib would slow the first prediction.
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # Without a quota, version 2 says "max".
            text = " ".join((_CGROUP / name).read_text() for name in names)
            quota, period = map(int, text.split())
            if quota > 0:
                return quota / period
    return math.inf


def thread_count(n_jobs: int | None) -> int:
    """Threads for an `n_jobs` setting: None or -1 is every usable core, -2 all but one."""
    if n_jobs is None:
        return usable_cores()
    if not hasattr(n_jobs, "__index__") or n_jobs == 0:
        raise InputError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}")
    return operator.index(n_jobs if n_jobs > 0 else max(1, usable_cores() + 1 + n_jobs))
