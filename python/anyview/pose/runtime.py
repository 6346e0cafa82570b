"""Runs networks on regions of frames through onnxruntime."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from anyview.pose.batching import Batcher, Tensor
from anyview.pose.devices import device_in_use, device_index, open_session
from anyview.pose.regions import Region
from anyview.pose.weights import SetupError, Weights
from anyview.video import Frame

_loading = threading.Lock()
_buffers = threading.local()


@dataclass(frozen=True)
class Runtime:
    """Where and how networks run. `batched` merges the calls of all threads; CUDA always does."""

    device: str = "auto"
    threads: int = 1
    batched: bool = False

    def run(self, weights: Weights, images: Tensor, outputs: tuple[str, ...] = ()) -> list[Tensor]:
        """The named outputs, or all, for images of shape (batch, 3, rows, columns)."""
        with _loading:
            device = device_in_use(self.device)
            network = _load(weights, outputs, device, self.threads if device == "cpu" else 1)
        return network.batcher(images) if self.batched or device != "cpu" else network.run(images)


def crop(
    frame: Frame,
    regions: Sequence[Region],
    size: int,
    low: float = 0.0,
    high: float = 1.0,
    black_border: bool = False,
) -> Tensor:
    """RGB crops of shape (regions, 3, size, size), valid until this thread's next call."""
    needed = len(regions) * 3 * size * size
    if len(getattr(_buffers, "values", ())) < needed:
        _buffers.values = np.empty(needed, np.float32)
    images: Tensor = _buffers.values[:needed].reshape(-1, 3, size, size)
    for region, image in zip(regions, images, strict=True):
        frame.sample(region.to_frame(size), image, low=low, high=high, black_border=black_border)
    return images


class _Network:
    def __init__(self, weights: Weights, outputs: tuple[str, ...], device: str, threads: int):
        try:
            self._session = open_session(weights.onnx(outputs), device, threads)
        except SetupError:
            raise
        except Exception as error:  # Neither onnxruntime nor flatbuffers has a narrower base.
            raise SetupError(f"{weights.name} cannot be loaded: {error}") from error
        self._input = self._session.get_inputs()[0]
        self._outputs = outputs or [output.name for output in self._session.get_outputs()]
        self._device = (device.partition(":")[0], device_index(device))
        self.batcher = Batcher(self.run)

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


_load = lru_cache(maxsize=16)(_Network)
