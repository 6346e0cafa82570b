"""Time and peak memory of estimate_pose at one and ten times a video's length."""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from anyview.pose import estimate_pose
from pose_speed import reencode


def measure(video: Path) -> str:
    start = time.process_time()
    clip = estimate_pose(video, device="cpu", cache=False)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{len(clip)} frames: {seconds:.1f} s of CPU time, peak {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--seconds", type=float, default=20)
    arguments = parser.parse_args()
    # A fresh process for each step, so that no peak is inherited.
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        video = Path(folder) / "long.mp4"
        for seconds in (arguments.seconds, 10 * arguments.seconds):
            pool.submit(reencode, arguments.video, video, 360, seconds).result()
            print(f"{seconds:.0f} s of video, {pool.submit(measure, video).result()}")


if __name__ == "__main__":
    main()
