"""Accuracy floors on real data. The measured figures are in the manual."""

import numpy as np
import pytest

import anyview
from anyview import datasets


def accuracy(descriptor, samples, is_training):
    train = [(it.clip, it.label) for it in samples if is_training(it)]
    test = [(it.clip, it.label) for it in samples if not is_training(it)]
    model = anyview.Recognizer(descriptor).fit(*zip(*train, strict=True))
    return 100 * model.score(*zip(*test, strict=True))


def test_ksc_matches_the_paper_on_nucla(data_dir):
    samples = list(datasets.nucla(data_dir / "nucla"))
    views = [accuracy("ksc", samples, lambda it, view=view: it.camera != view) for view in "321"]
    assert views[0] >= 78 and np.mean(views) >= 71.1


def test_larp_on_utkinect(data_dir):
    data = datasets.utkinect(data_dir / "utkinect")
    splits = [
        accuracy("larp", list(data), lambda it, s=s: it.subject in s) for s in data.splits[:3]
    ]
    assert np.mean(splits) >= 96


@pytest.mark.parametrize("descriptor", ["ksc", "larp", "relational"])
def test_turning_noisy_skeletons_changes_no_score(descriptor, data_dir):
    data = datasets.msr_action3d(data_dir / "msraction3d")
    model = anyview.Recognizer(descriptor).fit(data.clips[:100], data.labels[:100])
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
    turn *= np.linalg.det(turn)
    turned = [anyview.Clip(c.joints @ turn * 1000, c.layout, times=c.times) for c in data.clips]
    assert (
        np.abs(model.decision_function(data.clips) - model.decision_function(turned)).max() < 0.01
    )
