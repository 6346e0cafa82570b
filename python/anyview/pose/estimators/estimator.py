"""The interface in front of pose models."""

import dataclasses
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anyview import _core
from anyview._support.errors import SetupError
from anyview.layouts import Layout, get_layout
from anyview.pose.networks.runtime import Runtime
from anyview.pose.regions import Region
from anyview.video import Frame


class Pose(NamedTuple):
    """One person in one frame."""

    joints: NDArray[np.float32]
    """(joints, 3) in metres: x right, y up, z towards the camera."""
    confidence: NDArray[np.float32]
    """(joints,) in [0, 1]."""
    pixels: NDArray[np.float32]
    """(joints, 2) positions in the frame."""
    region: Region
    """The region that frames this person best; the next frame is searched there."""
    presence: float = 1.0
    """How sure the model is that a person is there; below one half, nobody is."""
    misfit: float | None = None
    """How unlike a person's the bones are, if the model can tell. Things stay above 0.2."""


class Detection(NamedTuple):
    """A region that may hold a person. Scores from 0.92 are trusted without further checks."""

    region: Region
    score: float


_CLASSES: dict[str, type["Estimator"]] = {}


class Estimator(ABC):
    """A pose model. Subclass it as a frozen dataclass whose fields are JSON values.

    The `name` and the fields identify it in the pose cache and in model files, so they must
    change whenever its output does. Tracking, batching and caching come from the library.
    """

    name: ClassVar[str]
    layout: ClassVar[str | Layout]
    filters: ClassVar[_core.Filters] = _core.Filters()
    smooth: bool = True

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            _CLASSES[cls.name] = cls

    @abstractmethod
    def estimate(self, frame: Frame, regions: Sequence[Region], runtime: Runtime) -> list[Pose]:
        """The pose in each region. May be called from several threads at once."""

    def detect(self, frame: Frame, view: Region, runtime: Runtime) -> list[Detection]:
        """Regions within `view` that may hold a person. Without any, `view` itself is tried."""
        return []

    def _native(self, runtime: Runtime) -> _core.Estimator:
        """This estimator as the core's tracker calls it."""
        return _core.Estimator(
            get_layout(self.layout).to_record(),
            self.filters,
            self.smooth,
            lambda frame, regions: self.estimate(frame, list(map(Region._make, regions)), runtime),
            lambda frame, view: self.detect(frame, Region(*view), runtime),
        )

    def settings(self) -> dict[str, Any]:
        """What `as_estimator` needs to make this estimator again."""
        if not dataclasses.is_dataclass(self) or "name" not in vars(type(self)):
            raise SetupError(f"{type(self).__name__} must be a dataclass with a `name` of its own")
        try:
            return dict(json.loads(json.dumps({"name": self.name, **dataclasses.asdict(self)})))
        except TypeError as error:
            raise SetupError(f"the fields of {self.name} must be JSON values: {error}") from error


EstimatorLike = Estimator | Mapping[str, Any] | str | os.PathLike[str] | None


def as_estimator(estimator: EstimatorLike) -> Estimator:
    """Accepts an estimator, its settings, its name, or the path of a BlazePose landmark model."""
    if isinstance(estimator, Estimator):
        return estimator
    if estimator is None or (isinstance(estimator, str) and estimator in _CLASSES):
        estimator = {"name": estimator or "blazepose"}
    elif isinstance(estimator, str | os.PathLike):
        estimator = {"name": "blazepose", "model": estimator}
    try:
        settings = dict(estimator)
        name = settings.pop("name")
        if name not in _CLASSES:
            raise SetupError(f"unknown pose estimator {name!r}; import the module that defines it")
        return _CLASSES[name](**settings)
    except (KeyError, TypeError) as error:
        raise SetupError(f"{estimator!r} does not describe a pose estimator: {error}") from error
