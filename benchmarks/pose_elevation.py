"""Recognition of mannequin videos against the camera's elevation, trained on level cameras.

From above, a skeleton is still found but is wrong, because the network draws an upright body into
the head and shoulders. Neither turning the crop nor BlazePose's heavy model cures that; try them
with --estimator.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import anyview
from anyview import mannequin
from anyview.pose import BlazePose, estimate_many

TRAINING_HEADINGS = (0, 50, -50)
TEST_HEADINGS = (-25, 25)


@dataclass(frozen=True)
class Rotations(BlazePose):
    """Starts each track from the one of eight rotations that the network is surest of."""

    name = "rotations"

    def detect(self, frame, view, runtime):
        found = []
        for detection in super().detect(frame, view, runtime):
            regions = [detection.region.nudged(k * np.pi / 4, 1) for k in range(8)]
            poses = self.estimate(frame, regions, runtime)
            best = max(poses, key=lambda pose: pose.presence * pose.confidence.mean())
            found.append(detection._replace(region=best.region))
        return found


def film(
    folder: Path, shots: list[tuple[int, int]], elevation: int
) -> tuple[list[Path], list[str]]:
    """Every action by each (person, heading)."""
    paths, labels = [], []
    for person, heading in shots:
        for action in mannequin.ACTIONS:
            paths.append(folder / f"{action} {person} {heading} {elevation}.mp4")
            labels.append(action)
            if not paths[-1].exists():
                take = mannequin.perform(action, seed=person)
                take.write_video(paths[-1], heading=heading, elevation=elevation)
    return paths, labels


def measure(folder: Path, arguments: argparse.Namespace) -> None:
    options = {"estimator": arguments.estimator, "n_jobs": arguments.jobs}
    paths, labels = film(folder, list(enumerate(TRAINING_HEADINGS)), 0)
    model = anyview.Recognizer().fit(list(estimate_many(paths, **options)), labels)
    shots = [(100 + k, TEST_HEADINGS[k % 2]) for k in range(arguments.people)]
    for elevation in arguments.elevations:
        paths, labels = film(folder, shots, elevation)
        right, coverage = 0, []
        for clip, label in zip(estimate_many(paths, **options), labels, strict=True):
            found = isinstance(clip, anyview.Clip)  # A clip without a pose counts as wrong.
            right += found and model.predict([clip])[0] == label
            coverage.append(np.isfinite(clip.joints[:, 0, 0]).mean() if found else 0)
        print(
            f"{elevation:2} degrees: {right / len(labels):.0%} of {len(labels)} closest, "
            f"a pose in {100 * np.mean(coverage):.0f}% of frames",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--elevations", type=int, nargs="+", default=[0, 30, 45, 60, 75, 90])
    parser.add_argument("--people", type=int, default=3, help="test performers")
    parser.add_argument("--estimator", help='another landmark model, or "rotations"')
    parser.add_argument("--videos", type=Path, help="a folder that keeps the videos between runs")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(arguments.videos or Path(folder), arguments)


if __name__ == "__main__":
    main()
