"""What takes the place of cameras, clusters and other people's pose networks."""

import re
from collections import namedtuple
from contextlib import AbstractContextManager, contextmanager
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
    return _ADDRESS.sub(lambda address: stack.enter_context(_server_for(address[0])), code)


@contextmanager
def _server_for(address):
    if address.startswith("tcp://scheduler"):
        from distributed import LocalCluster

        with LocalCluster(host="127.0.0.1", n_workers=1, dashboard_address=None) as cluster:
            yield cluster.scheduler_address
    else:
        # A recording ends by itself, whereas a broadcast would be reconnected for ever.
        with serving_folder(Path.cwd()) as server:
            yield f"http://{server}/new.mp4"


class PoseLandmarker(AbstractContextManager):
    """MediaPipe's, whose world landmarks have y down and z away from the camera."""

    def __init__(self, options):
        assert options.base_options.endswith(".task") and options.running_mode == "video"
        self._tracker = LiveTracker(max_fps=None)

    def __exit__(self, *_):
        pass

    def detect_for_video(self, image, milliseconds):
        assert image.format == "srgb" and isinstance(milliseconds, int)
        people = [
            [
                SimpleNamespace(x=x, y=-y, z=-z, visibility=trust)
                for (x, y, z), trust in zip(it.joints.tolist(), it.confidence.tolist(), strict=True)
            ]
            for it in self._tracker.push(image.data, milliseconds / 1000)
        ]
        return SimpleNamespace(pose_world_landmarks=people)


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


MEDIAPIPE = SimpleNamespace(
    Image=namedtuple("Image", "format data"),
    ImageFormat=SimpleNamespace(SRGB="srgb"),
    tasks=SimpleNamespace(
        BaseOptions=str,
        vision=SimpleNamespace(
            PoseLandmarker=SimpleNamespace(create_from_options=PoseLandmarker),
            PoseLandmarkerOptions=namedtuple("Options", "base_options running_mode"),
            RunningMode=SimpleNamespace(VIDEO="video"),
        ),
    ),
)
ULTRALYTICS = SimpleNamespace(YOLO=Yolo)
