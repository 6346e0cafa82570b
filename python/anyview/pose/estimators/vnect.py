"""VNect (Mehta et al., 2017), for an ONNX file that the user supplies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from anyview._core import Filters, OneEuro
from anyview._support.errors import SetupError
from anyview.pose.estimators.estimator import Estimator, Pose
from anyview.pose.networks.batching import Tensor
from anyview.pose.networks.runtime import Runtime
from anyview.pose.networks.weights import Weights
from anyview.pose.regions import Region, crop
from anyview.video import Frame

_SIZE = 368
_CELLS = 46
_JOINTS = 21
_PELVIS = 14
_METRES_PER_UNIT = 0.1
_PADDING = 1.4
_MEAN = 0.4


@dataclass(frozen=True)
class VNect(Estimator):
    """`model` maps 368 x 368 images to 46 x 46 x 84 maps, with channels first or last.

    `bgr` is the order of its input channels. `threshold` is the mean peak of the heatmaps that
    separates a person from none; a new track needs about twice as much.
    """

    model: str
    sha256: str | None = None
    bgr: bool = True
    threshold: float = 0.2
    smooth: bool = True

    name = "vnect"
    layout = "vnect21"
    # The 3D filter's published beta is 0.4 for millimetres.
    filters = Filters(joints=OneEuro(0.8, 400), pixels=OneEuro(1.7, 0.3), region=OneEuro(1.7, 10))

    def __post_init__(self) -> None:
        object.__setattr__(self, "model", str(self._weights.path))
        object.__setattr__(self, "sha256", self._weights.sha256)

    @cached_property
    def _weights(self) -> Weights:
        return Weights.at(Path(self.model), self.sha256)

    def estimate(self, frame: Frame, regions: Sequence[Region], runtime: Runtime) -> list[Pose]:
        images = crop(frame, regions, _SIZE, low=-_MEAN, high=1 - _MEAN, black_border=True)
        outputs = runtime.run(self._weights, images[:, ::-1] if self.bgr else images)
        maps = np.concatenate([_channels_first(output) for output in outputs], axis=1)
        if maps.shape[1:] != (4 * _JOINTS, _CELLS, _CELLS):
            raise SetupError(f"{self.model} gives maps of shape {maps.shape[1:]}, unlike VNect")
        return [self._decode(*each) for each in zip(regions, maps, strict=True)]

    def _decode(self, region: Region, maps: Tensor) -> Pose:
        heat, *locations = maps.reshape(4, _JOINTS, -1)
        at_peaks = np.arange(_JOINTS), heat.argmax(axis=1)
        joints = np.stack([axis[at_peaks] for axis in locations], axis=1) * _METRES_PER_UNIT
        rows, columns = np.divmod(at_peaks[1], _CELLS)
        points = (np.stack([columns, rows], axis=1) + 0.5) * (_SIZE / _CELLS) - 0.5
        low, high = points.min(axis=0), points.max(axis=0)
        ((x, y),) = region.locate((low + high)[None] / 2, _SIZE).tolist()
        side = _PADDING * max(float((high - low).max()), _SIZE / 8) * region.side / _SIZE
        confidence = heat[at_peaks].clip(0, 1)
        return Pose(
            joints=region.upright(joints - joints[_PELVIS]),
            confidence=confidence,
            pixels=region.locate(points, _SIZE).astype(np.float32),
            region=Region(x, y, side),
            presence=min(0.5 * float(confidence.mean()) / self.threshold, 1.0),
        )


def _channels_first(maps: Tensor) -> Tensor:
    return maps.transpose(0, 3, 1, 2) if maps.shape[1:3] == (_CELLS, _CELLS) else maps
