"""Models saved by earlier releases still open, and give the same answers."""

import json
from pathlib import Path

import numpy as np
import pytest

import anyview
from anyview.training.descriptors import BY_NAME

STORED = sorted((Path(__file__).parents[2] / "models").glob("*/*.anyview"))


def test_each_descriptor_has_a_stored_model():
    assert {path.stem for path in STORED} == set(BY_NAME)


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_stored_model(path, isa):
    expected = json.loads(path.with_name("expected.json").read_text())[path.stem]
    joints = np.fromfile(path.with_name("recording.f32"), "<f4").reshape(-1, 15, 3)
    model, recording = anyview.load(path), anyview.Clip(joints, "openni15", fps=15)
    clip = recording[12:48]
    assert model.decision_function([clip])[0] == pytest.approx(expected["margins"], abs=1e-3)
    assert model.recognize(clip)._asdict() == pytest.approx(expected["result"], abs=1e-3)
    assert [segment.label for segment in model.segment(recording)] == expected["segments"]


@pytest.mark.parametrize("version", ["version2", "version3"])
def test_stored_model_of_two_people(version, isa):
    folder = Path(__file__).parents[2] / "models" / version
    joints = np.fromfile(folder / "meeting.f32", "<f4").reshape(2, -1, 15, 3)
    scene = anyview.Scene([anyview.Clip(person, "openni15", fps=15) for person in joints])
    model = anyview.load(folder / "relational.anyview")
    expected = json.loads((folder / "expected.json").read_text())["meeting"]
    assert model.recognize(scene)._asdict() == pytest.approx(expected, abs=1e-3)
    assert [it.label for it in model.segment(scene) if it.partner] == ["handshake"]
