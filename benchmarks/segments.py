"""Event F1 and live delay on UTKinect's uncut recordings.

    ANYVIEW_DATA=data python benchmarks/segments.py

Models train on five subjects and watch the other five, for each of the ten published splits.
"""

import numpy as np

import anyview
import real_data
from anyview import datasets

MIN_IOU = 0.3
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


def watch(model, clip):
    """Each action's end event, with the times at which its start and its end were announced."""
    stream = model.stream()
    updates = [
        (stream.push(joints, now), now) for joints, now in zip(clip.joints, clip.times, strict=True)
    ]
    updates.append((stream.finish(), clip.times[-1]))
    events = [(event, now) for update, now in updates for event in update.events]
    return [
        (end, began, ended)
        for (_, began), (end, ended) in zip(events[::2], events[1::2], strict=True)
    ]


def iou(event, start, end):
    shared = min(event.end, end) - max(event.start, start)
    return shared / (max(event.end, end) - min(event.start, start))


def measure(recordings, subjects, background):
    """Counts of found and true actions, and each hit's delays."""
    model = train([each for each in recordings if each.subject in subjects], background)
    found, true, delays = 0, 0, []
    for recording in (each for each in recordings if each.subject not in subjects):
        unmatched = list(recording.ranges)
        true += len(unmatched)
        for event, began, ended in watch(model, recording.clip):
            found += 1
            for start, end, label in unmatched:
                if label == event.label and iou(event, start, end) >= MIN_IOU:
                    unmatched.remove((start, end, label))
                    delays.append((began - start, began - end, ended - end))
                    break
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
