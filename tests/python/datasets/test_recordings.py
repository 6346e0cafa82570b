"""Training from the labelled ranges of uncut recordings."""

import json
import pickle
from collections import Counter
from copy import copy, deepcopy
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from anyview import Clip, InputError, NoPersonError, Recognizer, datasets, mannequin, write_clip
from anyview.cli import main
from anyview.clips import files
from anyview.datasets import Excerpt
from anyview.evaluation import evaluate, evaluate_events, make_folds
from anyview.evaluation.protocols import default_protocol
from anyview.pose import PoseSettings
from anyview.pose.inputs import as_clips, each_clip
from pose.puppets import BLUE, CALLS, Actor, Puppeteer

ACTIONS = ["wave", "squat", "bow"]
TAKES = [mannequin.perform(ACTIONS * 2, seed, pause=1) for seed in range(3)]


@pytest.fixture
def listing(tmp_path):
    lines = ["path,label,start,end"]
    for number, take in enumerate(TAKES):
        write_clip(take.clip(noise=0.005), tmp_path / f"{number}.npz")
        lines += [f"{number}.npz,{label},{a:.2f},{b:.2f}" for a, b, label in take.ranges]
    (tmp_path / "ranges.csv").write_text("\n".join(lines) + "\n")
    return tmp_path / "ranges.csv"


def test_each_file_is_read_once_and_cut_at_the_nearest_frames(listing, monkeypatch):
    reads, read_npz = Counter(), files._READERS[".npz"]

    def counting(path, *options):
        reads[path.name] += 1
        return read_npz(path, *options)

    monkeypatch.setitem(files._READERS, ".npz", counting)
    excerpts = datasets.load(listing).clips
    clips = as_clips(excerpts[::2] + excerpts[1::2])
    spans = [(start, end) for take in TAKES for start, end, _ in take.ranges]
    assert [(it.times[0], it.times[-1]) for it in clips] == spans[::2] + spans[1::2]
    assert reads == {"0.npz": 1, "1.npz": 1, "2.npz": 1}


def test_a_model_trained_on_ranges_finds_the_actions(listing):
    data = datasets.load(listing)
    model = Recognizer().fit(data.clips, data.labels, groups=data.groups)
    recording = mannequin.perform(ACTIONS, 9, pause=1.5).clip(heading=30, noise=0.005)
    assert [segment.label for segment in model.segment(recording)] == ACTIONS
    assert model.recognize(data.clips[0]).closest == "wave"


def test_the_commands_hold_out_recordings(listing, tmp_path):
    def run(*words):
        return json.loads(CliRunner().invoke(main, [*map(str, words), "--json"]).stdout)

    trained = run("train", listing, "-o", tmp_path / "moves.anyview")
    assert trained["clips"] == dict.fromkeys(ACTIONS, 6)
    assert trained["estimate"]["held_out"] == "recordings"
    assert len(run("evaluate", listing)["predictions"]) == 18
    data = datasets.load(listing)
    groups = np.array(data.groups)
    for fold in make_folds(data, "k-fold"):
        assert not set(groups[fold.train]) & set(groups[fold.test])


@pytest.mark.parametrize(
    ("times", "cause"),
    [("1:00,1:02", "outside"), ("3,60", "outside"), ("1.234,1.240", "shorter than a frame")],
)
def test_a_range_that_does_not_fit_stops_training(times, cause, listing, tmp_path):
    listing.write_text(listing.read_text() + f"0.npz,wave,{times}\n")
    result = CliRunner().invoke(main, ["train", str(listing), "-o", str(tmp_path / "m.anyview")])
    assert "ranges.csv, line 20" in result.output and cause in result.output
    assert result.exit_code and not (tmp_path / "m.anyview").exists()


def test_an_end_may_be_rounded_up_but_a_range_may_not_be_reversed():
    clip = Clip(TAKES[0].clip().joints[:55], "kinect20", 15)
    assert len(as_clips([Excerpt(clip, 0, 4)])[0]) == 55
    with pytest.raises(InputError, match="must end after it starts"):
        as_clips([Excerpt(clip, 2, 1)])


