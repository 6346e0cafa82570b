"""What it costs to watch rooms on one core: 720p, H.264, 30 frames a second, with sensor noise.

    python benchmarks/pose_rooms.py MODEL [--minutes 60]

MODEL is any model that takes video. Times are processor time, decoding included.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np
import psutil

import anyview
from anyview import mannequin
from anyview.video import VideoWriter, read_frames

FPS = 30
SECONDS = 20
WIDTH, HEIGHT = 1280, 720
ENTRY = 4  # When the visitor starts to come in, in seconds.


def rooms(visited: bool) -> Iterator[np.ndarray]:
    """The visitor crosses their own width in a third of a second, acts, and leaves again."""
    take = mannequin.perform(["wave", "squat", "bow"], 7, fps=FPS)
    pictures = list(take.frames(size=(HEIGHT, HEIGHT)))
    wall = np.repeat(pictures[0][:, :1], WIDTH + 2 * HEIGHT, axis=1)
    path = [ENTRY, ENTRY + 1.5, SECONDS - 5.5, SECONDS - 4], [-90, 700, 700, -90]
    for index, picture in enumerate(islice(cycle(pictures), SECONDS * FPS)):
        room = wall.copy()
        if visited and path[0][0] <= index / FPS <= path[0][-1]:
            left = HEIGHT // 2 + round(np.interp(index / FPS, *path))
            room[:, left : left + HEIGHT] = picture
        yield room[:, HEIGHT:-HEIGHT]


def film(path: Path, pictures: Iterable[np.ndarray], noise: float) -> Path:
    random = np.random.default_rng(0)
    grain = random.normal(0, noise, (2 * HEIGHT, 2 * WIDTH, 1)).round().astype(np.int16)
    with VideoWriter(path, FPS) as writer:
        for picture in pictures:
            top, left = random.integers((HEIGHT, WIDTH))
            noisy = picture + grain[top : top + HEIGHT, left : left + WIDTH]
            writer.write(noisy.clip(0, 255).astype(np.uint8))
    return path


def cost(videos: list[Path], model: anyview.Model | None) -> float:
    """The share of a core that it takes to keep up. Without a model, frames are only decoded."""
    streams = [model.video_stream() for _ in videos] if model else []
    started = time.process_time()
    for frames in zip(*map(read_frames, videos), strict=True):
        for stream, frame in zip(streams, frames, strict=False):
            stream.push(frame, frame.seconds)
    return (time.process_time() - started) / SECONDS


def first_sight(video: Path, model: anyview.Model) -> float:
    stream = model.video_stream()
    return next(frame.seconds for frame in read_frames(video) if stream.push(frame, frame.seconds))


def memory(video: Path, model: anyview.Model, minutes: float) -> list[int]:
    """Megabytes in use at six times, while the visitor comes and goes."""
    stream, clock, sizes = model.video_stream(), count(step=1 / 15), []
    for _ in range(6):
        for _ in range(round(10 * minutes / SECONDS)):
            for frame in read_frames(video, 15):
                stream.push(frame, next(clock))
        sizes.append(psutil.Process().memory_info().rss // 10**6)
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=anyview.load)
    parser.add_argument("--noise", type=float, default=2, help="in grey levels")
    parser.add_argument("--minutes", type=float, default=0, help="also watch memory for so long")
    arguments = parser.parse_args()
    model = arguments.model
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        empty = film(Path(folder, "empty.mp4"), rooms(visited=False), arguments.noise)
        visited = film(Path(folder, "visited.mp4"), rooms(visited=True), arguments.noise)
        print(f"A visitor is followed after {first_sight(visited, model) - ENTRY:.2f} s")
        decoding, watching = np.min([(cost([empty], None), cost([empty], model)) for _ in "ab"], 0)
        print(f"An empty room: {watching:.1%} of a core, {watching / decoding:.2f} times decoding")
        print(f"Four cameras, one visited: {cost([visited, *[empty] * 3], model):.0%} of a core")
        if arguments.minutes:
            print(f"Megabytes over time: {memory(visited, model, arguments.minutes)}")


if __name__ == "__main__":
    main()
