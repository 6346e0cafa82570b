import json
from dataclasses import astuple, replace
from pathlib import Path
from typing import ClassVar
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from anyview import Clip, InputError, Recognizer, mannequin, write_clip
from anyview.datasets import Dataset, Excerpt, Sample
from anyview.evaluation import EventReport, evaluate_events
from anyview.evaluation.events.findings import Finding, match, play
from anyview.evaluation.events.folds import recording_folds
from anyview.evaluation.events.scores import Playback
from anyview.pose.estimate import Extraction
from samples import ACTIONS, trained


def ranges_of(recording, ranges, subject=None):
    excerpts = [(Excerpt(recording, start, end), label) for start, end, label in ranges]
    return [Sample(excerpt, label, subject, excerpt=excerpt) for excerpt, label in excerpts]


def sessions(people=4):
    samples = []
    for person in range(people):
        take = mannequin.perform(["wave", "squat"] * 2, person, pause=3)
        samples += ranges_of(take.clip(noise=0.005), take.ranges, str(person))
    return Dataset("sessions", samples)


def finding(start, end, label="wave", alarm=None, person=0):
    return Finding(start, end, label, 0.9, person, end if alarm is None else alarm, end + 1)


def playback(name, seconds, ranges, findings):
    return Playback(name, 0, seconds, 0.5, *match(ranges, findings))


def report_of(*playbacks):
    return EventReport("made up", "subjects", "relational", list(playbacks), {}, [], [], 0)


class Spy(Recognizer):
    """Notes the recordings that each model trains on."""

    seen: ClassVar[list] = []

    def fit(self, clips, labels, groups=None):
        self.seen.append({clip.name.split(" (")[0] for clip in clips})
        return super().fit(clips, labels, groups)


def test_clips_that_are_cut_already_learn_from_the_unlabelled_time_of_their_excerpts(monkeypatch):
    samples = [
        it._replace(
            clip=it.clip.recording.between(it.clip.start, it.clip.end),
            excerpt=replace(it.excerpt, gaps=((it.clip.end, it.clip.end + 1),)),
        )
        for it in sessions(2)
    ]
    gaps, fit = [], Recognizer.fit

    def noting(self, clips, *arguments, **options):
        gaps.extend(len(clip._gaps) for clip in clips)
        return fit(self, clips, *arguments, **options)

    monkeypatch.setattr(Recognizer, "fit", noting)
    evaluate_events(Dataset("cut", samples), thresholds=[])
    assert gaps == [1] * len(samples)


def test_new_people_are_played_to_models_that_never_saw_them():
    Spy.seen.clear()
    report = evaluate_events(sessions(), Spy(), thresholds=[1, 0.2])
    names = [it.recording for it in report.recordings]
    assert Spy.seen == [set(names) - {name} for name in names]
    assert (report.held_out, report.total.ranges) == ("subjects", 16)
    assert all(it.recall >= 0.5 and it.delay_after_start > 0 for it in report.actions.values())
    assert report.hours * 3600 == pytest.approx(
        sum(it.clip.duration for it in sessions().recordings)
    )
    assert list(report.thresholds) == [0.2, 1]
    assert report.thresholds[1].found < report.thresholds[0.2].found


def test_findings_are_the_segments_with_the_times_of_their_events():
    model = trained("relational")
    people = [mannequin.perform(action, 50, pause=2).clip(noise=0.005) for action in ACTIONS[:2]]
    findings = play(model, people)
    segments = [(*astuple(it)[:4], at) for at in (0, 1) for it in model.segment(people[at])]
    assert [it[:5] for it in findings] == sorted(segments)
    assert {it.person for it in findings} == {0, 1}
    assert all(it.start < it.alarm_time <= it.end_time for it in findings)


@pytest.mark.parametrize(
    ("found", "matches"),
    [
        (finding(0, 3), True),
        (finding(0, 2.9), False),
        (finding(0, 34), False),
        (finding(0, 10, "bow"), False),
    ],
)
def test_a_match_needs_the_label_and_enough_overlap(found, matches):
    (truth,), false = match([(0, 10, "wave")], [found])
    assert (truth.finding, false) == ((found, []) if matches else (None, [found]))


def test_a_range_takes_one_finding_and_a_finding_one_range():
    first, second = finding(0, 2), finding(2, 4)
    assert match([(0, 4, "wave")], [first, second]) == ([(0, 4, "wave", first)], [second])
    truths, _ = match([(0, 1, "wave"), (1, 2, "wave")], [first])
    assert [it.finding for it in truths] == [first, None]


def test_the_figures():
    waves = [(at, at + 2, "wave") for at in (0, 10, 20, 30)]
    report = report_of(
        playback("a", 600, waves, [finding(0, 2, alarm=1), finding(10, 12, alarm=12.5)]),
        playback("b", 600, [*waves[:1], (5, 7, "bow")], [finding(0, 2, alarm=1.5)]),
        playback("c", 600, [], [finding(0, 2), finding(5, 7), finding(8, 9, "bow")]),
    )
    assert report.actions == {
        "bow": (1, 0, 0, 1, 2, 1, 1, None, None),
        "wave": (5, 3, 0.6, 2, 4, 1, 0.5, 1.5, -0.5),
    }
    assert report.total == (6, 3, 0.5, 3, 6, 1, 2 / 3, 1.5, -0.5)


