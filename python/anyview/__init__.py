"""Learn actions from a few labelled videos, and recognise them from new camera angles."""

from typing import TYPE_CHECKING

from anyview._support.errors import InputError, NoPersonError
from anyview._support.lazy import on_first_use
from anyview.clips.clip import Clip
from anyview.clips.scene import Scene
from anyview.layouts import Layout
from anyview.recognition.counting import Counter, Set, count
from anyview.recognition.model import Model, load

if TYPE_CHECKING:
    from anyview.clips.files import read_clip, read_scene, write_clip
    from anyview.pose import estimate_pose
    from anyview.recognition.video_counter import VideoCounter
    from anyview.training.descriptors import KSC, LARP, Relational
    from anyview.training.recognizer import Recognizer

__all__ = [
    "KSC",
    "LARP",
    "Clip",
    "Counter",
    "InputError",
    "Layout",
    "Model",
    "NoPersonError",
    "Recognizer",
    "Relational",
    "Scene",
    "Set",
    "VideoCounter",
    "count",
    "estimate_pose",
    "load",
    "read_clip",
    "read_scene",
    "write_clip",
]

# These load on first use: scikit-learn alone takes longer to import than all the rest to run.
_HOMES = {
    "KSC": "training.descriptors",
    "LARP": "training.descriptors",
    "Recognizer": "training.recognizer",
    "Relational": "training.descriptors",
    "VideoCounter": "recognition.video_counter",
    "estimate_pose": "pose",
    "read_clip": "clips.files",
    "read_scene": "clips.files",
    "write_clip": "clips.files",
}
_PACKAGES = ("datasets", "evaluation", "mannequin", "pose", "stages", "video")
__getattr__, __dir__ = on_first_use(__name__, _HOMES | {name: name for name in _PACKAGES})
