"""What takes the place of cameras and of YOLO."""

import re
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import av
import numpy as np

from anyview.layouts import BUILT_IN
from anyview.pose import LiveTracker
from anyview.video import live_inputs
from video.serving import serving_folder

_ADDRESS = re.compile(r"\w+://[^\s\"']+")
_FPS = 15


def applied_to(code, stack):
    """The code with local addresses in place of its own. The stand-ins last as long as `stack`."""
    stack.enter_context(
        patch.object(live_inputs, "open_camera", lambda *_, **__: av.open("new.mp4"))
    )
    return _ADDRESS.sub(lambda _: _served_recording(stack), code)


def _served_recording(stack):
    """A recording ends by itself, whereas a broadcast would be reconnected for ever."""
    return f"http://{stack.enter_context(serving_folder(Path.cwd()))}/new.mp4"


class Yolo:
    """Ultralytics', which takes BGR and gives a tensor of COCO's joints as x, y and confidence."""

    def __init__(self, weights):
        assert weights.endswith("-pose.pt")
        self._tracker, self._frames = LiveTracker(max_fps=None), count()

    def __call__(self, bgr, verbose=True):
        people = self._tracker.push(bgr[..., ::-1].copy(), next(self._frames) / _FPS)
        coco = [self._tracker.layout.names.index(name) for name in BUILT_IN["coco17"].names]
        tensors = [_Tensor(np.c_[it.pixels, it.confidence][coco]) for it in people]
        return [SimpleNamespace(boxes=people, keypoints=SimpleNamespace(data=tensors))]


class _Tensor:
    def __init__(self, array):
        self._array = array

    def cpu(self):
        return self

    def numpy(self):
        return self._array


ULTRALYTICS = SimpleNamespace(YOLO=Yolo)
