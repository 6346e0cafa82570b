"""Tries calibrated int8 on parts of the landmark network, and prints time against joint error.

The library would use a variant that is faster and moves joints by less than 15 mm. Crops from
the given videos are split: even videos calibrate, odd ones measure.
"""

import argparse
import logging
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
import onnx
from onnxruntime import quantization

from anyview.pose import BlazePose, Runtime, crop, estimate_pose
from anyview.pose.networks.devices import open_session
from anyview.pose.networks.weights import LANDMARK_OUTPUTS, LANDMARKS

# Convolutions that become int8, in the order of execution: the backbone has the first 48.
SPANS = [(0, 99), (3, 48), (15, 48), (24, 48), (36, 48)]


@dataclass(frozen=True)
class Recording(BlazePose):
    """Keeps the crops in which the network is sure of a person; on others it is chaotic."""

    name = "recording"
    images: ClassVar[list[np.ndarray]] = []

    def estimate(self, frame, regions, runtime):
        poses = super().estimate(frame, regions, runtime)
        if poses[0].presence > 0.99:
            self.images.append(crop(frame, regions[:1], 256).copy())
        return poses


def crops(videos: list[Path]) -> list[np.ndarray]:
    Recording.images.clear()
    for video in videos:
        estimate_pose(video, cache=False, estimator=Recording(smooth=False))
    return Recording.images[::6]


def runner(model: bytes) -> Callable:
    session = open_session(model, "cpu", 1)
    return lambda image: session.run(None, {"image": image})


def measure(run: Callable, images: list[np.ndarray]) -> tuple[np.ndarray, float]:
    joints, times = [], []
    for image in images:
        start = time.thread_time()
        joints.append(run(image)[-1].reshape(-1, 3)[:33])
        times.append(time.thread_time() - start)
    return np.array(joints), 1000 * min(times)


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, images: list[np.ndarray]) -> None:
        self._feeds = ({"image": image} for image in images)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


def quantise(model: bytes, span: slice, images: list[np.ndarray], seven_bits: bool) -> bytes:
    graph = onnx.load_from_string(model)
    nodes = list(graph.graph.node)
    convolutions = [index for index, node in enumerate(nodes) if node.op_type == "Conv"][span]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "int8.onnx"
        quantization.quantize_static(
            graph,
            output,
            Calibration(images),
            nodes_to_quantize=[n.name for n in nodes[convolutions[0] : convolutions[-1] + 2]],
            per_channel=True,
            reduce_range=seven_bits,  # AVX2's products of 8-bit weights saturate.
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8
            if seven_bits
            else quantization.QuantType.QUInt8,
        )
        return output.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+")
    videos = parser.parse_args().videos
    logging.disable(logging.WARNING)
    calibration, test = crops(videos[::2]), crops(videos[1::2])
    model = LANDMARKS.onnx(LANDMARK_OUTPUTS)
    exact, milliseconds = measure(runner(model), test)
    print(f"{len(calibration)} + {len(test)} crops")

    def report(name: str, joints: np.ndarray, milliseconds: float) -> None:
        moved = 1000 * np.linalg.norm(joints - exact, axis=2).mean(axis=1)
        print(f"{name:34} {milliseconds:5.1f} ms, joints move {moved.mean():5.1f} mm")

    report("float32", exact, milliseconds)
    report("default", *measure(lambda x: Runtime("cpu").run(LANDMARKS, x, LANDMARK_OUTPUTS), test))
    for first, last in SPANS:
        for bits in (7, 8):
            variant = quantise(model, slice(first, last), calibration, seven_bits=bits == 7)
            report(
                f"int8, layers {first}-{last}, {bits}-bit weights", *measure(runner(variant), test)
            )


if __name__ == "__main__":
    main()
