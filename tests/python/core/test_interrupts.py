"""Long C++ calls let other threads run, and stop at Ctrl-C."""

import signal
import threading

import numpy as np
import pytest

from anyview import Clip, stages
from samples import new_clip, trained


def long_recording():
    return Clip(np.tile(new_clip().joints, (20_000, 1, 1)), "kinect20", fps=5)


# Each would take minutes if it were not interrupted.
CALLS = {
    "batch": lambda: (trained("larp").predict, [new_clip()] * 500_000),
    "segment": lambda: (trained("larp").segment, long_recording()),
    "dtw": lambda: (lambda curve: stages.dtw(curve, curve), np.ones((30_000, 3000), np.float32)),
}


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_stops_the_call(name):
    call, argument = CALLS[name]()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(argument)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
