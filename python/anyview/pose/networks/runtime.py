"""Runs networks on the chosen device."""

import threading
from dataclasses import dataclass

from anyview import _core
from anyview._support.errors import SetupError
from anyview.pose.networks.batching import Tensor
from anyview.pose.networks.devices import device_in_use
from anyview.pose.networks.networks import load_network
from anyview.pose.networks.weights import Weights

_loading = threading.Lock()


@dataclass(frozen=True)
class Runtime:
    """Where and how networks run. `batched` merges the calls of all threads; CUDA always does."""

    device: str = "auto"
    threads: int = 1
    batched: bool = False

    def run(self, weights: Weights, images: Tensor, outputs: tuple[str, ...] = ()) -> list[Tensor]:
        """The named outputs, or all, for images of shape (batch, 3, rows, columns)."""
        try:
            with _loading:
                device = device_in_use(self.device)
                network = load_network(weights, outputs, device, self.threads)
            return (network.batcher if self.batched or device != "cpu" else network.run)(images)
        except SetupError:
            raise
        except Exception as error:  # Neither onnxruntime nor flatbuffers has a narrower base.
            raise SetupError(f"{weights.path or weights.name} cannot be used: {error}") from error

    def network(self, weights: Weights, outputs: tuple[str, ...] = ()) -> _core.Network:
        """The same network for the core to call."""
        return _core.Network(lambda images: self.run(weights, images, outputs))
