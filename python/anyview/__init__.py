"""Learn actions from a few labelled videos, and recognise them from new camera angles."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from anyview.clip import Clip
from anyview.errors import InputError, NoPersonError
from anyview.layouts import Layout
from anyview.model import Model, load

if TYPE_CHECKING:
    from anyview.descriptors import KSC, LARP, Relational
    from anyview.files import read_clip, write_clip
    from anyview.pose import estimate_pose
    from anyview.recognizer import Recognizer

__all__ = [
    "KSC",
    "LARP",
    "Clip",
    "InputError",
    "Layout",
    "Model",
    "NoPersonError",
    "Recognizer",
    "Relational",
    "estimate_pose",
    "load",
    "read_clip",
    "write_clip",
]

# These load on first use: scikit-learn alone takes longer to import than all the rest to run.
_HOMES = {
    "KSC": "descriptors",
    "LARP": "descriptors",
    "Recognizer": "recognizer",
    "Relational": "descriptors",
    "estimate_pose": "pose",
    "read_clip": "files",
    "write_clip": "files",
}
_MODULES = ("datasets", "evaluation", "mannequin", "pose", "stages", "watch")


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"anyview.{name}")
    if name in _HOMES:
        return getattr(import_module(f"anyview.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'anyview' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, *_MODULES})
