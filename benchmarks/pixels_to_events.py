"""Times C++ from a 720p frame to its events beside MediaPipe, and two cameras at once.

    python benchmarks/pixels_to_events.py MODEL VIDEO --mediapipe PYTHON

The video, of one person, is fitted into 1280 x 720 and played to and fro at 15 frames a second.
Every frame is looked at, and neither side's time includes decoding. `tests/run` builds the program.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageOps

import anyview
from anyview.video import read_frames

FRAMES = 300
PEER = """
import sys, time, mediapipe, numpy
with mediapipe.solutions.pose.Pose(model_complexity=1) as pose:
    for image in numpy.load(sys.argv[1]):
        start = time.perf_counter()
        pose.process(image)
        print(1000 * (time.perf_counter() - start))
"""


def pictures(video: Path) -> np.ndarray:
    frames = islice(read_frames(video, 15), FRAMES)
    once = [np.asarray(ImageOps.pad(Image.fromarray(it.rgb()), (1280, 720))) for it in frames]
    return np.array(list(islice(cycle(once + once[-2:0:-1]), FRAMES)))


def numbers(command: list[str | Path], cores: list[int]) -> np.ndarray:
    printed = subprocess.check_output(
        command, stderr=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, cores)
    )
    return np.array(printed.split(), float)


def python_cameras(model: anyview.Model, images: np.ndarray) -> tuple[float, float]:
    """The median milliseconds of a push, and what two threads gain over one."""

    def watch(_: int) -> list[float]:
        stream, times = model.video_stream(device="cpu"), []
        for index, image in enumerate(images):
            start = time.perf_counter()
            stream.push(image, index / 15)
            times.append(1000 * (time.perf_counter() - start))
        return times

    def seconds(threads: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(watch, range(2)))
        return time.perf_counter() - start

    return float(np.median(watch(0))), seconds(1) / seconds(2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("video", type=Path)
    parser.add_argument("--mediapipe", required=True, help="a Python that has mediapipe 0.10.21")
    parser.add_argument("--program", default="build/cpp/benchmarks/pixels_to_events")
    given = parser.parse_args()
    images, cores = pictures(given.video), sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as name:
        rgb, yuv, weights, program = (Path(name, it) for it in ("rgb.npy", "yuv", "weights", "run"))
        np.save(rgb, images)
        with yuv.open("wb") as file:
            for image in images:
                file.write(av.VideoFrame.from_ndarray(image, "rgb24").to_ndarray(format="yuv420p"))
        subprocess.run([sys.executable, "-m", "anyview", "weights", "-o", weights], check=True)
        subprocess.run(["strip", shutil.copy(given.program, program)], check=True)
        peer = np.percentile(numbers([given.mediapipe, "-c", PEER, rgb], cores[:1]), [50, 99])
        ours = numbers([program, given.model, weights, yuv], cores[:2])
        sizes = program.stat().st_size / 1e6, weights.stat().st_size / 1e6
    seen, median, worst, loading, first, megabytes, gain = ours
    if seen < 0.95:
        raise SystemExit(f"The person was followed in only {seen:.0%} of the frames.")
    python, python_gain = python_cameras(anyview.load(given.model), images)
    print(f"MediaPipe: median {peer[0]:.1f} ms, 99th percentile {peer[1]:.1f} ms")
    print(f"C++: median {median:.1f} ms ({median / peer[0]:.2f}), 99th percentile {worst:.1f} ms")
    print(f"Loading {loading:.0f} ms, the first frame {first:.0f} ms, at most {megabytes:.0f} MB")
    print("The program has {:.1f} MB and the weights {:.1f} MB".format(*sizes))
    print(f"Python: median {python:.1f} ms")
    print(f"Two cameras on two threads: {gain:.2f} times one thread, {python_gain:.2f} from Python")


if __name__ == "__main__":
    main()
