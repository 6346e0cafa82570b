"""The files that the examples speak of, all performed by the mannequin."""

import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

import anyview
from anyview import datasets, mannequin

# The nearest that the mannequin has to the labels in the manual's lists.
ACTED_AS = {"fall": "bow", "sit down": "squat"}
SET_ACTIONS = ("wave", "kick")
CLOSE_UP = (480, 480)


def make_common(folder):
    """What the README has its reader make, and every page takes for granted."""
    for action, take in product(("wave", "kick"), (1, 2, 3)):
        save(mannequin.perform(action, take), folder / "moves" / action / f"{take}.mp4")
    mannequin.perform("wave", 9).write_video(folder / "new.mp4", heading=30)
    anyview.write_clip(anyview.estimate_pose(folder / "new.mp4"), folder / "take.csv")
    moves = datasets.load(folder / "moves")
    anyview.Recognizer().fit(moves.clips, moves.labels).save(folder / "moves.anyview")


def provide_for(code):
    for name in MAKERS.keys() & set(re.findall(r"[\w./-]+", code)):
        if not (path := Path(name)).exists():
            path.parent.mkdir(exist_ok=True)
            MAKERS[name](path)


def record_as_listed(listing):
    """Makes the recordings that a list names, with each action at its listed time."""
    by_file = {}
    for sample in datasets.load(listing):
        by_file.setdefault(sample.path, []).append(sample)
    for seed, (path, samples) in enumerate(by_file.items()):
        actions = [ACTED_AS.get(it.label, it.label) for it in samples]
        if samples[0].excerpt:
            spans = [(it.excerpt.start, it.excerpt.end) for it in samples]
            save(retimed(mannequin.perform(actions, seed, pause=1), spans), path)
        else:
            save(mannequin.perform(actions, seed), path)


def retimed(take, spans):
    length = len(next(iter(take.points.values())))
    wanted = [0, *np.ravel(spans), spans[-1][1] + 1]
    performed = [0, *np.ravel([it[:2] for it in take.ranges]) * take.fps, length - 1]
    frames = (
        np.interp(np.arange(0, wanted[-1], 1 / take.fps), wanted, performed).round().astype(int)
    )
    return replace(take, points={name: path[frames] for name, path in take.points.items()})


def save(take, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".mp4":
        take.write_video(path)
    else:
        anyview.write_clip(take.clip(noise=0.005), path)


def nucla(folder):
    folder.mkdir()
    for (number, action), subject, camera in product(enumerate(SET_ACTIONS, 1), (1, 2), (1, 2, 3)):
        take = mannequin.perform(action, 10 * camera + subject, person=subject)
        content = {"skeletons": take.clip(heading=30 * camera, noise=0.005).joints.tolist()}
        (folder / f"a0{number}_s0{subject}_e00_v0{camera}.json").write_text(json.dumps(content))


def gestures(folder):
    for gesture, take in product(("point", "swipe"), (1, 2, 3)):
        (folder / gesture).mkdir(parents=True, exist_ok=True)
        mannequin.perform(gesture, take).write_video(
            folder / gesture / f"{take}.mp4", size=CLOSE_UP
        )


MAKERS = {
    "workout.mp4": lambda path: save(mannequin.perform(["squat"] * 5, 9, pause=0.5), path),
    "gestures": gestures,
    "sign.mp4": lambda path: mannequin.perform("swipe", 9).write_video(path, size=CLOSE_UP),
    "data/nucla": nucla,
}
