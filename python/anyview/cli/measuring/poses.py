"""From video to skeletons."""

import tempfile
from pathlib import Path
from typing import Any

from anyview import mannequin, stages
from anyview.cli.measuring.timing import per_second
from anyview.pose import device_in_use, estimate_pose
from anyview.pose.networks.devices import CPU_PROVIDER, CUDA_PROVIDER
from anyview.pose.networks.networks import uses_backbone

_SIZE, _FPS = (960, 540), 30


def measure_pose(device: str, seconds: float) -> dict[str, Any]:
    """Frames of a 540p video per second, decoding included, on every usable core."""
    used = device_in_use(device)
    provider = CPU_PROVIDER if used == "cpu" else CUDA_PROVIDER
    if uses_backbone(used):
        provider = f"anyview {stages.active_isa()} kernels"
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "mannequin.mp4")
        take = mannequin.perform(["wave", "squat"], fps=_FPS)
        take.write_video(video, size=_SIZE)
        frames = len(take.clip())

        def rate(**options: Any) -> float:
            options |= {"device": device, "cache": False}
            return per_second(lambda: estimate_pose(video, **options), frames, seconds)

        return {
            "device": used,
            "provider": provider,
            "every_frame_fps": rate(max_fps=None),
            "default_fps": rate(),
        }
