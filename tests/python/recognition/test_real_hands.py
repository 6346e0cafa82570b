"""Floors on real hands. `benchmarks/hands.py` gives the full figures."""

import numpy as np
import pytest

import few_people
from anyview import Recognizer, mannequin
from few_people import figures, outcome

pytestmark = pytest.mark.usefixtures("data_dir")


def test_fpha_on_its_own_split():
    tests = few_people.fpha_tests()
    assert (
        outcome(few_people.split(few_people.load("fpha"), ~tests, tests)).is_closest.mean() > 0.945
    )


def test_fpha_from_three_people():
    right, refused, closest = figures(map(outcome, few_people.skeleton_draws("fpha", 3)[:5]))
    assert right > 76
    assert refused > 87
    assert closest > 93


@pytest.mark.parametrize("layout", ["hand21", "blazepose75"])
def test_chores_are_no_gestures(layout):
    gestures = ("point", "swipe", "victory")
    model = Recognizer().fit(*mannequin.labelled_clips(3, gestures, layout=layout, noise=0.003))
    chores = few_people.load("fpha").clips[::6]
    assert np.sum([len(model.segment(it)) for it in chores]) <= 1
