"""Loaded networks, which stay in memory between calls."""

import io
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache, partial

import numpy as np

from anyview import _core
from anyview.pose.networks.batching import BATCH_SIZES, Batcher, Tensor
from anyview.pose.networks.devices import device_index, open_session
from anyview.pose.networks.weights import PALM, Weights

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


class BackboneNetwork(Network):
    """The convolutions in the C++ core, and the heads in onnxruntime."""

    def __init__(self, archive: bytes, outputs: tuple[str, ...]) -> None:
        super().__init__()
        parts = np.load(io.BytesIO(archive))
        plan = json.loads(str(parts["plan"]))
        arrays = iter(np.split(parts["values"], parts["ends"]))
        layers = [
            _core.LayerSpec(
                _core.LayerKind[layer.pop("kind")], weights=next(arrays), bias=next(arrays), **layer
            )
            for layer in plan["layers"]
        ]
        self._maps = plan["maps"]
        channels, height, width = plan["image"]
        self._backbone = _core.Backbone(channels, height, width, layers, [*self._maps.values()])
        self._vnni = uses_vnni()
        self._outputs = outputs
        self._head = open_session(parts["head"].tobytes(), "cpu", 1)
        self._head_inputs = [each.name for each in self._head.get_inputs()]
        self._head_outputs = [each.name for each in self._head.get_outputs()]

    def run(self, images: Tensor) -> list[Tensor]:
        maps = (each.transpose(0, 3, 1, 2) for each in self._backbone.run(images, self._vnni))
        values = dict(zip(self._maps, maps, strict=True))
        feeds = {name: np.ascontiguousarray(values[name]) for name in self._head_inputs}
        values.update(zip(self._head_outputs, self._head.run(None, feeds), strict=True))
        return [values[name] for name in self._outputs]


def uses_backbone(device: str) -> bool:
    """Whether BlazePose's convolutions run in the C++ core, which needs AVX2 to be the faster."""
    wanted = _core.HAS_BACKBONE and os.environ.get("ANYVIEW_BACKBONE") != "onnxruntime"
    return wanted and device == "cpu" and _core.active_isa() != "baseline"


def uses_vnni() -> bool:
    """Whether the C++ core multiplies with VNNI, which is faster and gives the same results."""
    return _core.has_vnni() and os.environ.get("ANYVIEW_BACKBONE") != "no-vnni"


def load_network(weights: Weights, outputs: tuple[str, ...], device: str, threads: int) -> Network:
    backbone = weights.is_tflite and weights != PALM and uses_backbone(device)
    threads = 1 if backbone or device != "cpu" else min(threads, _MAX_THREADS)
    return _load(weights, outputs, device, threads, backbone)


@lru_cache(maxsize=16)
def _load(
    weights: Weights, outputs: tuple[str, ...], device: str, threads: int, backbone: bool
) -> Network:
    if backbone:
        return BackboneNetwork(weights.backbone(outputs), outputs)
    load = partial(SessionNetwork, weights.onnx(outputs), outputs, device, threads)
    return load() if device == "cpu" else PaddedNetwork(load)
