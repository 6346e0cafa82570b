"""Refusing movements that were not trained, and what the score means."""

import numpy as np
import pytest

import anyview
from anyview import Clip, InputError, Recognizer, mannequin
from samples import ACTIONS, DESCRIPTORS, new_clip, trained, training_set

UNTRAINED = [action for action in mannequin.ACTIONS if action not in ACTIONS]


def refused(model, clips):
    return np.mean([model.recognize(clip).label is None for clip in clips])


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_refuses_other_actions_and_keeps_its_own_from_new_people(descriptor):
    others, _ = mannequin.labelled_clips(6, [*UNTRAINED, "background"], seed=50, heading=70)
    assert refused(trained(descriptor), others) >= 0.8
    assert refused(trained(descriptor), training_set(seed=50, heading=70)[0]) <= 0.15


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_two_classes_are_enough_to_refuse(descriptor):
    model = Recognizer(descriptor).fit(*mannequin.labelled_clips(6, ACTIONS[:2]))
    assert refused(model, mannequin.labelled_clips(5, UNTRAINED, seed=50)[0]) >= 0.8


def test_unknown_and_too_short_are_different_answers():
    model, clip = trained("relational"), new_clip()
    known, short = model.recognize(clip), model.recognize(clip[:2])
    unknown = model.recognize(new_clip(action=UNTRAINED[0]))
    assert (known.label, known.status) == (ACTIONS[0], "known")
    assert (short.label, short.status) == (None, "too_short")
    assert (unknown.label, unknown.status) == (None, "unknown") and unknown.closest in ACTIONS
    assert unknown.score < model.threshold_ < known.score


def test_the_threshold_can_be_moved_and_is_saved(tmp_path):
    model, odd = Recognizer().fit(*training_set()), new_clip(action=UNTRAINED[0])
    model.threshold_ = 0
    model.save(tmp_path / "m")
    assert anyview.load(tmp_path / "m").recognize(odd).label in ACTIONS
    with pytest.raises(InputError, match="from 0 to 1"):
        model.threshold_ = 50


def test_scores_do_not_claim_more_than_a_coin_toss_for_labels_that_mean_nothing():
    clips, _ = mannequin.labelled_clips(40, ["wave"])
    model = Recognizer().fit(clips, ["heads", "tails"] * 20)
    scores = [
        model.recognize(clip).score for clip in mannequin.labelled_clips(20, ["wave"], seed=50)[0]
    ]
    assert 0.25 < np.mean(scores) < 0.7


def test_still_poses_can_be_trained_and_recognised():
    def pose(action, seed):
        joints = new_clip(action=action, seed=seed).joints
        return Clip(
            joints[np.abs(joints - joints[0]).sum(axis=(1, 2)).argmax()][None], "kinect20", 30
        )

    labels = ["bow", "squat"] * 6
    model = Recognizer().fit([pose(label, seed) for seed, label in enumerate(labels)], labels)
    assert [model.recognize(pose(label, 50)).label for label in labels[:2]] == labels[:2]
