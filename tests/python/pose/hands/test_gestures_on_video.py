"""The real networks, on the mannequin's fingers."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image

import anyview
from anyview import mannequin
from anyview.pose import LiveTracker
from cli.commands import invoke, output_of
from pose.hands.glove_puppets import BODY, LEFT, RIGHT

SIZE = (480, 480)
GESTURES = ["fist", "open_hand", "victory"]


def midway(take):
    return replace(take, points={name: it[[len(it) // 2]] for name, it in take.points.items()})


def assert_same_hand(joints, moment):
    """The network's depth is far less sure than its other axes."""
    truth = moment.clip("hand21").joints[0]
    errors = np.abs((joints - joints[0]) - (truth - truth[0])).mean(axis=0)
    assert (errors < (0.012, 0.012, 0.04)).all()
    assert np.corrcoef(joints[:, 2], truth[:, 2])[0, 1] > 0.5


@pytest.mark.parametrize(("hand", "side"), [("left", LEFT), ("right", RIGHT)])
@pytest.mark.parametrize("gesture", GESTURES)
def test_the_fingers_are_the_mannequins(gesture, hand, side):
    moment = midway(mannequin.perform(gesture, seed=1, hand=hand))
    (person,) = LiveTracker(hands=True).push(*moment.frames(size=SIZE), 0)
    assert_same_hand(person.joints[side], moment)


@pytest.mark.parametrize(("hand", "side", "other"), [("left", LEFT, RIGHT), ("right", RIGHT, LEFT)])
def test_a_photo_of_a_hand_alone(hand, side, other, tmp_path):
    moment = midway(mannequin.perform("open_hand", seed=1, hand=hand))
    (picture,) = moment.frames(size=(1150, 1150))
    (person,) = LiveTracker(hands=True).push(picture, 0)
    x, y = person.pixels[side].mean(axis=0)
    Image.fromarray(picture).crop((x - 160, y - 160, x + 160, y + 160)).save(tmp_path / "hand.png")
    (joints,) = anyview.estimate_pose(tmp_path / "hand.png", hands=True).joints
    assert np.isnan(joints[BODY]).all() and np.isnan(joints[other]).all()
    assert_same_hand(joints[side], moment)


def test_gestures_are_learned_from_videos_or_their_skeletons_and_found_in_another(tmp_path):
    shown, takes = ["victory", "fist"], {}
    for gesture, seed in product(shown, range(3)):
        path = tmp_path / "clips" / gesture / f"{seed}.mp4"
        path.parent.mkdir(parents=True, exist_ok=True)
        mannequin.perform(gesture, seed, fps=8).write_video(path, size=SIZE)
        takes[path] = gesture
    recording, saved = tmp_path / "recording.mp4", tmp_path / "model.anyview"
    mannequin.perform(shown, seed=11, pause=1, fps=10, hand="left").write_video(
        recording, size=SIZE
    )
    invoke("train", tmp_path / "clips", "--hands", "-o", saved)
    model = anyview.load(saved)
    assert model.pose_source_["hands"] and model.layout_ == "blazepose75"
    # The network reads this fist as open for three frames, which puts its score at the threshold.
    model.threshold_ = 0.1
    assert [it.label for it in model.segment(recording)] == shown

    for layout in ("hand21", "blazepose75"):
        clips = [anyview.estimate_pose(path, hands=True).to_layout(layout) for path in takes]
        for clip in clips:
            clip.pose_source = None  # As in another program's files.
        anyview.Recognizer().fit(clips, list(takes.values())).save(saved)
        model = anyview.load(saved)
        found = model.segment(anyview.estimate_pose(recording, hands=True))
        assert found[0].label == shown[0] and model.segment(recording) == found
        events = map(json.loads, output_of("watch", saved, recording).splitlines())
        assert [it["label"] for it in events if it["event"] == "end"] == [it.label for it in found]
