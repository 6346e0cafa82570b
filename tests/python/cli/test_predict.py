import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import anyview
from anyview import Clip, Layout, mannequin, write_clip
from anyview.layouts.layout import TORSO
from anyview.recognition.answers import Segment


def test_each_file_gets_its_label(run):
    lines = run("predict", "moves.anyview", "wave.csv", "kick.csv").stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [["wave.csv", "wave"], ["kick.csv", "kick"]]


def test_nobody_too_short_and_unknown_are_three_answers(run):
    write_clip(Clip(np.zeros((30, 20, 3)), "kinect20", 15), "empty.npz")
    write_clip(mannequin.perform("wave").clip()[:1], "glimpse.npz")
    write_clip(mannequin.perform("jumping_jack").clip(), "other.npz")
    words = ("predict", "moves.anyview", "empty.npz", "glimpse.npz", "other.npz")
    answers = json.loads(run(*words, "--json").stdout)
    assert [it["status"] for it in answers] == ["nobody", "too_short", "unknown"]
    assert [it["label"] for it in answers] == [None] * 3
    lines = run(*words).stdout.splitlines()
    assert [line.split()[1] for line in lines] == ["nobody", "too", "unknown"]
    (lenient,) = json.loads(run(*words[:2], "other.npz", "--threshold", 0, "--json").stdout)
    assert lenient["label"] == answers[2]["closest"]


def test_the_exit_status_says_what_was_left_out(run):
    pixels = mannequin.perform("wave").clip("coco17").joints[..., :2]
    write_clip(Clip(pixels, "coco17", fps=15), "coco.npz")
    result = run("predict", "moves.anyview", "absent.csv", "coco.npz", "kick.csv", status=3)
    assert result.stdout.split()[:2] == ["kick.csv", "kick"]
    assert "absent.csv cannot be read" in result.stderr
    assert "coco.npz: these keypoints have no depth" in result.stderr
    assert run("predict", "moves.anyview", "absent.csv", status=1).stdout == ""


def test_a_damaged_model_is_a_message(run):
    assert run("predict", "kick.csv", "kick.csv", status=1).stderr.startswith("Error: kick.csv")


@pytest.fixture
def recording(here):
    take = mannequin.perform(["wave", "squat", "kick"], 8, pause=2)
    write_clip(take.clip(heading=-40, noise=0.005), "long.npz")
    return take


def test_a_long_file_points_to_segments(run, recording):
    assert "--segments" in run("predict", "moves.anyview", "long.npz").stderr
    assert "--segments" not in run("predict", "moves.anyview", "wave.csv").stderr


def test_segments_as_text_json_and_csv(run, recording):
    words = ("predict", "moves.anyview", "long.npz", "--segments")
    found = json.loads(run(*words, "--json").stdout)
    assert [it["label"] for it in found] == ["wave", "squat", "kick"]
    for segment, (start, end, _) in zip(found, recording.ranges, strict=True):
        assert start < (segment["start"] + segment["end"]) / 2 < end
    rows = list(csv.DictReader(run(*words, "--csv").stdout.splitlines()))
    assert [float(row["end"]) for row in rows] == [it["end"] for it in found]
    assert run(*words).stdout.splitlines()[2].split()[:3] == ["long.npz", "squat", "0"]


def test_counts_as_text_json_and_csv(run):
    take = mannequin.perform(["wave", "squat", "wave"], 8, pause=3)
    write_clip(take.clip(noise=0.005), "set.npz")
    write_clip(take.clip().between(0, 1), "rest.npz")
    Path("nobody.skeleton").write_text("1\n0\n")
    files = ("set.npz", "rest.npz", "nobody.skeleton", "absent.npz")
    words = ("predict", "moves.anyview", *files, "--count")
    assert json.loads(run(*words, "--json", status=3).stdout) == [
        {"file": "set.npz", "person": 0, "label": "squat", "count": 1},
        {"file": "set.npz", "person": 0, "label": "wave", "count": 2},
        {"file": "rest.npz", "person": None, "label": None, "count": 0},
        {"file": "nobody.skeleton", "person": None, "label": None, "count": 0},
    ]
    rows = list(csv.reader(run(*words, "--csv", status=3).stdout.splitlines()))
    assert rows[0] == ["file", "person", "label", "count"]
    assert rows[2:4] == [["set.npz", "0", "wave", "2"], ["rest.npz", "", "", "0"]]
    lines = [line.split() for line in run(*words, status=3).stdout.splitlines()]
    assert lines[2:4] == [["set.npz", "wave", "0", "2"], ["rest.npz", "-", "-", "0"]]


def test_each_person_has_their_own_count(run, monkeypatch):
    found = [Segment(at, at + 1, "wave", 0.9, person) for at, person in enumerate([1, 0, 1])]
    monkeypatch.setattr(anyview.Model, "_segment_people", lambda *_: found)
    rows = json.loads(run("predict", "moves.anyview", "wave.csv", "--count", "--json").stdout)
    assert [(it["person"], it["count"]) for it in rows] == [(0, 1), (1, 2)]


def test_labels_and_names_stay_text(run, here):
    shutil.move("moves/wave", "moves/=SUM(1)")
    shutil.move("moves/kick", "moves/[bold]k\x1b[2J")
    shutil.move("kick.csv", "[red]x:smile:.csv")
    trained = run("train", "moves", "-o", "odd.anyview")
    words = ("predict", "odd.anyview", "wave.csv", "[red]x:smile:.csv")
    shown = run(*words)
    assert "\x1b" not in trained.output + shown.output
    assert shown.stdout.splitlines()[1].split()[:2] == ["[red]x:smile:.csv", r"[bold]k\x1b[2J"]
    assert next(csv.DictReader(run(*words, "--csv").stdout.splitlines()))["label"] == "'=SUM(1)"
    assert json.loads(run(*words, "--json").stdout)[0]["label"] == "=SUM(1)"


def test_predicting_skeletons_loads_no_heavy_library(here):
    command = [sys.executable, "-X", "importtime", "-m", "anyview", "predict", "moves.anyview"]
    done = subprocess.run([*command, "kick.csv"], capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"av", "joblib", "matplotlib", "onnxruntime", "PIL", "scipy", "sklearn"}


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "Interrupted.\n"),
        (OSError(28, "No space left", "a.npz"), 1, "Error: a.npz: No space left.\n"),
    ],
)
def test_ctrl_c_and_a_full_disk_are_messages(error, status, message, run, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(anyview.Model, "recognize", fail)
    assert run("predict", "moves.anyview", "kick.csv", status=status).stderr == message


def test_help_lists_every_command(run):
    listed = run("--help").stdout.split("Commands:")[1].splitlines()[1:]
    names = [
        "demo",
        "count",
        "train",
        "predict",
        "explain",
        "evaluate",
        "pose",
        "watch",
        "weights",
        "bench",
    ]
    assert [line.split()[0] for line in listed] == names


def test_a_csv_in_the_models_own_layout_is_understood(run):
    names = [*TORSO, "right_wrist", "right_ankle"]
    layout = Layout("few", names, dict.fromkeys(names, "hip_centre"))
    clips, labels = mannequin.labelled_clips(4, ["kick", "wave"], layout=layout)
    anyview.Recognizer("ksc").fit(clips, labels).save("few.anyview")
    write_clip(mannequin.perform("wave", 9).clip(layout), "few.csv")
    (answer,) = json.loads(run("predict", "few.anyview", "few.csv", "--json").stdout)
    assert answer["closest"] == "wave"