def test_a_range_of_a_video_gets_the_person_who_is_there_and_acts(tmp_path):
    host = Actor(((0, 80), (7, 80)), waves=False, side=110)
    guest = Actor(((3, 240), (5.5, 240)), BLUE)
    puppeteer = Puppeteer((host, guest))
    video = puppeteer.film(tmp_path / "visit.mp4", seconds=9)
    pose = PoseSettings(cache=False, estimator=puppeteer)
    CALLS.clear()
    as_clips([Excerpt(video, 0, 1)], pose, n_jobs=1)
    once = CALLS.pop("estimate")
    spans = [(0, 2), (3.5, 5.5), (5.4, 7), (8, 9)]
    *clips, empty = each_clip([Excerpt(video, *span) for span in spans], pose, n_jobs=1)
    assert [np.nanstd(clip.joints, axis=0).max() > 0.05 for clip in clips] == [False, True, False]
    assert isinstance(empty, NoPersonError)
    assert CALLS["estimate"] == once


def clips_of_two(tmp_path, rows, second, **options):
    """The main person is large, waves and stands on the left."""
    puppeteer = Puppeteer((Actor(((0, 80), (9, 80)), side=110), second))
    video = puppeteer.film(tmp_path / "two.mp4", seconds=3)
    lines = [f"two.mp4,{row}" for row in rows]
    (tmp_path / "two.csv").write_text("\n".join(["path,label,start,end,figure", *lines]))
    pose = PoseSettings(cache=False, estimator=puppeteer, **options)
    people = pose.extraction().people(video, main_only=False)
    return list(each_clip(datasets.load(tmp_path / "two.csv").clips, pose, n_jobs=1)), people


IDLE, BUSY = (Actor(((0, 240), (9, 240)), BLUE, waves=waves) for waves in (False, True))


def test_a_row_gets_the_figure_that_it_names(tmp_path):
    rows = ["wave,0,2,0", "stand,0,2,1", "stand,,,1"]
    clips, people = clips_of_two(tmp_path, rows, IDLE)
    assert [np.nanstd(clip.joints, axis=0).max() > 0.05 for clip in clips] == [True, False, False]
    np.testing.assert_array_equal(clips[2].joints, people[1].clip.joints)
    assert clips[1].name.endswith("two.mp4 (figure 1, 0 to 2 s)")


@pytest.mark.parametrize(
    ("rows", "second", "cause"),
    [
        (["wave,0,2,"], BUSY, "may mean figure 0 or 1.*'figure'"),
        (["wave,0,2,", "stand,0.2,2.2,"], IDLE, "may mean figure 0 or 1"),
        (["wave,0,2,2"], IDLE, "people in this recording are 0 to 1"),
    ],
)
def test_a_row_that_leaves_its_person_in_doubt_is_refused(rows, second, cause, tmp_path):
    with pytest.raises(InputError, match=f"two.csv, line 2: .*{cause}"):
        clips_of_two(tmp_path, rows, second)


@pytest.mark.parametrize(
    ("rows", "second"),
    [
        (["wave,0,2,"], IDLE),
        (["wave,0,2,"], replace(BUSY, side=60)),
        (["wave,0,2,"], replace(BUSY, path=((1, 240), (9, 240)))),
        (["wave,0,1,0", "background,1,2,"], BUSY),
    ],
    ids=["idle", "far off", "passing", "background"],
)
def test_a_bystander_leaves_no_doubt(rows, second, tmp_path):
    clips, people = clips_of_two(tmp_path, rows, second)
    assert len(people) == 2
    np.testing.assert_array_equal(clips[0].joints, people[0].clip.joints[: len(clips[0])])


@pytest.mark.parametrize("figure", ["", "1"])
def test_two_who_act_are_no_doubt_for_pairs(figure, tmp_path):
    partner = replace(BUSY, path=((0, 140), (9, 140)))
    (scene,), people = clips_of_two(tmp_path, [f"greet,0,2,{figure}"], partner, pairs=True)
    first, second = (np.nanmean(it.joints[..., 0]) for it in scene.people)
    meant, other = (np.nanmean(it.pixels[..., 0]) for it in people[:: -1 if figure else 1])
    assert (first > second) == (meant > other)


def test_a_figure_of_a_scene_is_its_position():
    scene = mannequin.interact("push", pause=1).scene()
    (clip,) = as_clips([Excerpt(scene, 1, 2, person=1)])
    np.testing.assert_array_equal(clip.joints, scene.people[1].between(1, 2).joints)


