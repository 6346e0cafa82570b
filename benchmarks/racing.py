"""Timing for comparisons. Contestants take turns, so that a noisy machine slows them alike."""

import multiprocessing
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from anyview.cli.measuring.machine import resident_megabytes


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


def cost(call):
    """The call's time and added memory, at the better of two tries.

    A new process for each keeps it from reusing the memory that others have freed.
    """
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        seconds, megabytes = min(pool.map(_cost_here, [call] * 2, chunksize=1))
    return f"{duration(seconds)}, {megabytes:.0f} MB"


def _cost_here(call):
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak so far.
    before, start = resident_megabytes(), time.perf_counter()
    call()
    seconds = time.perf_counter() - start
    peak = 1.024e-3 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    return seconds, max(peak - before, 0)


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
