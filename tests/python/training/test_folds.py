"""Nothing that belongs together lies on both sides of a fold."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anyview import Recognizer, mannequin
from anyview.training import inner_folds
from anyview.training.duplicates import takes_of
from samples import training_set, with_joints


def test_groups_stay_on_one_side_of_each_fold():
    targets, groups = np.arange(60) % 3, np.arange(60) // 6
    folds = inner_folds(targets, groups, seed=0)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(60))
    assert not any(set(groups[train]) & set(groups[test]) for train, test in folds)


def test_every_fold_trains_on_every_class_even_if_one_group_holds_it():
    targets, groups = np.array([0, 0, 1, 1, 1, 1, 2, 2]), list("aaabbccc")
    assert all(len(set(targets[fold.train])) == 3 for fold in inner_folds(targets, groups, seed=0))


@pytest.mark.parametrize("seed", range(20))
def test_two_groups_that_hold_all_of_a_class_are_held_out_whole(seed):
    groups = np.arange(40) // 4
    targets = np.where((groups < 2) & (np.arange(40) % 2 == 0), 1, 0)
    for train, test in inner_folds(targets, groups, seed):
        assert not set(groups[train]) & set(groups[test])
        assert set(targets[train]) == {0, 1}


@given(st.lists(st.tuples(*[st.integers(0, top) for top in (2, 4, 12)]), min_size=2, max_size=40))
def test_any_clips_are_tested_once_and_apart_from_their_copies(rows):
    targets, groups, takes = (np.unique(it, return_inverse=True)[1] for it in np.transpose(rows))
    folds = inner_folds(targets, groups, 0, takes)
    assert bool(folds) == all(len(set(takes[targets == it])) > 1 for it in set(targets))
    tested = sorted(index for fold in folds for index in fold.test)
    assert tested == list(range(len(rows) * bool(folds)))
    for train, test in folds:
        assert not set(takes[train]) & set(takes[test])
        assert set(targets[train]) == set(targets)


def test_a_take_that_was_saved_again_is_a_duplicate_and_another_take_is_not():
    first, second = (mannequin.perform("wave", seed, person=1).clip() for seed in (1, 2))
    noise = np.random.default_rng(0).normal(0, 0.004, first.joints.shape)
    takes = takes_of([first, second, first, with_joints(first, 1000 * (first.joints + noise))])
    assert takes[0] == takes[2] == takes[3] != takes[1]


def test_duplicates_do_not_inflate_the_estimate():
    clips = training_set()[0]
    labels = np.random.default_rng(0).permutation(len(clips)) % 3
    model = Recognizer().fit([*clips] * 3, np.tile(labels, 3))
    assert np.mean(model.held_out_predictions_ == np.tile(labels, 3)) < 0.6


def test_every_training_side_has_every_class_however_the_groups_fall():
    targets = np.arange(10).repeat(2)
    for seed in range(300):
        groups = np.random.default_rng(seed).integers(6, size=len(targets))
        assert all(len(set(targets[it.train])) == 10 for it in inner_folds(targets, groups, seed))


@pytest.mark.parametrize("seed", range(10))
def test_people_who_share_most_of_an_action_are_held_out_apart(seed):
    sizes = [8, 5, 3, 2, 5, 1, 1, 4, 1, 1, 1]
    targets, groups = (
        np.repeat([0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3], sizes),
        np.repeat(range(11), sizes),
    )
    folds = inner_folds(targets, groups, seed)
    assert len(folds) == 5
    assert all(len(set(groups[test])) == len(set(targets[test])) for _, test in folds)