def with_columns(listing, headings, cells):
    """`cells` are those of each recording."""
    header, *rows = listing.read_text().splitlines()
    listing.write_text(
        "\n".join([f"{header},{headings}", *(f"{r},{cells[int(r[0])]}" for r in rows)])
    )
    return datasets.load(listing)


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("split", ["train", "Test", "val"], {"split": ("0", "1")}),
        ("Usage", ["Training", "", "validation"], {"Usage": ("0", "2")}),
        (
            "split1,split2",
            ["test,train", "train,train", "train,test"],
            {"split1": ("12", "0"), "split2": ("01", "2")},
        ),
        ("fold", ["1", "2.0", "2"], {"fold 1": ("12", "0"), "fold 2": ("0", "12")}),
    ],
)
def test_a_list_may_bring_its_own_splits(headings, cells, expected, listing):
    data = with_columns(listing, headings, cells)
    stems = np.array([it.path.stem for it in data])
    assert expected == {
        fold.column: tuple("".join(np.unique(stems[it])) for it in (fold.train, fold.test))
        for fold in make_folds(data, default_protocol(data))
    }


def test_both_evaluations_follow_the_split(listing):
    data = with_columns(listing, "split", ["train", "test", "train"])
    report = json.loads(CliRunner().invoke(main, ["evaluate", str(listing), "--json"]).stdout)
    assert [it["clip"] for it in report["predictions"]] == [it.name for it in data][6:12]
    events = evaluate_events(data, thresholds=[0.5])
    assert [it.recording for it in events.recordings] == [str(listing.with_name("1.npz"))]
    assert events.total.ranges == events.thresholds[0.5].ranges == 6
    listing.write_text(listing.read_text().replace("train", "test", 1))
    with pytest.raises(InputError, match=r"0\.npz has ranges for both"):
        evaluate_events(listing)


@pytest.mark.parametrize("cells", [["1", "2", "0"], ["train", "test", "tset"], ["train"] * 3])
def test_a_split_that_is_unclear_stops_only_the_evaluation(cells, listing):
    data = with_columns(listing, "split", cells)
    with pytest.raises(InputError, match=f"column 'split' .* holds .*'{cells[2]}'"):
        evaluate(data)


def test_a_column_of_numbered_sets_is_no_split(listing):
    assert default_protocol(with_columns(listing, "set", ["1", "2", "3"])) == "k-fold"


def test_each_unlabelled_stretch_goes_to_one_range_and_overlaps_none(listing):
    listing.write_text(listing.read_text() + f"0.npz,background,0,{TAKES[0].ranges[2].start}\n")
    data = datasets.load(listing)
    gaps = [
        (it.path, gap)
        for it, clip in zip(data, as_clips(data.clips), strict=True)
        for gap in clip._gaps
    ]
    assert Counter(path.name for path, _ in gaps) == {"0.npz": 4, "1.npz": 7, "2.npz": 7}
    for path, gap in gaps:
        (recording,) = [it for it in data.recordings if it.path == path]
        assert not any(((a <= gap.times) & (gap.times <= b)).any() for a, b, _ in recording.ranges)


@pytest.mark.parametrize(
    "whole", [TAKES[0].clip(), mannequin.interact("push", pause=1).scene()], ids=["clip", "scene"]
)
def test_copies_pickles_and_other_layouts_keep_the_unlabelled_time(whole):
    (cut,) = each_clip([Excerpt(whole, 1, 2, gaps=((0, 1), (2, 3)))])
    times = [gap.times.tolist() for gap in cut._gaps]
    assert len(times) == 2
    for twin in (
        copy(cut),
        deepcopy(cut),
        pickle.loads(pickle.dumps(cut)),
        cut.to_layout("coco17"),
    ):
        assert [gap.times.tolist() for gap in twin._gaps] == times
        assert all(gap.layout == twin.layout for gap in twin._gaps)


def test_unlabelled_time_teaches_what_is_no_action_but_unlabelled_repetitions_do_not(tmp_path):
    lines = ["path,label,start,end"]
    for number in range(3):
        take = mannequin.perform(["wave", "clap", "wave", "wave", "clap"], number, pause=1)
        write_clip(take.clip(noise=0.005), tmp_path / f"{number}.npz")
        lines.append(f"{number}.npz,wave,{take.ranges[0].start},{take.ranges[0].end}")
    (tmp_path / "ranges.csv").write_text("\n".join(lines))
    data = datasets.load(tmp_path / "ranges.csv")
    model = Recognizer().fit(data.clips, data.labels)
    unaware = Recognizer().fit([replace(it, gaps=()) for it in data.clips], data.labels)
    assert model.classes_.tolist() == ["wave"]
    assert len(model.segment(mannequin.perform(["wave"] * 4, 9, pause=1).clip(noise=0.005))) == 4
    claps = mannequin.labelled_clips(6, ["clap"], seed=50)[0]
    assert model.decision_function(claps).mean() < unaware.decision_function(claps).mean() - 0.3
