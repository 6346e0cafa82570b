import json
import re
import shutil
import warnings
from pathlib import Path

import numpy as np
import pytest

import anyview
from anyview import mannequin
from anyview.training.descriptors import BY_NAME
from cli.commands import output_of
from samples import with_joints


def write_list(here, extra=""):
    rows = [
        f"{path.relative_to(here)},{path.parent.name},{int(path.stem) // 2},{int(path.stem) % 2}"
        for path in sorted(here.glob("moves/*/*.npz"))
    ]
    (here / "clips.csv").write_text("\n".join(["path,label,subject,camera", *rows, extra]))


def test_training_saves_a_model_and_estimates_its_accuracy(run):
    result = run("train", "moves", "-o", "new.anyview")
    assert anyview.load("new.anyview").predict(["kick.csv"]).tolist() == ["kick"]
    assert re.search(r"All +18 +100% +100% +100%", result.stdout)
    assert "on held-out clips" in result.stdout and "Look at" not in result.stdout
    assert "Training on 18 clips" in result.stderr


def test_a_list_with_subjects_holds_out_subjects(run, here):
    write_list(here)
    summary = json.loads(run("train", "clips.csv", "-o", "new.anyview", "--json").stdout)
    assert summary["clips"] == {"kick": 6, "squat": 6, "wave": 6}
    assert (summary["estimate"]["accuracy"], summary["estimate"]["held_out"]) == (1, "subjects")


def test_actions_that_look_alike_are_named(run, here):
    (here / "moves/hello").mkdir()
    for person in range(3):
        shutil.move(here / f"moves/wave/{person}.npz", here / "moves/hello")
    result = run("train", "moves", "-o", "new.anyview", "--descriptor", "ksc")
    confused = [line for line in result.stdout.splitlines() if line.startswith("Confused")]
    assert "'hello'" in confused[0]
    assert "'wave'" in confused[0]


def test_suspect_clips_are_named_with_what_to_record_next(run, here):
    shutil.move(here / "moves/wave/0.npz", here / "moves/kick/stray.npz")
    shutil.copy(here / "moves/squat/1.npz", here / "moves/squat/copy.npz")
    clip = anyview.read_clip(here / "moves/wave/1.npz")
    shaky = clip.joints + np.random.default_rng(0).normal(0, 0.08, clip.joints.shape)
    lost = np.where(np.arange(len(clip))[:, None, None] % 2, np.nan, clip.joints)
    for name, joints in (("1", shaky), ("lost", lost[::-1])):
        anyview.write_clip(with_joints(clip, joints), here / f"moves/wave/{name}.npz")
    for person in (0, 2, 3):
        (here / f"moves/squat/{person}.npz").unlink()
    summary = json.loads(run("train", "moves", "-o", "new.anyview", "--json").stdout)
    assert {Path(it["file"]).name: it["kind"] for it in summary["suspects"]} == {
        "stray.npz": "mislabelled",
        "copy.npz": "duplicate",
        "1.npz": "badly tracked",
        "lost.npz": "badly tracked",
    }
    assert summary["advice"][0] == "More takes of 'squat': at least 5 of each."
    assert "looks like 'wave'" in run("train", "moves", "-o", "new.anyview").stdout


def test_one_action_is_enough(run, here):
    for action in ("kick", "squat"):
        shutil.rmtree(here / "moves" / action)
    estimate = json.loads(run("train", "moves", "-o", "new.anyview", "--json").stdout)["estimate"]
    assert (estimate["right"], estimate["refused"]) == (1, None)
    model = anyview.load("new.anyview")
    assert [model.recognize(f"{name}.csv").label for name in ("wave", "kick")] == ["wave", None]


def test_bad_clips_are_named_and_the_rest_go_on(run, here):
    (here / "moves/kick/empty.MP4").touch()
    (here / "moves/wave/cut.npz").write_bytes(b"PK")
    (here / "moves/wave/notes.txt").touch()
    result = run("train", "moves", "-o", "new.anyview", status=3)
    assert "Left out 2 clips" in result.stdout
    assert "empty.MP4: the file is empty" in result.stdout
    assert "cut.npz is damaged" in result.stdout
    assert "notes.txt" in result.stderr
    assert len(anyview.load("new.anyview").classes_) == 3


