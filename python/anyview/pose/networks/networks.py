"""Loaded networks, which stay in memory between calls."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial

import numpy as np

from anyview import _core
from anyview._support.errors import InputError
from anyview.pose.networks.batching import BATCH_SIZES, Batcher, Tensor
from anyview.pose.networks.devices import device_index, open_session
from anyview.pose.networks.weights import Weights

_MAX_THREADS = 8  # The layers are too small to share among more.


class Network(ABC):
    def __init__(self) -> None:
        self.batcher = Batcher(self.run)

    @abstractmethod
    def run(self, images: Tensor) -> list[Tensor]: ...


class SessionNetwork(Network):
    """The whole graph in onnxruntime."""

    def __init__(self, model: bytes, outputs: tuple[str, ...], device: str, threads: int) -> None:
        super().__init__()
        self._session = open_session(model, device, threads)
        self._input = self._session.get_inputs()[0]
        self._outputs = outputs or [output.name for output in self._session.get_outputs()]
        self._device = (device.partition(":")[0], device_index(device))

    def run(self, images: Tensor) -> list[Tensor]:
        if self._input.shape[0] == 1 and len(images) > 1:  # Exported with a fixed batch.
            singles = [self.run(image[None]) for image in images]
            return [np.concatenate(parts) for parts in zip(*singles, strict=True)]
        if self._input.shape[3] == 3:  # Exported with channels last.
            images = images.transpose(0, 2, 3, 1)
        images = np.ascontiguousarray(images)
        binding = self._session.io_binding()
        binding.bind_cpu_input(self._input.name, images)
        for name in self._outputs:
            binding.bind_output(name, *self._device)
        self._session.run_with_iobinding(binding)
        return list(binding.copy_outputs_to_cpu())


class PaddedNetwork(Network):
    """Pads batches to a few sizes, and keeps a network for each.

    A convolution on CUDA remembers only its last shape, and is planned again for any other.
    """

    def __init__(self, load: Callable[[], Network]) -> None:
        super().__init__()
        self._for_size = cache(lambda size: load())

    def run(self, images: Tensor) -> list[Tensor]:
        count = len(images)
        size = next((size for size in BATCH_SIZES if size >= count), BATCH_SIZES[-1])
        if count > size:
            parts = self.run(images[:size]), self.run(images[size:])
            return list(map(np.concatenate, zip(*parts, strict=True)))
        if count < size:
            images = np.pad(images, [(0, size - count), (0, 0), (0, 0), (0, 0)])
        return [output[:count] for output in self._for_size(size).run(images)]


class CoreNetwork(Network):
    """The whole graph in the C++ core."""

    def __init__(self, layers: bytes, vnni: bool) -> None:
        super().__init__()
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
    load = partial(SessionNetwork, weights.onnx(outputs), outputs, device, threads)
    return load() if device == "cpu" else PaddedNetwork(load)
