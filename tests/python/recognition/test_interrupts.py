"""Long C++ calls let other threads run, and stop at Ctrl-C."""

import signal
import subprocess
import sys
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
    timer = threading.Timer(1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(argument)
    finally:
        timer.cancel()


def test_python_exits_cleanly_while_daemon_threads_are_in_the_core():
    program = """
import threading, time
import numpy as np
from anyview import stages

def work(curve=np.ones((200, 50), np.float32)):
    while True:
        stages.dtw(curve, curve)

for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
