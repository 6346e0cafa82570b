"""Latency and throughput of any call."""

import itertools
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

_MIN_CALLS = 100


def latency(
    call: Callable[[Any], object], inputs: Sequence[Any], seconds: float
) -> dict[str, float]:
    """Times each call by itself, going round the inputs for about `seconds`."""
    call(inputs[0])
    taken: list[float] = []
    deadline = time.perf_counter() + seconds
    for item in itertools.cycle(inputs):
        start = time.perf_counter()
        call(item)
        taken.append(time.perf_counter() - start)
        if start > deadline and len(taken) >= _MIN_CALLS:
            break
    p50, p99 = np.quantile(taken, [0.5, 0.99]) * 1e6
    return {"p50_us": float(p50), "p99_us": float(p99)}


def per_second(call: Callable[[], object], items: int, seconds: float) -> float:
    """The rate of a call that handles so many items, after one call to warm up."""
    call()
    start, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < seconds or not calls:
        call()
        calls += 1
    return calls * items / elapsed
