import json
import shutil

import numpy as np
import pytest

import anyview
from anyview import mannequin, write_clip

WORDS = ("explain", "moves.anyview")


def test_the_text_and_the_json_agree_with_predict(run):
    why, text = json.loads(run(*WORDS, "wave.csv", "--json").stdout), run(*WORDS, "wave.csv").stdout
    (answer,) = json.loads(run("predict", "moves.anyview", "wave.csv", "--json").stdout)
    assert {"file": why["file"], **why["result"]} == answer
    assert why["reason"] in text.splitlines()
    lines = [line.split() for line in text.splitlines()]
    assert all([label, f"{score:.2f}"] in lines for label, score in why["scores"].items())
    assert ["right", "arm", f"{why['parts']['right arm']:+.1f}", "for"] in lines
    assert len(why["moments"]) == 6


def test_a_stretch_that_was_turned_down_can_be_looked_at(run):
    write_clip(mannequin.perform(["squat", "wave"], 9, pause=3).clip(noise=0.005), "long.npz")
    words = (*WORDS, "long.npz", "--threshold", 0.999)
    assert "0 actions found, and 2 turned down" in run(*words, "-o", "why.png").stdout
    squat, _ = json.loads(run(*words, "--json").stdout)["stretches"]
    closer = run(*words, "--start", squat["start"], "--end", squat["end"], "--json")
    assert json.loads(closer.stdout)["reason"] == squat["reason"]
    assert "in this range" in run(*words, "--start", 100, status=1).stderr
    assert "has no label 'bow'" in run(*words, "--label", "bow", status=1).stderr


@pytest.mark.parametrize("name", ["why.png", "why.svg", "why.pdf"])
def test_a_picture_replaces_only_an_explanation_unless_forced(name, run, here):
    (here / name).write_text("mine")
    assert "is not an explanation" in run(*WORDS, "wave.csv", "-o", name, status=1).stderr
    assert (here / name).read_text() == "mine"
    run(*WORDS, "wave.csv", "-o", name, "--force")
    run(*WORDS, "kick.csv", "-o", name)


def test_nobody_is_an_answer(run, here):
    write_clip(anyview.Clip(np.zeros((9, 20, 3)), "kinect20", 15), "empty.npz")
    result = run(*WORDS, "empty.npz", "--json", "-o", "why.png")
    assert json.loads(result.stdout)["result"]["status"] == "nobody"
    assert "nothing to draw" in result.stderr and not (here / "why.png").exists()


def test_a_video_is_drawn_with_its_frames(run, here, studio):
    shutil.copy(studio / "moves.anyview", here)
    for name, stills in (("wave0.mp4", 6), ("long.mp4", 2)):
        run(*WORDS, studio / name, "-o", "why.svg")
        assert (here / "why.svg").read_text().count("<image ") == stills


@pytest.mark.parametrize("pause", [0, 4])
def test_labels_and_paths_stay_text_in_the_picture(run, here, pause):
    hostile = r"_$\bad$ <b>"
    clips, labels = mannequin.labelled_clips(3, ["kick", "wave"])
    labels = [hostile if it == "wave" else "\x1b[2J" for it in labels]
    anyview.Recognizer("ksc").fit(clips, labels).save("moves.anyview")
    write_clip(mannequin.perform("wave", 1, pause=pause).clip(noise=0.005), r"$\x$.npz")
    assert "\x1b" not in run(*WORDS, r"$\x$.npz", "-o", "why.svg").stdout
    picture = (here / "why.svg").read_text()
    assert r"_$\bad$ &lt;b&gt;" in picture and r"$\x$.npz" in picture
    assert "<b>" not in picture and "\x1b" not in picture
