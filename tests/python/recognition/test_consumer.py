"""C++ programs, built against anyview as a user would, answer as Python does."""

import os
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import anyview
from anyview import mannequin
from anyview.video import read_frames
from samples import ACTIONS, DESCRIPTORS, trained

BUILDS = os.environ.get("ANYVIEW_CONSUMERS", "").split()
EXAMPLE = os.environ.get("ANYVIEW_EXAMPLE")

pytestmark = pytest.mark.skipif(not BUILDS, reason="ANYVIEW_CONSUMERS names no build")


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_cpp_gets_the_same_scores(descriptor, tmp_path):
    model, clip = trained(descriptor), mannequin.perform(ACTIONS, seed=77, pause=1.5).clip()
    model.save(tmp_path / "moves.anyview")
    frames = np.column_stack([clip.times, clip.joints.reshape(len(clip), -1)])
    text = "\n".join(" ".join(map(repr, frame)) for frame in frames.tolist())

    def run(program):
        command = [program.resolve(), "moves.anyview"]
        return subprocess.check_output(command, input=text, text=True, cwd=tmp_path).splitlines()

    for build in map(Path, BUILDS):
        scores, *segments = map(str.split, run(build / "answers"))
        expected = [*model.decision_function([clip])[0], model.recognize(clip).score]
        assert list(map(float, scores)) == pytest.approx(expected, abs=1e-5)
        for (label, *numbers), segment in zip(segments, model.segment(clip), strict=True):
            expected = (segment.label, segment.start, segment.end, segment.score)
            assert (label, *map(float, numbers)) == pytest.approx(expected, abs=1e-5)
        assert [line.split()[0] for line in run(build / "watch")] == ACTIONS


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "pose.weights"
    subprocess.run([sys.executable, "-m", "anyview", "weights", "-o", path], check=True)
    return path


def same_news(model, weights, frames):
    """The kinds of news in these RGB frames, once C++ and Python have agreed on all of it."""
    stream, told = anyview.load(model).video_stream(device="cpu"), []
    updates = [it for seconds, image in frames for it in stream.push(image, seconds)]
    for each in updates + stream.finish():
        who = each.person, -1 if each.partner is None else each.partner
        if each.presence:
            told.append((each.presence.kind, each.person, *each.presence[1:]))
        for it in each.update.events:
            told.append((f"{it.kind}:{it.label}", *who, it.start, it.end, it.score, it.time))
    height, width, _ = frames[0][1].shape
    command = [Path(BUILDS[0], "events"), model, weights, str(width), str(height)]
    fed = b"".join(struct.pack("d", seconds) + image.tobytes() for seconds, image in frames)
    lines = map(str.split, subprocess.check_output(command, input=fed).decode().splitlines())
    assert [(kind, *map(float, numbers)) for kind, *numbers in lines] == told
    return [kind for kind, *_ in told]


def frames_of(video):
    return [(frame.seconds, frame.rgb()) for frame in read_frames(video, 15)]


def test_cpp_gets_the_same_events_from_pixels(studio, weights):
    frames = frames_of(studio / "long.mp4")
    wall = np.repeat(frames[0][1][:, :1], frames[0][1].shape[1], axis=1)
    frames += [(frames[-1][0] + step / 2, wall) for step in range(1, 7)]
    actions = [f"{kind}:{it}" for it in ("wave", "jumping_jack") for kind in ("start", "end")]
    assert same_news(studio / "moves.anyview", weights, frames) == ["appeared", *actions, "lost"]


@pytest.mark.skipif(not EXAMPLE, reason="ANYVIEW_EXAMPLE names no build of examples/camera")
def test_the_example_prints_what_happens(studio, weights):
    command = [EXAMPLE, studio / "moves.anyview", weights, studio / "long.mp4"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert [line.split()[2] for line in lines] == ["appeared", "wave", "jumping_jack"]
    missing = subprocess.run([*command[:3], "absent.mp4"], capture_output=True, text=True)
    assert missing.returncode == 1 and "cannot open absent.mp4" in missing.stderr
