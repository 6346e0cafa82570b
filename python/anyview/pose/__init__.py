"""3D skeletons from video. onnxruntime and PyAV are imported only when they are needed."""

import os
from typing import TYPE_CHECKING

from anyview._support.lazy import on_first_use

# onnxruntime otherwise stores a device id and usage events. It reads this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from anyview.pose.estimate import TrackedPerson, estimate_people, estimate_pose, track_people
    from anyview.pose.estimators.blazepose import BlazePose
    from anyview.pose.estimators.estimator import Detection, Estimator, Pose
    from anyview.pose.estimators.vnect import VNect
    from anyview.pose.live_tracker import LiveTracker, Person
    from anyview.pose.many import estimate_many
    from anyview.pose.networks.devices import device_in_use
    from anyview.pose.networks.runtime import Runtime
    from anyview.pose.networks.weights import Weights
    from anyview.pose.regions import Region, crop
    from anyview.pose.scenes import estimate_scene
    from anyview.pose.settings import PoseSettings

__all__ = [
    "BlazePose",
    "Detection",
    "Estimator",
    "LiveTracker",
    "Person",
    "Pose",
    "PoseSettings",
    "Region",
    "Runtime",
    "TrackedPerson",
    "VNect",
    "Weights",
    "crop",
    "device_in_use",
    "estimate_many",
    "estimate_people",
    "estimate_pose",
    "estimate_scene",
    "track_people",
]

# Reading a skeleton file passes through this package, and should not wait for the trackers.
_HOMES = {
    "BlazePose": "estimators.blazepose",
    "Detection": "estimators.estimator",
    "Estimator": "estimators.estimator",
    "LiveTracker": "live_tracker",
    "Person": "live_tracker",
    "Pose": "estimators.estimator",
    "PoseSettings": "settings",
    "Region": "regions",
    "Runtime": "networks.runtime",
    "TrackedPerson": "estimate",
    "VNect": "estimators.vnect",
    "Weights": "networks.weights",
    "crop": "regions",
    "device_in_use": "networks.devices",
    "estimate_many": "many",
    "estimate_people": "estimate",
    "estimate_pose": "estimate",
    "estimate_scene": "scenes",
    "track_people": "estimate",
}
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
