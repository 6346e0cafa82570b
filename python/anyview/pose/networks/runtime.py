"""Runs networks on the chosen device."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from anyview import _core
from anyview._support.errors import SetupError
from anyview.pose.networks.batching import Tensor
from anyview.pose.networks.devices import device_in_use
from anyview.pose.networks.networks import CoreNetwork, Network, load_network
from anyview.pose.networks.weights import Weights

_loading = threading.Lock()


@dataclass(frozen=True)
class Runtime:
    """Where and how networks run. On CUDA, the calls of all threads are merged."""

    device: str = "auto"
    threads: int = 1

    def run(self, weights: Weights, images: Tensor, outputs: tuple[str, ...] = ()) -> list[Tensor]:
        """The named outputs, or all, for images of shape (batch, 3, rows, columns)."""
        with _naming(weights):
            return self._load(weights, outputs).run(images)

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
