"""Counting with no model: how right and how fast it is, and how far cameras agree on angles.

ANYVIEW_DATA=data python benchmarks/repetitions.py [build/cpp/benchmarks/count_speed]

The settings were chosen on the first seven subjects of MSRC-12, on UI-PRMD and on the gym videos,
whose ranges are model-labelled. MSRC-12's other subjects are the check.
"""

import subprocess
import sys
import tempfile
from itertools import combinations
from pathlib import Path

import click
import numpy as np

import anyview
from racing import duration, header, one_core, race, row
from real_data import folder

TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS / "python"))
import real_sets  # noqa: E402


def counts():
    header("Recordings", "How many", "Within one", "Exact")
    exercises = real_sets.listed(folder("ui-prmd"))
    gestures = real_sets.msrc12(folder("msrc12"))
    flat = [(anyview.Clip(it.joints[..., :2] * (1, -1), it.layout, 15), n) for it, n in gestures]
    for name, recordings in {
        "MSRC-12, subjects 1 to 7": real_sets.msrc12(folder("msrc12"), range(1, 8)),
        "MSRC-12, subjects 8 to 15": real_sets.msrc12(folder("msrc12"), range(8, 16)),
        "MSRC-12 without depth": flat,
        "UI-PRMD": exercises,
        "UI-PRMD, a rest of 30 s after each": [
            real_sets.with_pauses(*it, 30, False) for it in exercises
        ],
        "UI-PRMD, a hold of 10 s in each": [
            real_sets.with_pauses(*it, 10, True) for it in exercises
        ],
        "Gym videos of three or more": real_sets.listed(folder("gym")),
    }.items():
        errors = np.abs(real_sets.miscounts(recordings))
        row(name, len(errors), f"{np.mean(errors <= 1):.1%}", f"{np.mean(errors == 0):.1%}")


def false_sets():
    header("Videos in which nothing repeats", "How many", "With a set")
    for name, paths in {
        "Falls and daily life": sorted(folder("falls").glob("*.mp4")),
        "One push-up": sorted(folder("gym").glob("one_push_up/*.mp4")),
    }.items():
        row(name, len(paths), sum(bool(anyview.count(path)) for path in paths))


def angles():
    header("Degrees between two of three cameras", "Median", "90% are under")
    clips = [anyview.estimate_pose(folder("videos") / f"balance_cam{k}.mp4") for k in (1, 2, 3)]
    seen = [
        {name: np.interp(clips[0].times, clip.times, it) for name, it in clip.angles().items()}
        for clip in clips
    ]
    for joint in ("knee", "hip", "elbow", "shoulder"):
        names = (f"left_{joint}", f"right_{joint}")
        apart = np.abs([a[name] - b[name] for a, b in combinations(seen, 2) for name in names])
        row(joint.capitalize(), *(f"{it:.0f}" for it in np.nanpercentile(apart, (50, 90))))


def speed(program):
    header("An hour of UI-PRMD at 30 frames a second", "Time")
    joints = np.concatenate([clip.joints for clip, _ in real_sets.listed(folder("ui-prmd"))])
    hour = anyview.Clip(np.resize(joints, (108_000, *joints.shape[1:])), "openni15", 30)
    found = sum(len(it.repetitions) for it in anyview.count(hour))

    def push():
        counter = anyview.Counter(hour.layout)
        for skeleton, seconds in zip(hour.joints, hour.times.tolist(), strict=True):
            counter.push(skeleton, seconds)

    def output_of(*command):
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    with tempfile.TemporaryDirectory() as temporary, one_core():
        raw, saved = Path(temporary, "hour.f32"), Path(temporary, "hour.npz")
        anyview.write_clip(hour, saved)
        if program:
            hour.joints.tofile(raw)
            model = TESTS / "models" / "version1" / "ksc.anyview"
            same, whole, slow = map(float, output_of(program, model, raw).split())
            assert same == found
            row("C++", f"{duration(whole)}; one push in 10,000 takes {duration(slow)}")
        command = (sys.executable, "-m", "anyview", "count", saved, "--json")
        times = race(lambda: anyview.count(hour), push, lambda: output_of(*command), rounds=3)
    for name, seconds in zip(("anyview.count", "Counter.push", "The command"), times, strict=True):
        row(name, duration(seconds))


@click.command(help=__doc__)
@click.argument("program", required=False, type=click.Path(exists=True))
def main(program):
    counts()
    false_sets()
    angles()
    speed(program)


if __name__ == "__main__":
    main()
