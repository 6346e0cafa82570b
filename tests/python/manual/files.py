"""The files that the examples speak of, all performed by the mannequin."""

import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

import anyview
from anyview import datasets, mannequin
from anyview.pose.networks.weights import LANDMARKS
from pose.estimators.test_vnect import write_model

# The nearest that the mannequin has to the labels in the manual's lists.
ACTED_AS = {"fall": "bow", "sit down": "squat"}
SET_ACTIONS = ("wave", "kick")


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


def set_takes(folder, cameras=(1,)):
    """For a small data set: numbers for the action, subject and camera, and the performance."""
    folder.mkdir()
    for (number, action), subject, camera in product(enumerate(SET_ACTIONS, 1), (1, 2, 3), cameras):
        yield (
            number,
            subject,
            camera,
            mannequin.perform(action, 10 * camera + subject, person=subject),
        )


def nucla(folder):
    for action, subject, camera, take in set_takes(folder, cameras=(1, 2, 3)):
        content = {"skeletons": take.clip(heading=30 * camera, noise=0.005).joints.tolist()}
        (folder / f"a0{action}_s0{subject}_e00_v0{camera}.json").write_text(json.dumps(content))


def ixmas(folder):
    for action, subject, camera, take in set_takes(folder, cameras=(0, 1)):
        name = f"{'a' * subject}1_0{action}_{SET_ACTIONS[action - 1]}_cam{camera}_frames_0_30.mp4"
        take.write_video(folder / name, heading=30 * camera)


def msr_action3d(folder):
    for action, subject, _, take in set_takes(folder):
        rows = np.insert(take.clip(noise=0.005).joints[:, MSR_ORDER].reshape(-1, 3), 3, 1, axis=1)
        np.savetxt(folder / f"a0{action}_s0{subject}_e01_skeleton3D.txt", rows)


def utkinect(folder):
    labels = ""
    for action, subject, _, take in set_takes(folder):
        joints, name = take.clip(noise=0.005).joints, f"s0{subject}_e0{action}"
        numbers = 4 * np.arange(len(joints))
        np.savetxt(folder / f"joints_{name}.txt", np.c_[numbers, joints.reshape(len(joints), -1)])
        labels += f"{name}\n{SET_ACTIONS[action - 1]}: 0 {numbers[-1]}\n"
    (folder / "actionLabel.txt").write_text(labels)


MSR_ORDER = np.array([5, 9, 3, 2, 13, 17, 1, 6, 10, 7, 11, 8, 12, 14, 18, 15, 19, 16, 20, 4]) - 1
MAKERS = {
    "workout.mp4": lambda path: save(mannequin.perform(["squat"] * 5, 9, pause=0.5), path),
    "hall.mp4": lambda path: save(mannequin.perform(ACTED_AS["fall"], 9, pause=2), path),
    "data/nucla": nucla,
    "data/ixmas": ixmas,
    "data/msraction3d": msr_action3d,
    "data/utkinect": utkinect,
    # The heavy model has the inputs and outputs of the usual one.
    "models/pose_landmark_heavy.tflite": lambda path: path.write_bytes(LANDMARKS.read()),
    "vnect.onnx": write_model,
}
