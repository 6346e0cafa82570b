"""Refusing untrained actions: every third class is left out of training, in all three ways.

ANYVIEW_DATA=data python benchmarks/unknown.py
"""

import numpy as np

import anyview
import real_data
from anyview import datasets
from racing import header, row

THRESHOLDS = (0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
BINS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)


def trial(samples, is_test, group, offset):
    """For each test clip: its score, whether it was refused, known, and labelled right."""
    # In the data set's own order of classes, which its file names follow.
    left_out = list(dict.fromkeys(it.label for it in samples))[offset::3]
    train = [it for it in samples if not is_test(it) and it.label not in left_out]
    model = anyview.Recognizer().fit(
        *zip(*((it.clip, it.label, group(it)) for it in train), strict=True)
    )
    results = [(model.recognize(it.clip), it.label) for it in samples if is_test(it)]
    return [
        (r.score, r.label is None, label not in left_out, r.closest == label)
        for r, label in results
    ]


def report(name, samples, is_test, group):
    trials = [np.array(trial(samples, is_test, group, offset)) for offset in range(3)]
    score, *flags = np.concatenate(trials).T
    refused, known, right = np.array(flags, bool)

    def rates(no, known):
        return f"{no[known].mean():.0%}", f"{no[~known].mean():.0%}"

    header(name, "Known refused", "Unknown refused")
    row("The model's threshold", *rates(refused, known))
    for offset, each in enumerate(trials):
        row(
            f"  classes {offset + 1}, {offset + 4}, ... left out",
            *rates(each[:, 1] > 0, each[:, 2] > 0),
        )
    for threshold in THRESHOLDS:
        row(threshold, *rates(score < threshold, known))
    row("Set with hindsight", *rates(score < np.quantile(score[known], 0.1), known))

    header("Score", "Mean score", "Right, of known clips", "Right, with one clip in five unknown")
    weights = np.where(known, 0.8 / known.sum(), 0.2 / (~known).sum())
    for place in range(len(BINS) - 1):
        inside = np.digitize(score, BINS) == place + 1
        shares = right[inside & known].mean(), np.average(right[inside], weights=weights[inside])
        row(
            f"from {BINS[place]}",
            f"{score[inside].mean():.2f}",
            *(f"{share:.0%}" for share in shares),
        )


if __name__ == "__main__":
    nucla, msr = (
        list(datasets.nucla(real_data.folder("nucla"))),
        list(datasets.msr_action3d(real_data.folder("msraction3d"))),
    )
    report("N-UCLA, view 3", nucla, lambda it: it.camera == "3", lambda it: it.subject)
    report(
        "MSR Action3D, even subjects",
        msr,
        lambda it: int(it.subject) % 2 == 0,
        lambda it: it.subject,
    )
