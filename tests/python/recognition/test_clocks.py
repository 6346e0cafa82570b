"""A stream tells seconds from milliseconds as a clip does."""

from pathlib import Path

import numpy as np
import pytest

from anyview import Clip, Counter, InputError, load, mannequin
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


@pytest.mark.parametrize("kind", ["stream", "pair", "counter"])
def test_times_that_are_known_to_be_seconds_may_be_far_apart_for_good(kind):
    model = load(Path(__file__).parents[2] / "models" / "version3" / "relational.anyview")
    joints = mannequin.perform("background").clip("openni15").joints[0]
    receiver, frame = {
        "stream": (model.stream(), joints),
        "pair": (model.stream(people=2), (joints, joints + np.float32([0.8, 0, 0]))),
        "counter": (Counter("openni15"), joints),
    }[kind]

    def play():
        receiver.finish()
        return [receiver.push(frame, seconds) for seconds in range(30)]

    with pytest.raises(InputError, match="milliseconds"):
        play()
    receiver._expecting_seconds()
    assert play() == play()
