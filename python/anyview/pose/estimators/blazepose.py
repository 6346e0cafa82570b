"""BlazePose GHUM (Grishchenko et al., 2022): a person detector and a 3D landmark network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from anyview import _core
from anyview._support.errors import SetupError
from anyview.pose.estimators.estimator import Detection, Estimator, Pose
from anyview.pose.networks.runtime import Runtime
from anyview.pose.networks.weights import (
    DETECTOR,
    DETECTOR_OUTPUTS,
    LANDMARK_OUTPUTS,
    LANDMARKS,
    Weights,
)
from anyview.pose.regions import Region
from anyview.video import Frame


@dataclass(frozen=True)
class BlazePose(Estimator):
    """The default estimator.

    `model` names another landmark model, such as the lite or heavy one: its `.tflite` file, or a
    folder that holds one. `smooth=False` gives the network's output for each frame untouched.
    """

    model: str | None = None
    sha256: str | None = None
    smooth: bool = True

    name = "blazepose"
    layout = "blazepose33"
    filters = _core.BlazePose.filters()

    def __post_init__(self) -> None:
        if self.model is not None:
            weights = Weights.at(_landmark_file(Path(self.model)), self.sha256)
            object.__setattr__(self, "model", str(weights.path))
            object.__setattr__(self, "sha256", weights.sha256)
        elif self.sha256 in (None, LANDMARKS.sha256):
            object.__setattr__(self, "sha256", LANDMARKS.sha256)
        else:
            raise SetupError("this release has other BlazePose weights than were used before")

    @cached_property
    def _landmarks(self) -> Weights:
        return LANDMARKS if self.model is None else Weights.at(Path(self.model), self.sha256)

    def detect(self, frame: Frame, view: Region, runtime: Runtime) -> list[Detection]:
        found = self._in_core(runtime).detect(frame, view)
        return [Detection(Region(*region), score) for region, score in found]

    def estimate(self, frame: Frame, regions: Sequence[Region], runtime: Runtime) -> list[Pose]:
        poses = self._in_core(runtime).estimate(frame, regions)
        return [Pose(*it[:3], Region(*it[3]), *it[4:]) for it in poses]

    def _in_core(self, runtime: Runtime) -> _core.BlazePose:
        detector = runtime.network(DETECTOR, DETECTOR_OUTPUTS)
        landmarks = runtime.network(self._landmarks, LANDMARK_OUTPUTS)
        return _core.BlazePose(detector, landmarks, self.smooth, self._landmarks.name)

    def _native(self, runtime: Runtime) -> _core.Estimator:
        # A subclass has its own ways, for which the core must call back.
        return self._in_core(runtime) if type(self) is BlazePose else super()._native(runtime)


def _landmark_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    files = list(path.glob("pose_landmark*.tflite"))
    if len(files) != 1:
        raise SetupError(f"{path} holds {len(files)} files named pose_landmark*.tflite; name one")
    return files[0]
