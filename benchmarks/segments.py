"""Event F1 and live delay on UTKinect's uncut recordings.

    ANYVIEW_DATA=data python benchmarks/segments.py

Models train on five subjects and watch the other five, for each of the ten published splits.

Findings match ranges as in `anyview evaluate --events`. Precision is the share of findings that
match, recall the share of ranges, and F1 their harmonic mean. The delays are the wait for enough of
the action to be seen, without the time spent computing. The streams' settings were chosen on these
recordings.
"""

import numpy as np

import anyview
import real_data
from anyview import datasets
from anyview.evaluation.events.findings import match, play

MIN_GAP_SECONDS = 0.5


def train(recordings, background):
    examples = []
    for recording in recordings:
        ranges = sorted(recording.ranges)
        if background:
            ends = [recording.clip.times[0], *(end for _, end, _ in ranges)]
            starts = [*(start for start, _, _ in ranges), recording.clip.times[-1]]
            gaps = zip(ends, starts, strict=True)
            ranges += [(a, b, "background") for a, b in gaps if b - a >= MIN_GAP_SECONDS]
        examples += [
            (recording.clip.between(a, b), label, recording.subject) for a, b, label in ranges
        ]
    return anyview.Recognizer().fit(*zip(*examples, strict=True))


def measure(recordings, subjects, background):
    """Counts of found and true actions, and each hit's delays."""
    model = train([each for each in recordings if each.subject in subjects], background)
    found, true, delays = 0, 0, []
    for recording in (each for each in recordings if each.subject not in subjects):
        findings = play(model, [recording.clip])
        truths, _ = match(recording.ranges, findings)
        found, true = found + len(findings), true + len(truths)
        delays += [
            (hit.alarm_time - start, hit.alarm_time - end, hit.end_time - end)
            for start, end, _, hit in truths
            if hit
        ]
    return found, true, delays


def main(folder):
    recordings, splits = datasets.utkinect_recordings(folder), datasets.utkinect(folder).splits
    for background in (True, False):
        found, true, delays = zip(
            *(measure(recordings, split, background) for split in splits), strict=True
        )
        hits = np.array([len(each) for each in delays])
        f1 = 2 * hits / np.add(found, true)
        print(
            f"{'With' if background else 'Without'} background: F1 {f1.mean():.3f} "
            f"({f1.min():.2f} to {f1.max():.2f}), precision {hits.sum() / sum(found):.2f}, "
            f"recall {hits.sum() / sum(true):.2f}"
        )
        moments = ("start event - true start", "start event - true end", "end event - true end")
        for name, seconds in zip(moments, np.concatenate(delays).T, strict=True):
            median, p90 = np.quantile(seconds, [0.5, 0.9])
            print(f"  {name}: median {median:.2f} s, p90 {p90:.2f} s")


if __name__ == "__main__":
    main(real_data.folder("utkinect"))
