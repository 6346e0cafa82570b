"""A stream tells seconds from milliseconds as a clip does."""

import numpy as np
import pytest

from anyview import Clip, InputError, mannequin
from samples import ACTIONS, trained

RECORDING = mannequin.perform(ACTIONS[0], 50, pause=2).clip(noise=0.005)


def labels_found(stream, times):
    updates = [*map(stream.push, RECORDING.joints, times), stream.finish()]
    return [event.label for update in updates for event in update.events if event.kind == "end"]


def test_milliseconds_are_refused_until_the_stream_is_finished():
    stream = trained("relational").stream()
    with pytest.raises(InputError, match="milliseconds"):
        labels_found(stream, RECORDING.times * 1000)
    stream.finish()
    assert labels_found(stream, RECORDING.times) == ACTIONS[:1]


def test_pauses_and_slow_polling_of_an_empty_room_are_accepted():
    stream = trained("relational").stream()
    for seconds in range(-500, 0, 5):
        stream.push(None, seconds)
    pauses = 60 * np.minimum(np.arange(len(RECORDING)), 4)
    assert labels_found(stream, RECORDING.times + pauses) == ACTIONS[:1]


def test_a_recording_that_is_confirmed_as_sparse_can_be_segmented():
    assert trained("relational").segment(Clip(RECORDING.joints, RECORDING.layout, fps=0.2)) == []
