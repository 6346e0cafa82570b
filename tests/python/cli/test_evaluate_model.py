import json
import shutil

import pytest

from anyview import mannequin, write_clip

SAVED = ("--model", "moves.anyview")


def test_each_wrong_clip_is_named(run, here):
    shutil.copy("wave.csv", "moves/kick/mislabelled.csv")
    (here / "moves/bow").mkdir()
    write_clip(mannequin.perform("bow", 9).clip(), "moves/bow/untrained.npz")
    before = (here / "moves.anyview").read_bytes()
    report = json.loads(run("evaluate", "moves", *SAVED, "--json").stdout)
    ((clip, label, predicted),) = [
        (it["clip"], it["label"], it["predicted"]) for it in report["wrong"]
    ]
    assert (clip.endswith("mislabelled.csv"), label, predicted) == (True, "kick", "wave")
    assert (report["right"], report["pooled_accuracy"]) == (19 / 20, 18 / 20)
    text = run("evaluate", "moves", *SAVED, "--confusion", "c.png").stdout
    assert "mislabelled.csv" in text and """"unknown" is right: 'bow'""" in text
    assert (here / "moves.anyview").read_bytes() == before
    strict = json.loads(run("evaluate", "moves", *SAVED, "--threshold", 1, "--json").stdout)
    assert strict["unknown"] == 1


def test_a_split_is_followed_and_its_training_rows_are_not_read(run, here):
    (here / "list.csv").write_text("path,label,split\nabsent.npz,wave,train\nkick.csv,kick,test")
    report = json.loads(run("evaluate", "list.csv", *SAVED, "--json").stdout)
    assert ([it["label"] for it in report["predictions"]], report["right"]) == (["kick"], 1)


def test_events_in_one_recording_where_an_unlisted_action_is_false(run, here):
    take = mannequin.perform(["wave", "squat", "wave"], 9, pause=2)
    write_clip(take.clip(noise=0.005), "long.npz")
    rows = [f"{start},{end},{label},long.npz" for start, end, label in take.ranges[::2]]
    (here / "ranges.csv").write_text("\n".join(["start,end,label,path", *rows]))
    report = json.loads(run("evaluate", "ranges.csv", "--events", *SAVED, "--json").stdout)
    assert (report["held_out"], report["threshold"]) == (None, pytest.approx(0.3))
    assert (report["total"]["found"], report["actions"]["squat"]["false_events"]) == (2, 1)


def test_events_in_a_folder_of_cut_clips(run, here):
    (here / "moves/background").mkdir()
    take = mannequin.perform(["background", "kick"], 9, pause=2)
    write_clip(take.clip(noise=0.005), "moves/background/1.npz")
    result = run("evaluate", "moves", "--events", *SAVED, "--timeline", "t.png", "--json")
    total = json.loads(result.stdout)["total"]
    assert (total["found"], total["false_events"]) == (18, 1)


def test_options_that_do_not_fit_are_refused(run):
    assert "for training" in run("evaluate", "moves", *SAVED, "--pairs", status=2).stderr
    assert "needs --model" in run("evaluate", "moves", "--threshold", 0.5, status=2).stderr
    assert "wave.csv" in run("evaluate", "moves", "--model", "wave.csv", status=1).stderr
