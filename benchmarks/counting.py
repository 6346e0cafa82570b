"""The two jobs in uncut footage: counting repetitions, and raising an alarm.

ANYVIEW_DATA=data python benchmarks/counting.py [TABLE ...]

The people who are tested are never trained on. A recording is counted within one if its exercise is
found that often, and other exercises once at most. Other paces are made by scaling the times.
`false_events` plays the subjects of the CMU database who are not in the prior, some of whose
movement does resemble the exercises. `falls` counts false alarms in each person's daily life, and
in the exercises, which include planks and push-ups.

The streams' weights were chosen with these recordings in sight. The gym's and the exercises' ranges
are model-labelled.
"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import click
import numpy as np

import real_data
from anyview import Clip, Recognizer, datasets
from anyview.datasets import Dataset, Excerpt, Sample
from anyview.datasets.gaps import with_gaps
from anyview.evaluation import evaluate_events
from anyview.evaluation.events.findings import match, play
from anyview.pose.inputs import as_clips, each_clip
from racing import header, row

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
import fit_prior
import real_sets

PACES = (1, 1 / 3, 0.5, 2, 3)


@cache
def load(name):
    """The samples, and the recordings that they are ranges of, as skeletons."""
    data = datasets.load(real_data.folder(name) / "ranges.csv")
    return tuple(
        [
            it._replace(clip=clip)
            for it, clip in zip(items, as_clips([it.clip for it in items]), strict=True)
        ]
        for items in (data.samples, data.recordings)
    )


def train(samples):
    data = Dataset("training", samples)
    return Recognizer().fit(data.clips, data.labels, data.groups)


def at_pace(clip, pace):
    times = clip.times / pace
    return Clip(clip.joints, clip.layout, times=times, confidence=clip.confidence, up=clip.up)


def counted_right(model, recording, pace=1):
    labels = [segment.label for segment in model.segment(at_pace(recording.clip, pace))]
    own = labels.count(recording.ranges[0][2])
    return abs(own - len(recording.ranges)) <= 1 and len(labels) - own <= 1


def first_three(samples):
    paths = [sample.path for sample in samples]
    return [it for index, it in enumerate(samples) if paths[:index].count(it.path) < 3]


@cache
def exercise_models():
    """For each pair of subjects: a model of the other four, and one of three repetitions by two."""
    samples = load("ui-prmd")[0]
    pairs = [{"1", "2"}, {"3", "4"}, {"5", "6"}]
    return [
        (
            pair,
            train([it for it in samples if it.subject not in pair]),
            train(first_three([it for it in samples if it.subject in pair])),
        )
        for pair in pairs
    ]


def counts():
    header("UI-PRMD", "Recordings counted within one")
    recordings, models = load("ui-prmd")[1], exercise_models()
    for pace in PACES:
        right = [
            counted_right(m, it, pace)
            for pair, m, _ in models
            for it in recordings
            if it.subject in pair
        ]
        row(f"Trained on four people; {pace:.2g} times the pace", f"{np.mean(right):.0%}")
    right = [
        counted_right(m, it) for pair, _, m in models for it in recordings if it.subject not in pair
    ]
    row("Trained on three repetitions by two people", f"{np.mean(right):.0%}")
    for name, pause in {"A rest of 30 s": (30, False), "A hold of 10 s": (10, True)}.items():
        right = [
            counted_right(m, it._replace(clip=real_sets.with_pauses(it.clip, it.ranges, *pause)[0]))
            for pair, m, _ in models
            for it in recordings
            if it.subject in pair
        ]
        row(f"{name} in each repetition", f"{np.mean(right):.0%}")
    right = []
    for pair, *_ in models:
        uncut = [(it.clip, it.ranges[0][2]) for it in recordings if it.subject not in pair]
        model = Recognizer().fit(*zip(*uncut, strict=True))
        right += [counted_right(model, it) for it in recordings if it.subject in pair]
    row("Trained on four people's uncut sets", f"{np.mean(right):.0%}")


def gestures():
    header("MSRC-12, people in training", "Recordings counted within one")
    for people in (1, 3):
        row(people, f"{real_sets.gestures_counted(real_data.folder('msrc12'), people):.0%}")


def gym():
    header("Gym videos", "Found", "Of", "False events")
    folder = real_data.folder("gym")
    report = evaluate_events(folder / "ranges.csv", thresholds=[])
    row("Ranges", report.total.found, len(load("gym")[0]), report.total.false_events)
    model = train(load("gym")[0])
    found = [[it.label for it in model.segment(path)] for path in folder.glob("one_push_up/*.mp4")]
    row("Single push-ups", found.count(["push_up"]), len(found), sum(len(it[1:]) for it in found))


def signals():
    header("Signals found, of 8", "Wrong", "Median delay")
    delays, wrong = real_sets.signals_found(real_data.folder("signals"))
    row(len(delays), wrong, f"{np.median(delays):.2f} s")


def false_events():
    header("CMU subjects outside the prior", "False events an hour")
    subjects = fit_prior.subjects(real_data.folder("cmu"), held_out=True)
    clips = [Clip(trial, "kinect20", fit_prior.FPS, up="y") for own in subjects for trial in own]
    hours = sum(clip.duration for clip in clips) / 3600
    for name, which in (("Four people", 1), ("Three repetitions by two", 2)):
        models = [each[which] for each in exercise_models()]
        events = [sum(len(m.segment(clip.to_layout(m.layout_))) for clip in clips) for m in models]
        row(name, f"{np.mean(events) / hours:.1f} in {60 * hours:.0f} minutes")


def sets():
    header("Trained on its first three repetitions", "Counted", "True")
    samples, recordings = load("exercises")
    for it in (it for it in recordings if it.path.stem.endswith("_set")):
        model = train(first_three([sample for sample in samples if sample.path == it.path]))
        row(it.path.stem, len(model.segment(it.clip)), len(it.ranges))


def falls():
    header("Falls with exactly one alarm", "False alarms", "Median alarm after the range's end")
    counts, false, delays = real_sets.alarms(real_data.folder("falls").parent)
    row(f"{counts.count(1)} of {len(counts)}", false, f"{np.median(delays):.2f} s")


def ranged(ranges):
    """Samples for (recording, start, end, label), as a list of those ranges would give them."""
    return with_gaps(
        [Sample(Excerpt(it.clip, a, b), label, it.subject) for it, a, b, label in ranges]
    )


def without_gaps(samples):
    return [it._replace(clip=replace(it.clip, gaps=())) for it in samples]


def with_background(samples):
    gaps = [
        (Excerpt(it.clip.recording, *gap), it.subject) for it in samples for gap in it.clip.gaps
    ]
    long = [(gap, who) for gap, who in gaps if gap.end - gap.start > 0.5]
    clips = zip(each_clip([gap for gap, _ in long]), long, strict=True)
    kept = [
        (clip, who) for clip, (_, who) in clips if isinstance(clip, Clip) and clip.duration > 0.5
    ]
    return without_gaps(samples) + [Sample(clip, "background", who) for clip, who in kept]


def unlabelled_time():
    header("Unlabelled time", "UTKinect: F1", "Recall", "UI-PRMD, 3 of 10 labelled: within one")
    folder = real_data.folder("utkinect")
    recordings, splits = datasets.utkinect_recordings(folder), datasets.utkinect(folder).splits
    exercises = load("ui-prmd")[1]
    few = ranged((it, *each) for it in exercises if it.subject in "12" for each in it.ranges[:3])
    ways = {"The default": list, "Left out": without_gaps, "All as background": with_background}
    for name, prepared in ways.items():
        hits, found, true = 0, 0, 0
        for split in splits:
            own = ((it, *each) for it in recordings if it.subject in split for each in it.ranges)
            model = train(prepared(ranged(own)))
            for it in (it for it in recordings if it.subject not in split):
                findings = play(model, [it.clip])
                hits += len(findings) - len(match(it.ranges, findings)[1])
                found, true = found + len(findings), true + len(it.ranges)
        model = train(prepared(few))
        right = [counted_right(model, it) for it in exercises if it.subject not in "12"]
        row(name, f"{2 * hits / (found + true):.2f}", f"{hits / true:.2f}", f"{np.mean(right):.0%}")


TABLES = {
    table.__name__: table
    for table in (counts, gestures, gym, signals, false_events, sets, falls, unlabelled_time)
}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
def main(tables):
    for name in tables or TABLES:
        TABLES[name]()


if __name__ == "__main__":
    main()
