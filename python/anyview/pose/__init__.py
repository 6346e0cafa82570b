"""3D skeletons from video. onnxruntime and PyAV are imported only when they are needed."""

from anyview.pose.blazepose import BlazePose
from anyview.pose.estimate import TrackedPerson, estimate_people, estimate_pose, track_people
from anyview.pose.estimator import Detection, Estimator, Pose
from anyview.pose.inference.devices import device_in_use
from anyview.pose.inference.runtime import Runtime, crop
from anyview.pose.inference.weights import Weights
from anyview.pose.live import LiveTracker, Person
from anyview.pose.many import estimate_many
from anyview.pose.regions import Region
from anyview.pose.vnect import VNect

__all__ = [
    "BlazePose",
    "Detection",
    "Estimator",
    "LiveTracker",
    "Person",
    "Pose",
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
    "track_people",
]
