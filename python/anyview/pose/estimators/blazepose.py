"""BlazePose GHUM (Grishchenko et al., 2022): a person detector and a 3D landmark network."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anyview._support.errors import SetupError
from anyview.pose.estimators.bones import misfit
from anyview.pose.estimators.estimator import Detection, Estimator, Filters, Pose, in_frame
from anyview.pose.networks.batching import Tensor
from anyview.pose.networks.runtime import Runtime, crop
from anyview.pose.networks.weights import DETECTOR, LANDMARK_OUTPUTS, LANDMARKS, Weights
from anyview.pose.regions import Region
from anyview.pose.smoothing import OneEuro
from anyview.video import Frame

_DETECTOR_SIZE = 224
_DETECTOR_OUTPUTS = ("Identity", "Identity_1")  # boxes, scores
_MIN_DETECTION = 0.5
_MAX_OVERLAP = 0.3
_CROP_SIZE = 256
_OUTPUT_SHAPES = ((195,), (1,), (2, 64, 64), (117,))
_JOINTS = 33  # The next two landmarks are the body's centre and a point on a circle around it.


def _anchors(cells: int, repeats: int) -> NDArray[np.float64]:
    centres = (np.arange(cells) + 0.5) * _DETECTOR_SIZE / cells
    return np.stack(np.meshgrid(centres, centres), -1).reshape(-1, 2).repeat(repeats, axis=0)


_ANCHORS = np.concatenate([_anchors(28, 2), _anchors(14, 2), _anchors(7, 6)])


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
    filters = Filters(joints=OneEuro(0.1, 40), region=OneEuro(0.01, 10))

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
        image = crop(frame, [view], _DETECTOR_SIZE, low=-1, black_border=True)
        boxes, logits = runtime.run(DETECTOR, image, _DETECTOR_OUTPUTS)
        scores = _sigmoid(logits[0, :, 0])
        kept = np.flatnonzero(scores >= _MIN_DETECTION)
        found = boxes[0, kept].reshape(-1, 6, 2).astype(float)  # centre, size, four keypoints
        found[:, [0, 2, 3]] += _ANCHORS[kept, None]
        return [
            Detection(_region_around(view.locate(each[2:4], _DETECTOR_SIZE)), score)
            for each, score in _merge_overlapping(found, scores[kept])
        ]

    def estimate(self, frame: Frame, regions: Sequence[Region], runtime: Runtime) -> list[Pose]:
        outputs = runtime.run(self._landmarks, crop(frame, regions, _CROP_SIZE), LANDMARK_OUTPUTS)
        if [output.shape for output in outputs] != [(len(regions), *it) for it in _OUTPUT_SHAPES]:
            raise SetupError(f"{self.model} gives outputs of shapes unlike BlazePose's")
        return [_decode(frame, *each) for each in zip(regions, *outputs, strict=True)]


def _landmark_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    files = list(path.glob("pose_landmark*.tflite"))
    if len(files) != 1:
        raise SetupError(f"{path} holds {len(files)} files named pose_landmark*.tflite; name one")
    return files[0]


def _sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


def _merge_overlapping(
    found: NDArray[Any], scores: NDArray[Any]
) -> Iterator[tuple[NDArray[Any], float]]:
    """Weighted non-maximum suppression, best detection first."""
    while len(found):
        best = scores.argmax()
        low, high = found[:, 0] - found[:, 1] / 2, found[:, 0] + found[:, 1] / 2
        shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(axis=1)
        areas = found[:, 1].prod(axis=1)
        same = shared > _MAX_OVERLAP * (areas + areas[best] - shared)
        same[best] = True
        yield np.average(found[same], axis=0, weights=scores[same]), float(scores[best])
        found, scores = found[~same], scores[~same]


def _region_around(points: NDArray[np.float64]) -> Region:
    (x, y), (top_x, top_y) = points.tolist()
    radius = max(math.hypot(top_x - x, top_y - y), 1.0)
    return Region(x, y, 2.5 * radius, math.atan2(top_x - x, y - top_y))


def _decode(
    frame: Frame,
    region: Region,
    landmarks: Tensor,
    presence: Tensor,
    heatmaps: Tensor,
    world: Tensor,
) -> Pose:
    landmarks = landmarks.reshape(-1, 5)
    points = landmarks[: _JOINTS + 2, :2].copy()
    for index, heatmap in enumerate(heatmaps, _JOINTS):
        points[index] = _refine(float(points[index, 0]), float(points[index, 1]), heatmap)
    pixels = region.locate(points, _CROP_SIZE)
    joints = region.upright(world.reshape(-1, 3)[:_JOINTS])
    confidence = _sigmoid(landmarks[:_JOINTS, 3])
    return Pose(
        joints=joints,
        confidence=confidence,
        pixels=pixels[:_JOINTS].astype(np.float32),
        region=_region_around(pixels[_JOINTS:]),
        presence=float(presence[0]),
        misfit=misfit(joints, confidence, in_frame(pixels, frame)),
    )


def _refine(x: float, y: float, heatmap: Tensor) -> tuple[float, float]:
    """Moves a point to the centroid of the heat around it, if that heat is strong."""
    if not (0 <= x < _CROP_SIZE and 0 <= y < _CROP_SIZE):
        return x, y
    cell = _CROP_SIZE / len(heatmap)
    columns, rows = (slice(max(int(v / cell) - 4, 0), int(v / cell) + 5) for v in (x, y))
    logits = heatmap[rows, columns]
    if logits.max() < 0:
        return x, y
    heat = np.tanh(0.5 * logits) + 1  # Twice the sigmoid.
    return (
        cell * (columns.start + _centroid(heat.sum(axis=0).tolist())),
        cell * (rows.start + _centroid(heat.sum(axis=1).tolist())),
    )


def _centroid(weights: list[float]) -> float:
    return sum(index * weight for index, weight in enumerate(weights)) / sum(weights)
