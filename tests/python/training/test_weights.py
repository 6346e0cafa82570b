"""`sample_weight`, and the names of features."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from anyview import KSC, Clip, InputError, Recognizer, Relational
from anyview.training.discriminants import fit_discriminants
from samples import DESCRIPTORS, takes, training_set
from training.test_solvers import NO_SOURCES, blobs, leave_the_scatter_unrounded


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_the_heavier_of_two_labels_for_a_movement_wins(descriptor):
    clips = takes("wave", range(4)) * 2 + takes("bow", range(4))
    labels, new = np.repeat(["hello", "goodbye", "bow"], 4), takes("wave", [9, 10])
    for heavy in ("hello", "goodbye"):
        weights = np.where(np.isin(labels, [heavy, "bow"]), 1, 0.01)
        model = Recognizer(descriptor).fit(clips, labels, sample_weight=weights)
        assert [model.recognize(it).label for it in new] == [heavy] * 2


def test_equal_weights_change_nothing_and_zero_leaves_a_clip_out():
    clips, labels = training_set()
    plain = Recognizer().fit(clips[1:], labels[1:])
    weights = [0] + [7] * len(clips[1:])
    weighted = Recognizer().fit(clips, ["mistaken", *labels[1:]], sample_weight=weights)
    assert weighted._native.to_bytes() == plain._native.to_bytes()
    assert weighted.held_out_predictions_.tolist() == labels
    assert len(weighted.repetitions_) == len(clips)


@pytest.mark.parametrize(("clips", "width"), [(30, 200), (200, 30)])
def test_discriminants_are_weighted_ridge_regression(clips, width, monkeypatch):
    leave_the_scatter_unrounded(monkeypatch)
    features, examples = blobs(clips, width)
    weights = np.random.default_rng(1).uniform(0.1, 2, clips).astype(np.float32)
    found = fit_discriminants(features, NO_SOURCES, replace(examples, weights=weights), 0.3)
    squares = np.square(features, dtype=float).sum(axis=1)
    variance = (squares if clips < width else squares * weights).mean()
    rows = np.c_[features, np.full(clips, np.sqrt(variance) * (clips < width))]
    truth, everything = np.eye(3)[examples.targets], np.arange(clips)
    for scores, train, test in (
        (found.fitted, everything, everything),
        (found.held_out, *examples.folds[0]),
    ):
        ridge = Ridge(0.3 * variance, fit_intercept=clips > width)
        ridge.fit(rows[train], truth[train], weights[train])
        np.testing.assert_allclose(scores[test], ridge.predict(rows[test]), atol=2e-3)


@pytest.mark.parametrize("weights", [[1], [0] * 24, [-1] * 24, [np.nan] * 24, ["a"] * 24])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match="sample_weight"):
        Recognizer().fit(*training_set(), sample_weight=weights)


def test_ksc_names_the_joint_and_the_direction_that_a_feature_measures():
    still = np.repeat(training_set()[0][0].joints[:1], 30, axis=0)
    ksc = KSC().fit(training_set()[0])

    def features(joints):
        row = ksc.transform([Clip(joints, "kinect20", 15, up="y")])[0]
        return dict(zip(ksc.get_feature_names_out(), row, strict=True))

    at_rest = features(still)
    for axis, name in ((0, "left"), (2, "forward")):
        moved = still.copy()
        moved[:, 7, axis] += np.linspace(0, 0.03, 30)
        changes = {key: it - at_rest[key] for key, it in features(moved).items()}
        positions = [key for key in changes if "position" in key]
        assert max(positions, key=changes.get) == f"left_hand_position_{name}_step15"
        speeds = [key for key in changes if "velocity" in key and key.endswith("step8")]
        assert max(speeds, key=changes.get) == f"left_hand_velocity_{name}_step8"


def test_relational_names_how_units_are_pooled():
    relational, kick = Relational().fit(training_set()[0]), takes("kick", [1])[0]
    names = relational.get_feature_names_out().tolist()
    still, moving = relational.transform([kick[12:13], kick])
    # In a pose, all steps are alike.
    for one, other in (
        ("unit{0}_early_mean", "unit{0}_late_mean"),
        ("unit{1}_early_mean", "unit{1}_late_mean"),
        ("unit{0}_after_unit{1}", "unit{0}_and_unit{1}_peak"),
        ("unit{1}_after_unit{0}", "unit{0}_and_unit{1}_peak"),
    ):
        units = range(3, 2048, 16)
        a, b = ([names.index(it.format(at, at + 8)) for at in units] for it in (one, other))
        np.testing.assert_allclose(still[a], still[b], atol=1e-3)
        assert np.abs(moving[a] - moving[b]).max() > 5e-3
