"""Runs networks on regions of frames."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from anyview import _core
from anyview._support.errors import SetupError
from anyview.pose.networks.batching import Tensor
from anyview.pose.networks.devices import device_in_use
from anyview.pose.networks.networks import CoreNetwork, Network, load_network
from anyview.pose.networks.weights import Weights
from anyview.pose.regions import Region
from anyview.video import Frame

_DIM = 0.15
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
        with _naming(weights):
            network = self._load(weights, outputs)
            merged = self.batched or device_in_use(self.device) != "cpu"
            return (network.batcher if merged else network.run)(images)

    def network(self, weights: Weights, outputs: tuple[str, ...] = ()) -> _core.Network:
        """The same network for the core to call. It needs no GIL if it runs in the core."""
        with _naming(weights):
            network = self._load(weights, outputs)
        if isinstance(network, CoreNetwork):
            return network.native
        return _core.Network(lambda images: self.run(weights, images, outputs))

    def _load(self, weights: Weights, outputs: tuple[str, ...]) -> Network:
        with _loading:
            return load_network(weights, outputs, device_in_use(self.device), self.threads)


@contextmanager
def _naming(weights: Weights) -> Iterator[None]:
    try:
        yield
    except SetupError:
        raise
    except Exception as error:  # Neither onnxruntime nor flatbuffers has a narrower base.
        raise SetupError(f"{weights.path or weights.name} cannot be used: {error}") from error


def crop(
    frame: Frame,
    regions: Sequence[Region],
    size: int,
    low: float = 0.0,
    high: float = 1.0,
    black_border: bool = False,
) -> Tensor:
    """RGB crops of shape (regions, 3, size, size), valid until this thread's next call.

    A dim crop is brightened.
    """
    needed = len(regions) * 3 * size * size
    if len(getattr(_buffers, "values", ())) < needed:
        _buffers.values = np.empty(needed, np.float32)
    images: Tensor = _buffers.values[:needed].reshape(-1, 3, size, size)
    for region, image in zip(regions, images, strict=True):
        frame.sample(region.to_frame(size), image, low=low, high=high, black_border=black_border)
        _brighten(image, low, high)
    return images


def _brighten(image: Tensor, low: float, high: float) -> None:
    """Judges by the brightest part but for a few spots, such as a lamp."""
    levels = np.sort(image[:, 8::16, 8::16], axis=None)
    if len(levels) and 0 < (white := (levels[-len(levels) // 50] - low) / (high - low)) < _DIM:
        # Full gain comes gradually, so that a crop near the limit does not flicker.
        gain = min((_DIM / white) ** 3, 0.7 / white)
        np.minimum((image - low) * gain + low, high, out=image)
