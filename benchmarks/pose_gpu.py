"""Pose estimation on a GPU beside the same machine's CPU, decoding included.

    python benchmarks/pose_gpu.py VIDEOS... --cores 4 16

The first video is timed alone and live. Then each core gets two of the videos. Every figure but
the first is taken after a run that loads the networks, and the skeletons are compared first.
"""

import argparse
import os
import subprocess
import sys
import time
from itertools import cycle, islice

import numpy as np

from anyview.cli.measuring.machine import describe_machine
from anyview.pose import BlazePose, LiveTracker, estimate_many, estimate_pose
from anyview.video import read_frames
from racing import duration, header, race, row

DEVICES = "cpu", "cuda"


def compare(name, call, rounds=1):
    seconds = race(*(lambda device=device: call(device) for device in DEVICES), rounds=rounds)
    row(name, *map(duration, seconds), f"{seconds[0] / seconds[1]:.2f}")


def in_new_process(video, device):
    code = "import anyview, sys; anyview.estimate_pose(sys.argv[1], 15, sys.argv[2], cache=False)"
    subprocess.run([sys.executable, "-c", code, video, device], check=True)


def live(video, device):
    tracker, seconds = LiveTracker(device, max_fps=None), []
    for frame in islice(read_frames(video), 200):
        start = time.perf_counter()
        tracker.push(frame)
        seconds.append(time.perf_counter() - start)
    return np.median(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+")
    parser.add_argument("--cores", type=int, nargs="+", default=[len(os.sched_getaffinity(0))])
    arguments = parser.parse_args()
    first, cores = arguments.videos[0], sorted(os.sched_getaffinity(0))

    raw = BlazePose(smooth=False)
    ours, theirs = (estimate_pose(first, 15, it, False, raw).joints for it in DEVICES)
    apart = 1000 * np.nanmean(np.linalg.norm(ours - theirs, axis=2))
    assert apart < 20
    print(describe_machine()["processor"], f"- the skeletons are {apart:.1f} mm apart")

    header("", "CPU", "GPU", "Ratio")
    compare("One video, in a new process", lambda device: in_new_process(first, device))
    compare("One video", lambda device: estimate_pose(first, 15, device, cache=False), rounds=3)
    pushes = [live(first, device) for device in DEVICES]
    row("A live frame", *map(duration, pushes), f"{pushes[0] / pushes[1]:.2f}")
    for count in arguments.cores:
        os.sched_setaffinity(0, cores[:count])
        videos = list(islice(cycle(arguments.videos), 2 * count))
        compare(
            f"{len(videos)} videos on {count} cores",
            lambda device, videos=videos: list(estimate_many(videos, 15, device, cache=False)),
        )


if __name__ == "__main__":
    main()
