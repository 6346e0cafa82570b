"""Measures skeletons on real video: coverage, agreement between cameras, and identities.

The videos are from IXMAS (Weinland, Ronfard and Boyer) and Pose2Sim (Pagnon, Domalain and Reveret),
in ANYVIEW_DATA. They have no true skeletons, so three cameras are checked against each other. The
tracker's settings were chosen with these videos in sight.
"""

import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation

import real_data
from anyview import Clip
from anyview.pose import LiveTracker, estimate_many, estimate_pose, track_people
from anyview.video import VideoWriter, read_frames

LIMBS = [*range(11, 17), *range(23, 29)]  # Shoulders to wrists, and hips to ankles.


def disagreement(a: Clip, b: Clip) -> float:
    """Mean millimetres between limb joints after one rotation for the whole clip."""
    first, second = (clip.joints[:, LIMBS].reshape(-1, 3) for clip in (a, b))
    rotation, _ = Rotation.align_vectors(first, second)
    return 1000 * np.linalg.norm(first - rotation.apply(second), axis=1).mean()


def tilt(source: Path, target: Path, degrees: float) -> Path:
    """The video at half size, as a camera rolled about its axis would have filmed it."""
    with VideoWriter(target) as writer:
        for frame in read_frames(source, 15):
            image = Image.fromarray(frame.rgb()).reduce(2)
            turned = image.rotate(degrees, Image.Resampling.BILINEAR, expand=True)
            writer.write(np.asarray(turned), frame.seconds)
    return target


def cameras(videos: Path) -> None:
    paths = {k: videos / f"balance_cam{k}.mp4" for k in (1, 2, 3)}
    for max_fps in (None, 15):
        clips = {k: estimate_pose(path, max_fps, cache=False) for k, path in paths.items()}
        for a, b in combinations(clips, 2):
            print(
                f"cameras {a} and {b}, max_fps={max_fps}: {disagreement(clips[a], clips[b]):.0f} mm"
            )
    with tempfile.TemporaryDirectory() as folder:
        for k, path in paths.items():
            for degrees in (50, -110):
                tilted = estimate_pose(tilt(path, Path(folder) / "a.mp4", degrees), cache=False)
                worst = max(disagreement(tilted, clips[other]) for other in clips if other != k)
                print(f"camera {k} tilted by {degrees} against the worse other: {worst:.0f} mm")


def identities(videos: Path) -> None:
    """The woman stands in front, so her hips are far below the man's in every frame."""
    for max_fps in (None, 15):
        people = track_people(videos / "two_people_cam1.mp4", max_fps, cache=False)
        man, woman = sorted(
            (each.pixels[:, 23:25].mean(axis=1) for each in people), key=lambda p: p[0, 0]
        )
        kept = (woman[:, 1] > man[:, 1] + 200).sum()
        print(f"two people, max_fps={max_fps}: identities right in {kept} of {len(man)} frames")


def coverage(ixmas: Path) -> None:
    paths = sorted(ixmas.glob("*/*.mp4"))
    frames = sum(1 for path in paths for _ in read_frames(path, 15))
    clips = [clip for clip in estimate_many(paths) if isinstance(clip, Clip)]
    seen = sum(np.isfinite(clip.joints[:, 0, 0]).sum() for clip in clips)
    print(f"IXMAS: a pose in {100 * seen / frames:.1f}% of {frames} frames, {len(clips)} clips")


def people_found(jhmdb: Path) -> None:
    def live(path: Path) -> bool:
        tracker = LiveTracker()
        return any(map(tracker.push, read_frames(path, 15)))

    paths = sorted(jhmdb.glob("*/*.mp4"))
    in_files = np.mean([isinstance(clip, Clip) for clip in estimate_many(paths)])
    print(f"JHMDB: a person in {in_files:.1%} of files, {np.mean([*map(live, paths)]):.1%} live")


if __name__ == "__main__":
    cameras(real_data.folder("videos"))
    identities(real_data.folder("videos"))
    coverage(real_data.folder("ixmas"))
    people_found(real_data.folder("jhmdb"))
