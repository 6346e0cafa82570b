"""Real recordings of repetitions, each with the ranges of those that it holds."""

import csv
from collections import defaultdict

import numpy as np

import anyview
from anyview import Clip, datasets
from anyview.evaluation.events.findings import match, play
from anyview.pose.inputs import as_clips


def msrc12(folder, subjects=range(1, 16)):
    ranges = defaultdict(list)
    with (folder / "ranges.csv").open(encoding="utf-8") as file:
        for it in csv.DictReader(file):
            ranges[int(it["subject"]), it["recording"]].append(
                (float(it["start"]), float(it["end"]))
            )
    return [
        (Clip(millimetres, "kinect20", 15, up="y"), ranges[subject, name])
        for subject in subjects
        for name, millimetres in np.load(folder / f"{subject:02}.npz").items()
    ]


def named_msrc12(folder):
    """Each recording's subject, gesture, clip and ranges."""
    with (folder / "ranges.csv").open(encoding="utf-8") as file:
        labels = {(int(it["subject"]), it["recording"]): it["label"] for it in csv.DictReader(file)}
    names = [(k, name) for k in range(1, 16) for name in np.load(folder / f"{k:02}.npz")]
    return [(k, labels[k, name], *it) for (k, name), it in zip(names, msrc12(folder), strict=True)]


def first_repetitions(recordings, subjects):
    """Three labelled clips from these subjects' first recording of each gesture."""
    first = {}
    for subject, label, clip, ranges in recordings:
        if subject in subjects:
            first.setdefault((subject, label), [clip.between(*it) for it in ranges[1:4]])
    return [(clip, label) for (_, label), clips in first.items() for clip in clips]


def gestures_counted(folder, people, draws=3):
    """The share of recordings by subjects 8 to 15 whose gesture is counted to within one.

    A model is trained on three repetitions of each gesture, by so many of subjects 1 to 7.
    """
    recordings, random, errors = named_msrc12(folder), np.random.default_rng(0), []
    for _ in range(draws):
        examples = first_repetitions(recordings, random.choice(range(1, 8), people, replace=False))
        model = anyview.Recognizer().fit(*zip(*examples, strict=True))
        errors += [
            sum(it.label == label for it in model.segment(clip)) - len(ranges)
            for subject, label, clip, ranges in recordings
            if subject > 7 and label in model.classes_
        ]
    return np.mean(np.abs(errors) <= 1)


def signals_found(folder):
    """Trains on four people's whole recordings. Gives the fifth's delays, and the wrong events."""
    data = datasets.load(folder / "ranges.csv")
    own = [it for it in data if it.subject != "4"]
    model = anyview.Recognizer().fit([it.clip for it in own], [it.label for it in own])
    delays, wrong = [], 0
    for each in (it for it in data.recordings if it.subject == "4"):
        ranges = [it for it in each.ranges if it[2] != "background"]
        truths, others = match(ranges, play(model, [anyview.read_clip(each.path)]))
        delays += [it.finding.alarm_time - it.start for it in truths if it.finding]
        wrong += len(others)
    return delays, wrong


def alarms(data_dir):
    """Each person is watched by a model of the others' falls, and so are the exercises.

    Gives each fall's number of alarms, the false ones, and the first alarms after the falls' ends.
    """
    data = datasets.load(data_dir / "falls" / "ranges.csv")
    exercises = list(map(anyview.read_clip, (data_dir / "exercises").glob("*.npz")))
    counts, false, delays = [], 0, []
    for subject in sorted(set(data.groups)):
        others = [(it.clip, it.label, it.subject) for it in data if it.subject != subject]
        model = anyview.Recognizer().fit(*zip(*others, strict=True))
        false += sum(len(model.segment(clip)) for clip in exercises)
        for it in (it for it in data.recordings if it.subject == subject):
            found, (_, end, label) = play(model, as_clips([it.clip])), it.ranges[0]
            if label == "fall":
                counts.append(len(found))
                delays += [alarm.alarm_time - end for alarm in found[:1]]
            else:
                false += len(found)
    return counts, false, delays


def listed(folder):
    """Those of a list of ranges that have three or more. Videos stay paths."""
    return [
        (anyview.read_clip(it.path) if it.path.suffix == ".npz" else it.path, it.ranges)
        for it in datasets.load(folder / "ranges.csv").recordings
        if len(it.ranges) >= 3
    ]


def with_pauses(clip, ranges, seconds, at_turn):
    """The body stays, with 7 mm of jitter, after each repetition or where it is farthest out."""
    repeats = np.ones(len(clip), int)
    step = clip.duration / (len(clip) - 1)
    poses = clip.joints - clip.joints.mean(axis=1, keepdims=True)
    for first, last in np.searchsorted(clip.times, [it[:2] for it in ranges]).clip(
        0, len(clip) - 1
    ):
        away = np.linalg.norm(poses[first:last] - poses[first], axis=(1, 2))
        repeats[first + away.argmax() if at_turn else last] = seconds / step
    joints = np.repeat(clip.joints, repeats, axis=0)
    metre = np.ptp(clip.joints[0, :, 1]) / 1.6
    joints += np.random.default_rng(0).normal(0, 0.007 * metre, joints.shape)
    return Clip(joints, clip.layout, 1 / step, up=clip.up), ranges


def miscounts(recordings):
    """How many too many were counted in each, over all sets and people."""
    found = [sum(len(it.repetitions) for it in anyview.count(clip)) for clip, _ in recordings]
    return np.subtract(found, [len(ranges) for _, ranges in recordings])


def fpha(folder, up="-y"):
    """Each clip of a hand with its row of the list. The camera was worn, and y is about down."""
    with (folder / "clips.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    subjects = {it: dict(np.load(folder / f"{it}.npz")) for it in {row["subject"] for row in rows}}
    for row in rows:
        given = subjects[row["subject"]][row["clip"]].astype(np.float32)
        yield Clip(np.insert(given, 1, np.nan, axis=1), "hand21", 30, up=up), row
