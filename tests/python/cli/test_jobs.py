"""`-j 1` holds for everything that works on a video, decoders and encoders included."""

import threading

import psutil
import pytest

from anyview import mannequin
from anyview._support import cores
from anyview.pose import estimate
from anyview.video import Frame
from video.encoding import encode


@pytest.mark.parametrize("pix_fmt", ["yuv420p", "gray"])
@pytest.mark.parametrize(
    "command",
    [
        "predict MODEL take.mkv --no-cache",
        "predict MODEL take.mkv --no-cache --segments",
        "pose take.mkv --no-cache -o seen.mp4",
        "watch MODEL take.mkv -o seen.webm",
    ],
)
def test_one_job_works_on_one_thread(run, studio, monkeypatch, command, pix_fmt):
    for module in (cores, estimate):
        monkeypatch.setattr(module, "usable_cores", lambda: 4)
    images = list(mannequin.perform("wave", 1, fps=3).frames())
    encode("take.mkv", images, "ffv1", pix_fmt, fps=3)
    threads, workers, image = set(), set(), Frame._image.func

    def running():
        return {thread.id for thread in psutil.Process().threads()}

    def counting_image(frame):
        converted = image(frame)
        threads.update(running() - {threading.get_native_id()})
        workers.add(threading.get_native_id())
        return converted

    monkeypatch.setattr(Frame._image, "func", counting_image)
    before = running()
    run(*(studio / "moves.anyview" if it == "MODEL" else it for it in command.split()), "-j", 1)
    assert len(workers) == 1
    assert threads <= before
