"""Times estimate_pose against MediaPipe on equal cores, decoding included.

The given video of one person is re-encoded as H.264 at 30 fps in each size, and played forward
and backward up to the wanted length. Unsmoothed skeletons are compared before anything is timed.
"Every frame" is max_fps=None. Somebody who is quite still is then read less often, so the runs of
the landmark network are counted too. Loading the networks is not timed. MediaPipe needs a Python of
its own: python -m venv peer && peer/bin/pip install mediapipe==0.10.21
"""

import argparse
import os
import subprocess
import tempfile
import time
from itertools import cycle, islice, product
from pathlib import Path

import av
import numpy as np

from anyview.cli.measuring.machine import describe_machine
from anyview.pose import BlazePose, estimate_pose
from anyview.pose.networks.networks import uses_vnni
from anyview.video import read_frames

FPS = 30


def reencode(source: Path, target: Path, short_side: int, seconds: float) -> None:
    pictures = []
    for frame in islice(read_frames(source, FPS), round(seconds * FPS)):
        width, height = (round(side * short_side / min(frame.size) / 2) * 2 for side in frame.size)
        picture = av.VideoFrame.from_ndarray(frame.rgb(), format="rgb24")
        pictures.append(picture.reformat(width, height, "yuv420p"))
    with av.open(str(target), "w") as container:
        stream = container.add_stream("libx264", FPS, {"preset": "veryfast"})
        codec = stream.codec_context
        codec.width, codec.height = width, height
        to_and_fro = cycle(pictures + pictures[-2:0:-1])
        for index, picture in enumerate(islice(to_and_fro, round(seconds * FPS))):
            picture.pts = index
            container.mux(stream.encode(picture))
        container.mux(stream.encode())


def timed(video: Path, max_fps: float | None) -> float:
    start = time.perf_counter()
    clip = estimate_pose(video, max_fps, device="cpu", cache=False)
    seconds = time.perf_counter() - start
    assert np.isfinite(clip.joints).all(axis=(1, 2)).mean() > 0.95
    return seconds


def mediapipe(video: Path, python: str) -> tuple[np.ndarray, float]:
    script, output = Path(__file__).with_name("pose_mediapipe.py"), f"{video}.npz"
    subprocess.run([python, script, video, output], check=True, capture_output=True)
    with np.load(output) as result:
        return result["joints"], float(result["seconds"])


def from_hips(joints: np.ndarray) -> np.ndarray:
    """MediaPipe's hips stay at the origin, while ours rise and fall."""
    return joints - joints[:, 23:25].mean(axis=1, keepdims=True)


def agreement(video: Path, python: str) -> str:
    """OpenCV rounds colours in its own way, so both sides also get an uncompressed copy."""
    same_pixels = video.with_suffix(".nut")
    with av.open(str(same_pixels), "w") as container:
        stream = container.add_stream("rawvideo", FPS, pix_fmt="rgb24")
        for frame in read_frames(video):
            if not (codec := stream.codec_context).is_open:
                codec.width, codec.height = frame.size
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame.rgb(), format="rgb24")))
    options = {"max_fps": None, "cache": False, "estimator": BlazePose(smooth=False)}
    videos = same_pixels, video
    ours_exact, ours = (from_hips(estimate_pose(each, **options).joints) for each in videos)
    exact, rounded = (from_hips(mediapipe(each, python)[0]) for each in videos)
    same_pixels.unlink()
    pairs = [(ours_exact, exact), (ours, rounded), (exact, rounded)]
    apart = [1000 * np.nanmean(np.linalg.norm(a - b, axis=2)) for a, b in pairs]
    return (
        "{:.1f} mm from MediaPipe on the same pixels, {:.1f} mm on the H.264 file; "
        "MediaPipe differs from itself by {:.1f} mm between the two"
    ).format(*apart)


def frames_and_reads(video: Path) -> tuple[int, int]:
    reads = []

    class Counted(BlazePose):
        name = "counted"

        def estimate(self, frame, regions, runtime):
            reads.extend(regions)
            return super().estimate(frame, regions, runtime)

    return len(estimate_pose(video, None, "cpu", cache=False, estimator=Counted())), len(reads)


def speeds(video: Path, python: str, repeats: int) -> str:
    frames, reads = frames_and_reads(video)
    runs = [
        (mediapipe(video, python)[1], timed(video, None), timed(video, 15)) for _ in range(repeats)
    ]
    theirs, every, default = frames / np.min(runs, axis=0)
    return (
        f"MediaPipe {theirs:5.1f} fps | every frame {every:5.1f} fps, {every / theirs:.2f}x | "
        f"default {default:5.1f} fps, {default / theirs:.2f}x | {reads} reads in {frames} frames"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--mediapipe", required=True, help="a Python that has mediapipe 0.10.21")
    parser.add_argument("--sizes", type=int, nargs="+", default=[540, 1080])
    parser.add_argument("--cores", type=int, nargs="*", default=[1, 2])
    parser.add_argument("--seconds", type=float, nargs="+", default=[3, 60])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    machine, vnni = describe_machine(), "with" if uses_vnni() else "no"
    print(f"{machine['processor']}, {machine['instruction_set']}, {vnni} VNNI")
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder) / "video.mp4"
        for size, seconds in product(arguments.sizes, arguments.seconds):
            reencode(arguments.video, video, size, seconds)
            if seconds == min(arguments.seconds):  # An uncompressed minute takes gigabytes.
                print(f"{size:4}p: {agreement(video, arguments.mediapipe)}", flush=True)
            for count in (count for count in arguments.cores if count <= len(cores)):
                os.sched_setaffinity(0, cores[:count])
                result = speeds(video, arguments.mediapipe, arguments.repeats)
                print(f"{size:4}p, {seconds:2g} s, {count} core(s): {result}", flush=True)
                os.sched_setaffinity(0, cores)


if __name__ == "__main__":
    main()
