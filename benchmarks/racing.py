"""Timing for comparisons. Contestants take turns, so that a noisy machine slows them alike."""

import os
import time
from contextlib import contextmanager

import numpy as np
from threadpoolctl import threadpool_limits


def race(*calls, rounds=7):
    """The median seconds that each call takes."""

    def timed(call):
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    for call in calls:
        call()
    return np.median([[timed(call) for call in calls] for _ in range(rounds)], axis=0)


def each(call, items):
    """A call that handles the items one at a time."""
    return lambda: [call(item) for item in items]


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with threadpool_limits(1):
            yield
    finally:
        os.sched_setaffinity(0, cores)


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
