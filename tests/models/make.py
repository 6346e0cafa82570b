"""Stores small mannequin models, with their answers, for the format version of this release.

    python tests/models/make.py FOLDER

Every later release must open them, so a stored folder is never written again.
"""

import json
import sys
from pathlib import Path

import anyview
from anyview import mannequin

ACTIONS = ["bow", "kick", "wave"]
LAYOUT = "openni15"

folder = Path(sys.argv[1])
folder.mkdir()
recording = mannequin.perform(ACTIONS, seed=77, pause=1).clip(LAYOUT, heading=40, noise=0.003)
recording.joints.astype("<f4").tofile(folder / "recording.f32")
clip, expected = recording[12:48], {}
for descriptor in (anyview.KSC(samples=6), anyview.LARP(frames=8, bins=1), anyview.Relational(128)):
    model = anyview.Recognizer(descriptor).fit(*mannequin.labelled_clips(8, ACTIONS, layout=LAYOUT))
    model.save(folder / f"{descriptor.name}.anyview")
    expected[descriptor.name] = {
        "margins": model.decision_function([clip])[0].tolist(),
        "result": model.recognize(clip)._asdict(),
        "segments": [segment.label for segment in model.segment(recording)],
    }
(folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
