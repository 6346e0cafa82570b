"""Floors for counting with no model, a little under the figures in the manual."""

import numpy as np
import pytest

import anyview
import real_sets


def within_one(recordings):
    return 100 * np.mean(np.abs(real_sets.miscounts(recordings)) <= 1)


def test_gestures(data_dir):
    assert within_one(real_sets.msrc12(data_dir / "msrc12")) >= 94


@pytest.mark.parametrize("pause", [None, (30, False), (10, True)])
def test_exercises_with_rests_and_holds(pause, data_dir):
    recordings = real_sets.listed(data_dir / "ui-prmd")
    assert (
        within_one([real_sets.with_pauses(*it, *pause) if pause else it for it in recordings]) >= 93
    )


def test_gym_videos(data_dir):
    assert within_one(real_sets.listed(data_dir / "gym")) == 100
    assert anyview.count(data_dir / "gym" / "plank_2.mp4") == []
