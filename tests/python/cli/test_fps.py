"""--fps on every command that reads a file."""

import json

import numpy as np
import pytest
from PIL import Image

import anyview
from anyview import mannequin
from anyview.video import VideoWriter
from cli.commands import output_of


@pytest.fixture(scope="module")
def slow_motion(tmp_path_factory):
    take = mannequin.perform("jumping_jack", 7, pause=1, fps=45)
    path = tmp_path_factory.mktemp("slow") / "slow.mp4"
    with VideoWriter(path, 15) as writer:
        for image in take.frames():
            writer.write(image)
    return path, take.ranges[0]


def test_slow_motion_is_read_on_the_real_clock(slow_motion, studio):
    (path, truth), model = slow_motion, studio / "moves.anyview"
    found = json.loads(output_of("predict", model, path, "--segments", "--json", "--fps", 45))
    events = map(json.loads, output_of("watch", model, path, "--fps", 45).splitlines())
    for actions in (found, [event for event in events if event["event"] == "end"]):
        assert {action["label"] for action in actions} == {truth.label}
        assert (actions[0]["start"], actions[-1]["end"]) == pytest.approx(truth[:2], abs=1.2)


def test_a_folder_of_frames_has_the_given_rate(tmp_path):
    for number, image in zip(range(8), mannequin.perform("wave").frames(), strict=False):
        Image.fromarray(image).save(tmp_path / f"{number}.png")
    times = json.loads(output_of("pose", tmp_path, "--json", "--fps", 10))["times"]
    assert times == pytest.approx(np.arange(8) / 10, abs=1e-4)


def test_skeleton_files_without_a_clock(tmp_path):
    for action in ("wave", "kick"):
        (tmp_path / action).mkdir()
        for person in range(3):
            joints = mannequin.perform(action, person).clip().joints
            np.savez(tmp_path / action / f"{person}.npz", joints=joints, layout="kinect20")
    model, wave = tmp_path / "moves.anyview", tmp_path / "wave" / "0.npz"
    assert "100" in output_of("evaluate", tmp_path, "--fps", 15)
    output_of("train", tmp_path, "-o", model, "--fps", 15)
    assert "wave " in output_of("predict", model, wave, "--fps", 15)
    output_of("pose", wave, "--fps", 15, "--up", "y", "-o", tmp_path / "timed.npz")
    timed = anyview.read_clip(tmp_path / "timed.npz")
    assert (timed.up, timed.times[15]) == ("y", 1)
