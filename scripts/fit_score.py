"""Fits the rules that turn scores into the odds that a label is right.

    ANYVIEW_DATA=data python scripts/fit_score.py [clips | streams]

For clips, it reports each data set under a rule that is fitted on the others, and then prints the
rule of them all, for `python/anyview/training/calibration.py`. Its draws are not those of the
manual's figures. For streams, it fits the weights in `cpp/src/streams/doubts.cpp` on some data
sets, and checks them on others.
"""

import sys
import warnings
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import click
import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from anyview import Recognizer
from anyview.training import calibration

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
import few_people
import stream_doubts

SEED, DRAWS = 1, 10
# Odds this long are the exponential of the log-odds, whatever the runner-up's are.
REMOTE = -30


class Sample(NamedTuple):
    """The tested clips of one draw."""

    terms: np.ndarray
    """The closest label's circumstances, the first of which is multiplied by its ridge score."""
    is_known: np.ndarray
    is_closest: np.ndarray


def protocols():
    """For each data set, lists of draws: from one clip of an action to dozens, and of one to 15."""
    random = np.random.default_rng(SEED)
    found = {name: [few_people.video_draws(name, SEED)] for name in few_people.VIDEO}
    found["jhmdb"].append([few_people.many_films(random) for _ in range(DRAWS)])
    for name, most in (("ixmas", 5), ("utkinect", 8), ("msraction3d", 15), ("nucla", 7)):
        for people, classes in ((1, 5), (3, 5), (3, 1), (5, most)):
            draws = few_people.skeleton_draws(name, people, classes, SEED)[:DRAWS]
            found.setdefault(name, []).append(draws)
        three = found[name][-3]
        found[name] += [[thinned(it, counts) for it in three] for counts in ([1] * 5, [1, 2])]
    return found


def thinned(draw, counts):
    """With only so many clips of each of the first actions."""
    kept = np.ones(len(draw.labels), bool)
    for label, count in zip(np.unique(draw.labels), counts, strict=False):
        kept[np.flatnonzero(draw.labels == label)[count:]] = False
    return draw._replace(clips=draw.clips[kept], labels=draw.labels[kept])


def sample(draw):
    heads = []

    def plainly(found, examples):
        heads.append(calibration.circumstances(found, examples))
        return calibration.Calibration(*np.float32([[1], [REMOTE]]).repeat(len(heads[-1]), axis=1))

    with patch.object(calibration, "calibrate", plainly):
        model = few_people.whole_clips_only(Recognizer()).fit(draw.clips, draw.labels)
    results = [clip and model.recognize(clip) for clip in draw.tests]
    terms = np.full((len(results), 3), np.nan)
    for row, it in zip(terms, results, strict=True):
        if it and it.score:
            # A model's heads differ little in their circumstances.
            row[:] = heads[-1][model.classes_ == it.closest] * (np.log(it.score) - REMOTE, 1, 1)
    closest = np.array([it and it.closest for it in results], object)
    is_known = np.not_equal(draw.truth, None)
    return Sample(terms, is_known, is_known & (closest == draw.truth))


def fit(data_sets):
    """Every data set weighs the same, and within it the trained and the untrained actions do."""
    rows = []
    for lists in data_sets:
        for terms, known, closest in (each for samples in lists for each in samples):
            weights = 1 / np.where(known, known.sum(), np.sum(~known)) / sum(map(len, lists))
            # A wrong label is wrong at any score.
            kept = (closest | ~known) & np.isfinite(terms[:, 0])
            rows.append(np.column_stack([terms, known, weights])[kept])
    *terms, known, weights = np.concatenate(rows).T
    regression = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-8, max_iter=1000)
    return regression.fit(np.transpose(terms), known, weights).coef_[0]


def figures(samples, rule):
    bar = logit(calibration.THRESHOLD)
    outcomes = [(known, closest, ~(terms @ rule >= bar), 0) for terms, known, closest in samples]
    return "{:.0f} / {:.0f}".format(*few_people.figures(outcomes))


def fit_rule():
    data = {
        name: [list(map(sample, draws)) for draws in lists] for name, lists in protocols().items()
    }
    print("Each protocol's right / refused, under the rule of the other data sets:")
    for name, lists in data.items():
        rule = fit(others for key, others in data.items() if key != name)
        print(f"{name:12} {rule.round(1)!s:28}", *(f"{figures(it, rule):10}" for it in lists))
    print("RULE =", fit(data.values()).round(1).tolist())


@click.command(help=__doc__)
@click.argument("rule", default="clips", type=click.Choice(["clips", "streams"]))
def main(rule):
    warnings.simplefilter("ignore")
    (fit_rule if rule == "clips" else stream_doubts.fit_doubts)()


if __name__ == "__main__":
    main()
