"""Loaded networks, which stay in memory between calls."""

import os
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from anyview import _core
from anyview._support.errors import InputError
from anyview.pose.networks.batching import Batcher, Tensor
from anyview.pose.networks.devices import gpu_session, open_session
from anyview.pose.networks.weights import Weights

_MAX_THREADS = 8  # The layers are too small to share among more.


class Network(Protocol):
    def run(self, images: Tensor) -> list[Tensor]: ...


class SessionNetwork:
    """The whole graph in onnxruntime."""

    def __init__(self, session: Any, outputs: tuple[str, ...]) -> None:
        self._session, self._outputs = session, list(outputs)
        self._input = session.get_inputs()[0]

    def run(self, images: Tensor) -> list[Tensor]:
        if self._input.shape[0] == 1 and len(images) > 1:  # Exported with a fixed batch.
            singles = [self.run(image[None]) for image in images]
            return [np.concatenate(parts) for parts in zip(*singles, strict=True)]
        if self._input.shape[3] == 3:  # Exported with channels last.
            images = images.transpose(0, 2, 3, 1)
        given = {self._input.name: np.ascontiguousarray(images)}
        return list(self._session.run(self._outputs, given))


class CoreNetwork:
    """The whole graph in the C++ core."""

    def __init__(self, layers: bytes, vnni: bool) -> None:
        self.native = _core.NativeNetwork(layers, vnni)

    def run(self, images: Tensor) -> list[Tensor]:
        return self.native.run(images)


def uses_backbone(device: str) -> bool:
    """Whether TensorFlow Lite networks run in the C++ core, which needs AVX2 to be the faster."""
    wanted = _core.HAS_BACKBONE and os.environ.get("ANYVIEW_BACKBONE") != "onnxruntime"
    return wanted and device == "cpu" and _core.active_isa() != "baseline"


def uses_vnni() -> bool:
    """Whether the C++ core multiplies with VNNI, which is faster and gives the same results."""
    return _core.has_vnni() and os.environ.get("ANYVIEW_BACKBONE") != "no-vnni"


def load_network(weights: Weights, outputs: tuple[str, ...], device: str, threads: int) -> Network:
    in_core = weights.is_tflite and uses_backbone(device)
    if in_core and (network := _load_in_core(weights, outputs, uses_vnni())):
        return network
    return _load_session(
        weights, outputs, device, min(threads, _MAX_THREADS) if device == "cpu" else 1
    )


@lru_cache(maxsize=16)
def _load_in_core(weights: Weights, outputs: tuple[str, ...], vnni: bool) -> Network | None:
    """None if the network has a layer that the core lacks, or passes its limits."""
    layers = weights.layers(outputs)
    with suppress(InputError):
        return CoreNetwork(layers, vnni)
    return None


@lru_cache(maxsize=16)
def _load_session(weights: Weights, outputs: tuple[str, ...], device: str, threads: int) -> Network:
    model = weights.onnx(outputs)
    if device == "cpu":
        return SessionNetwork(open_session(model, device, threads), outputs)
    return Batcher(lambda size: SessionNetwork(gpu_session(model, device, size), outputs).run)