@pytest.mark.parametrize(
    ("subjects", "unit", "tests"),
    [
        ("aabbcc", "subjects", [{0}, {1}, {2}]),
        ("aabbaa", "subjects", [{0, 2}, {1}]),
        ("abbbcc", "subjects", [{0, 1}, {2}]),
        ("abbcca", "recordings", [{0}, {1}, {2}]),
        ([None] * 6, "recordings", [{0}, {1}, {2}]),
    ],
)
def test_no_recording_is_on_both_sides_of_a_fold(subjects, unit, tests):
    sources = np.array([0, 0, 1, 1, 2, 2])
    dataset = Dataset("", [Sample(None, "wave", subject) for subject in subjects])
    held_out, folds = recording_folds(dataset, sources)
    assert (held_out, [set(sources[fold.test]) for fold in folds]) == (unit, tests)
    assert not any(set(sources[fold.train]) & set(sources[fold.test]) for fold in folds)


def test_what_cannot_be_read_or_shows_nobody_is_missed(tmp_path):
    (tmp_path / "nobody.skeleton").write_text("1\n0\n")
    two = [(0, 1, "wave"), (2, 3, "bow")]
    lost = [
        *ranges_of(tmp_path / "absent.npz", two, "0"),
        *ranges_of(tmp_path / "nobody.skeleton", two, "0"),
        *ranges_of(Clip(np.zeros((60, 20, 3)), "kinect20", 15), two[:1], "1"),
        Sample(tmp_path / "gone.npz", "wave", "1"),
    ]
    report = evaluate_events(Dataset("", [*sessions(3), *lost]), thresholds=())
    assert [truth.finding for it in report.recordings[3:] for truth in it.ranges] == [None] * 6
    assert (report.total.ranges, len(report.unreadable), len(report.without_pose)) == (18, 2, 2)
    assert (
        json.loads(json.dumps(report.to_dict(), allow_nan=False))["actions"]["bow"]["recall"] == 0
    )
    report.draw_timeline(tmp_path / "lost.svg")
    assert (tmp_path / "lost.svg").read_text().count("not played") == 3


def test_one_action_with_whole_files_of_background(tmp_path):
    samples = [it for it in sessions(3) if it.label == "squat"]
    for person in range(3):
        write_clip(mannequin.perform("background", person).clip(), tmp_path / f"{person}.npz")
        samples.append(Sample(tmp_path / f"{person}.npz", "Background", str(person)))
    report = evaluate_events(Dataset("", samples), thresholds=())
    assert (list(report.actions), report.total.ranges) == (["squat"], 6)
    assert report.total.recall >= 0.5
    assert [(it.ranges, it.end > 1) for it in report.recordings[3:]] == [([], True)] * 3


def test_each_video_is_estimated_once_with_everybody_followed(tmp_path, monkeypatch):
    samples, tracked, track = [], [], Extraction._track
    for person in range(2):
        take = mannequin.perform(["jumping_jack", "squat"] * 2, person, pause=1, fps=10)
        take.write_video(tmp_path / f"{person}.mp4")
        samples += ranges_of(tmp_path / f"{person}.mp4", take.ranges)

    def spy(self, path, main_only, *rest):
        tracked.append((Path(path).name, main_only))
        return track(self, path, main_only, *rest)

    monkeypatch.setattr(Extraction, "_track", spy)
    report = evaluate_events(Dataset("", samples), thresholds=[0.1], cache=False)
    assert sorted(tracked) == [("0.mp4", False), ("1.mp4", False)]
    assert report.held_out == "recordings"
    assert report.thresholds[0.1].found > 0


def test_data_that_cannot_be_judged_is_explained():
    with pytest.raises(InputError, match="only one recording"):
        evaluate_events(sessions(1))
    with pytest.raises(InputError, match="has no ranges"):
        evaluate_events(Dataset("", [Sample(Path("a.npz"), "wave"), Sample(Path("b.npz"), "bow")]))
    with pytest.raises(InputError, match="from 0 to 1"):
        evaluate_events(sessions(2), thresholds=[50])
    idle = [it if it.subject == "0" else it._replace(label="background") for it in sessions(2)]
    with pytest.raises(InputError, match="training set for '0' has only 'background'"):
        evaluate_events(replace(sessions(2), samples=idle))


def test_the_timeline_takes_labels_and_names_as_plain_text(tmp_path):
    label = r"_$\wave$ <b>"
    found = [finding(0, 9, label), finding(1, 8, label, person=1)]
    report = report_of(playback("in/$\\a$\x1b\udcff.mp4", 10, [(0, 9, label)], found))
    report.draw_timeline(tmp_path / "timeline.SVG")
    picture = (tmp_path / "timeline.SVG").read_text()
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert r"_$\wave$ &lt;b&gt;" in picture
    assert r"$\a$\x1b\udcff.mp4" in picture


def test_the_timeline_grows_by_rows_and_not_by_squeezing(tmp_path):
    def height(*playbacks):
        report_of(*playbacks).draw_timeline(tmp_path / "timeline.png")
        return len(imread(tmp_path / "timeline.png"))

    short = [playback(f"{at}.mp4", 120, [(0, 2, "wave")], []) for at in range(10)]
    assert height(*short) > height(short[0]) + 9 * 40
    assert height(playback("long.mp4", 1200, [(0, 2, "wave")], [])) == height(*short)


def test_of_very_many_rows_the_timeline_keeps_those_with_mistakes(tmp_path, monkeypatch):
    monkeypatch.setattr("anyview.evaluation.events.timeline._MAX_ROWS", 1)
    right = playback("right.mp4", 9, [(0, 2, "wave")], [finding(0, 2)])
    report_of(right, playback("wrong.mp4", 9, [(0, 2, "wave")], [])).draw_timeline(
        tmp_path / "t.svg"
    )
    picture = (tmp_path / "t.svg").read_text()
    assert "wrong.mp4" in picture
    assert "right.mp4" not in picture
    assert "1 of 2 rows" in picture