def test_an_action_without_a_usable_clip_stops_training(run, here):
    (here / "moves/bow").mkdir()
    (here / "moves/bow/1.csv").touch()
    assert "No clip of 'bow'" in run("train", "moves", "-o", "new.anyview", status=1).stderr
    assert not (here / "new.anyview").exists()


def test_an_action_with_one_clip_trains_with_a_warning(run, here):
    for path in here.glob("moves/wave/[1-5].npz"):
        path.unlink()
    result = run("train", "moves", "-o", "new.anyview")
    assert "Warning: only one clip" in result.stderr
    assert "No accuracy estimate" in result.stdout


@pytest.mark.parametrize("output", ["moves/kick/0.npz", "clips.csv", "link.anyview"])
def test_no_input_is_overwritten(output, run, here):
    write_list(here)
    (here / "link.anyview").symlink_to("moves/wave/1.npz")
    before = (here / output).read_bytes()
    assert "one of the inputs" in run("train", "clips.csv", "-o", output, status=1).stderr
    assert (here / output).read_bytes() == before


def test_a_model_in_the_training_folder_can_be_trained_again(run, here):
    shutil.copy("moves.anyview", "moves")
    run("train", "moves", "-o", "moves/moves.anyview", "--descriptor", "ksc")


def test_a_missing_output_folder_is_noticed_before_the_work(run):
    result = run("train", "moves", "-o", "absent/new.anyview", status=1)
    assert (
        result.stderr == "Error: absent/new.anyview cannot be written: there is no folder absent.\n"
    )


def test_evaluate_prints_the_table_and_draws_the_matrix(run, here):
    write_list(here)
    words = ("evaluate", "clips.csv", "--descriptor", "ksc", "--protocol", "view-pairs")
    lines = [line.split() for line in run(*words, "--confusion", "c.png").stdout.splitlines()]
    assert ["{Source}|{Target}", "0|1", "1|0", "Mean"] in lines
    assert ["ksc", "100.0", "100.0", "100.0"] in lines
    assert ["Action", "Tests", "Closest", "Right", "Unknown"] in lines
    squat = next(line for line in lines if line[:1] == ["squat"])
    assert squat[1:3] == ["6", "100.0"]
    assert float(squat[3]) + float(squat[4]) == pytest.approx(100)
    assert (here / "c.png").read_bytes().startswith(b"\x89PNG")


def test_evaluate_counts_an_unreadable_clip_as_wrong(run, here):
    write_list(here, "absent.npz,kick,0,0\nother.npz,kick,0,top")
    words = ("evaluate", "clips.csv", "--descriptor", "ksc", "--without-camera", "top", "--json")
    report = json.loads(run(*words, status=3).stdout)
    assert (report["protocol"], len(report["unreadable"])) == ("cross-subject-view", 1)
    assert report["pooled_accuracy"] == 18 / 19


def test_every_descriptor_is_offered(run):
    assert f"[{'|'.join(BY_NAME)}]" in run("train", "--help").stdout


def test_clips_that_training_leaves_out_are_not_counted_as_right(tmp_path):
    def closest():
        with warnings.catch_warnings(action="ignore"):
            words = "train", tmp_path / "data", "-o", tmp_path / "m.anyview", "--json"
            return json.loads(output_of(*words))["estimate"]["class_accuracy"]

    # The two labels are one action, and so often confused.
    for seed in range(8):
        (folder := tmp_path / "data" / "ab"[seed // 4]).mkdir(parents=True, exist_ok=True)
        anyview.write_clip(mannequin.interact("push", seed).scene(), folder / f"{seed}.npz")
    before = closest()
    for seed, label in enumerate("aabb"):
        alone = mannequin.perform("wave", seed).clip()
        anyview.write_clip(alone, tmp_path / "data" / label / f"alone{seed}.npz")
    assert closest() == before != {"a": 1, "b": 1}
