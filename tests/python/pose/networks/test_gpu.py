"""The path that CUDA takes. Without a GPU, onnxruntime's CPU provider stands in for it."""

import subprocess
import sys

import numpy as np
import onnxruntime
import pytest

from anyview.pose import LiveTracker, estimate_many, estimate_pose
from anyview.pose.networks import devices, networks
from anyview.video import read_frames

HAS_GPU = devices.CUDA_PROVIDER in onnxruntime.get_available_providers() and (
    devices._cuda_fault("cuda") is None
)


@pytest.fixture
def cuda(monkeypatch):
    if not HAS_GPU:
        on_cpu = devices.open_session
        monkeypatch.setattr(devices, "open_session", lambda model, *_: on_cpu(model, "cpu", 1))
        monkeypatch.setattr(devices, "_working_device", lambda device: "cuda")
    yield "cuda"
    if not HAS_GPU:
        devices.gpu_session.cache_clear()
        networks._load_session.cache_clear()


def apart(a, b):
    return np.linalg.norm(a - b, axis=-1).mean()


def test_videos_side_by_side_give_the_skeletons_of_the_cpu(video, cuda):
    expected = estimate_pose(video, 5, "cpu", cache=False)
    for clip in estimate_many([video] * 6, 5, cuda, cache=False, n_jobs=6):
        assert apart(clip.joints, expected.joints) < 0.004


def test_live_frames_with_hands_give_the_body_of_the_cpu(video, cuda):
    trackers = [LiveTracker(device, hands=True) for device in (cuda, "cpu")]
    for frame in list(read_frames(video))[:5]:
        ours, expected = (tracker.push(frame) for tracker in trackers)
    assert apart(ours[0].joints[:33], expected[0].joints[:33]) < 0.004


@pytest.mark.skipif(not HAS_GPU, reason="no GPU")
def test_the_gpu_is_used_by_default_and_in_silence(video):
    code = (
        "from anyview.pose import *\n"
        f"estimate_pose({str(video)!r}, cache=False); print(device_in_use())"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("cuda\n", "")
