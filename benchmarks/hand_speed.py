"""Compares body and hands on every frame with MediaPipe, in processor time on one core.

Both sides get the same decoded frames of videos of one person, and take turns. By default a body
that is quite still is read less often, so it is also timed with `smooth=False`, which reads it in
every frame.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from anyview.cli.measuring.machine import describe_machine
from anyview.pose import BlazePose, LiveTracker
from anyview.video import read_frames
from racing import header, one_core, row

NAMES = ("anyview", "anyview, smooth=False", "Holistic", "Pose and Hands")


def ours(frames, times, smooth):
    """The main person's hands, (frames, 2, 21, 2), and the time that they took."""
    tracker = LiveTracker("cpu", BlazePose(smooth=smooth), n_jobs=1, max_fps=None, hands=True)
    tracker.push(frames[0], 0)  # Loading is not timed on either side.
    tracker.reset()
    start = time.process_time()
    people = list(map(tracker.push, frames, times))
    seconds = time.process_time() - start
    pixels = [it[0].pixels[33:] if it else np.full((42, 2), np.nan) for it in people]
    return np.reshape(pixels, (-1, 2, 21, 2)), seconds


def contest(video, python):
    """The hands and the seconds of each of `NAMES`."""
    frames, times = zip(*((it.rgb(), it.seconds) for it in read_frames(video)), strict=True)
    hands, seconds = zip(*(ours(frames, times, smooth) for smooth in (True, False)), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        given, found = Path(folder, "frames.npy"), Path(folder, "found.npz")
        np.save(given, frames)
        script = Path(__file__).with_name("hand_mediapipe.py")
        subprocess.run([python, script, given, found], check=True, capture_output=True)
        with np.load(found) as theirs:
            return [*hands, theirs["holistic"], theirs["hands"]], [*seconds, *theirs["seconds"]]


def distances(hands, reference):
    """Mean pixels from each reference hand to the nearest of `hands`, where one lies on it."""
    apart = np.linalg.norm(hands[:, None] - reference[:, :, None], axis=-1).mean(axis=-1)
    nearest = np.fmin.reduce(apart, axis=-1)
    return nearest[nearest < np.ptp(reference, axis=2).max(axis=-1) / 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+")
    parser.add_argument("--mediapipe", required=True, help="a Python that has mediapipe 0.10.21")
    arguments = parser.parse_args()
    print("{processor}, {instruction_set}".format(**describe_machine()))
    with one_core():
        results = [contest(it, arguments.mediapipe) for it in arguments.videos]
    found, spent = zip(*results, strict=True)
    hands, seconds = np.concatenate(found, axis=1), np.sum(spent, axis=0)
    seen = np.isfinite(hands[..., 0, 0])
    print(f"{seen.shape[1]} frames; the distance is from the landmarks of Pose and Hands")
    header("", "ms a frame", "Speed", "Frames with a hand", "Hands", "Matched", "Median, mean px")
    for name, own, shown, taken in zip(NAMES, hands, seen, seconds, strict=True):
        apart = distances(own, hands[-1])
        speed = f"{1000 * taken / len(own):.1f}", f"{seconds[2:].min() / taken:.2f}x"
        counts = f"{shown.any(axis=1).mean():.1%}", shown.sum(), len(apart)
        row(name, *speed, *counts, f"{np.median(apart):.1f}, {apart.mean():.1f}")


if __name__ == "__main__":
    main()
