"""The latency and memory of a skeleton stream, over a million pushes of UTKinect's frames.

ANYVIEW_DATA=data python benchmarks/pushes.py
"""

import time

import numpy as np

import real_data
from anyview import datasets
from anyview.cli.measuring.machine import resident_megabytes
from racing import duration, one_core
from segments import train

PUSHES, FPS = 1_000_000, 30

recordings = datasets.utkinect_recordings(real_data.folder("utkinect"))
stream = train(recordings[:10], background=True).stream()
# Each frame comes twice, as from a camera of twice the rate, which makes the windows long.
frames = list(np.concatenate([each.clip.joints for each in recordings[10:]]).repeat(2, axis=0))
taken, memory, events = np.ones(PUSHES), [], 0
with one_core():
    for k in range(PUSHES):
        start = time.perf_counter()
        update = stream.push(frames[k % len(frames)], k / FPS)
        taken[k] = time.perf_counter() - start
        events += len(update.events)
        if k in (10_000, PUSHES - 1):
            memory.append(resident_megabytes())
assert events > 1000
p50, p99 = np.quantile(taken, [0.5, 0.99])
print(f"push: p50 {duration(p50)}, p99 {duration(p99)}; {events:,} events")
print(f"memory: {memory[0]:.1f} MB after 10,000 pushes, {memory[1]:.1f} MB after {PUSHES:,}")
