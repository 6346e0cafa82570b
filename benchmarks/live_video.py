"""Frame-to-label latency for one person at 720p and 30 frames a second, on one core.

    python benchmarks/live_video.py [--video FILE]

Frames of an H.264 file fall due as a camera would send them. Latency runs from then until the
label is there, so it includes decoding and any wait behind a slow frame. No frame is dropped.
"""

import argparse
import os
import tempfile
import time
from itertools import count
from pathlib import Path

import numpy as np

from anyview import Model, Recognizer, mannequin
from anyview.video import read_frames

FPS = 30
SIZE = (1280, 720)
ACTIONS = ["wave", "bow", "jumping_jack"]


def train(folder: Path) -> Model:
    takes = [(action, person) for action in ACTIONS for person in range(4)]
    paths = [folder / f"{action}{person}.mp4" for action, person in takes]
    for (action, person), path in zip(takes, paths, strict=True):
        mannequin.perform(action, person).write_video(path, heading=25 * person - 40)
    return Recognizer().fit(paths, [action for action, _ in takes])


def measure(model: Model, video: Path, max_people: int) -> tuple[np.ndarray, float, list[str]]:
    """Latencies in milliseconds, the share of the core in use, and the actions that were found."""
    stream, frames = model.video_stream(max_people=max_people), read_frames(video)
    stream.push(next(frames), 0.0)  # Opens the file, loads the networks and finds the person.
    latencies, updates = [], []
    started, used = time.perf_counter(), time.process_time()
    for index in count(1):
        due = started + index / FPS
        time.sleep(max(due - time.perf_counter(), 0))
        if (frame := next(frames, None)) is None:
            break
        updates += stream.push(frame, index / FPS)
        latencies.append(1000 * (time.perf_counter() - due))
    load = (time.process_time() - used) / (time.perf_counter() - started)
    found = [event.label for it in updates for event in it.update.events if event.kind == "start"]
    return np.array(latencies), load, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--video", type=Path, help="time this file instead of the mannequin")
    video = parser.parse_args().video
    with tempfile.TemporaryDirectory() as folder:
        model = train(Path(folder))
        expected = None
        if video is None:
            video, expected = Path(folder, "live.mp4"), ACTIONS
            take = mannequin.perform(ACTIONS, 7, pause=2, fps=FPS)
            take.write_video(video, heading=20, size=SIZE)
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        print("max_people  frames  p50 ms  p99 ms  max ms  core in use")
        for max_people in (1, 4):
            latencies, load, found = measure(model, video, max_people)
            if expected and found != expected:
                raise SystemExit(f"The mannequin did {expected}, but {found} was recognised.")
            p50, p99, worst = np.percentile(latencies, [50, 99, 100])
            print(
                f"{max_people:10}  {len(latencies):6}  {p50:6.1f}  {p99:6.1f}  {worst:6.1f}  "
                f"{load:11.0%}"
            )


if __name__ == "__main__":
    main()
