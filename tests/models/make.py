"""Stores small mannequin models, with their answers, for the format version of this release.

    python tests/models/make.py FOLDER

Every later release must open them, so a stored folder is never written again.
"""

import json
import sys
from itertools import product
from pathlib import Path

import numpy as np

import anyview
from anyview import mannequin

ACTIONS = ["bow", "kick", "wave"]
LAYOUT = "openni15"

folder = Path(sys.argv[1])
folder.mkdir()


def as_stored(clip):
    return anyview.Clip(clip.joints, LAYOUT, fps=15)


take = mannequin.perform(ACTIONS, seed=77, pause=1)
recording = as_stored(take.clip(LAYOUT, heading=40, noise=0.003))
recording.joints.astype("<f4").tofile(folder / "recording.f32")
clip, expected = recording[12:48], {}
meeting = mannequin.interact("handshake", seed=77, pause=1).scene(LAYOUT, heading=40, noise=0.003)
meeting = anyview.Scene(map(as_stored, meeting.people))
np.array([person.joints for person in meeting.people], "<f4").tofile(folder / "meeting.f32")
for descriptor in (anyview.KSC(samples=6), anyview.LARP(frames=8, bins=1), anyview.Relational(128)):
    clips, labels = mannequin.labelled_clips(8, ACTIONS, layout=LAYOUT)
    if descriptor.name == "relational":  # It holds actions between two people as well.
        for action, seed in product(("handshake", "push"), range(6)):
            clips.append(mannequin.interact(action, seed).scene(LAYOUT, noise=0.005))
            labels.append(action)
    model = anyview.Recognizer(descriptor).fit(clips, labels)
    model.save(folder / f"{descriptor.name}.anyview")
    expected[descriptor.name] = {
        "margins": model.decision_function([clip])[0].tolist(),
        "result": model.recognize(clip)._asdict(),
        "segments": [segment.label for segment in model.segment(recording)],
    }
expected["meeting"] = model.recognize(meeting)._asdict()
(folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
