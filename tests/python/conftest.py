import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from anyview import Recognizer, _core, mannequin

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")

# Background jobs ignore these, and would pass that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(autouse=True)
def _ordinary_priority():
    """For root, the AV1 encoder switches to real-time scheduling, which starves all other work."""
    yield
    if hasattr(os, "sched_getscheduler") and os.sched_getscheduler(0) == os.SCHED_FIFO:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


@pytest.fixture(scope="session")
def data_dir():
    """The folder of real data sets."""
    if not os.environ.get("ANYVIEW_DATA"):
        pytest.skip("ANYVIEW_DATA is not set")
    return Path(os.environ["ANYVIEW_DATA"])


@pytest.fixture(params=["baseline", "avx2", "avx512"])
def isa(request):
    """Runs the test on each instruction set."""
    if request.param not in _core.supported_isas():
        pytest.skip(f"this processor lacks {request.param}")
    before = _core.active_isa()
    _core.use_isa(request.param)
    yield request.param
    _core.use_isa(before)


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """A model trained on videos, and a recording of another person from another camera."""
    folder = tmp_path_factory.mktemp("studio")
    takes = [
        (action, person) for action in ("jumping_jack", "squat", "wave") for person in range(4)
    ]
    paths = [folder / f"{action}{person}.mp4" for action, person in takes]
    for (action, person), path in zip(takes, paths, strict=True):
        mannequin.perform(action, person).write_video(path, heading=25 * person - 40)
    labels, people = zip(*takes, strict=True)
    Recognizer().fit(paths, labels, people).save(folder / "moves.anyview")
    mannequin.perform(["wave", "jumping_jack"], 7, pause=1.5).write_video(
        folder / "long.mp4", heading=20
    )
    return folder
