"""Merges the network calls of many threads into batches of a few sizes."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]
Run = Callable[[Tensor], list[Tensor]]

# Planning for a size takes CUDA long, and older onnxruntimes remember only the last. So each size
# has its own copy of the network. CUDA graphs would be quicker to launch, but recording one breaks
# what the program's other threads are doing on the GPU.
BATCH_SIZES = (1, 4)
# While one batch is copied or launched, the GPU can work on others.
LANES = 4


@dataclass(eq=False)
class _Request:
    images: Tensor
    outcome: list[Tensor] | BaseException | None = None


class Batcher:
    """Whoever finds a lane free runs it for all who wait; nobody waits for a full batch."""

    def __init__(self, load: Callable[[int], Run]) -> None:
        """`load` gives the network for one size of batch."""
        self._load = load
        self._networks: dict[int, Run] = {}
        self._loading = threading.Lock()
        self._changed = threading.Condition()
        self._waiting: list[_Request] = []
        self._busy = 0

    def run(self, images: Tensor) -> list[Tensor]:
        request = _Request(images)
        with self._changed:
            self._waiting.append(request)
        while batch := self._take_turn(request):
            self._serve(batch)
        if isinstance(request.outcome, BaseException):
            raise request.outcome
        assert request.outcome is not None
        return request.outcome

    def _take_turn(self, request: _Request) -> list[_Request]:
        """The requests that this thread is to serve; none once its own is answered."""
        with self._changed:
            self._changed.wait_for(
                lambda: (
                    request.outcome is not None or (self._busy < LANES and request in self._waiting)
                )
            )
            if request.outcome is not None:
                return []
            sizes = np.cumsum([len(each.images) for each in self._waiting])
            count = max(1, int((sizes <= BATCH_SIZES[-1]).sum()))
            batch, self._waiting = self._waiting[:count], self._waiting[count:]
            self._busy += 1
            return batch

    def _serve(self, batch: list[_Request]) -> None:
        try:
            outputs = self._padded(np.concatenate([each.images for each in batch]))
            start = 0
            for each in batch:
                each.outcome = [output[start : start + len(each.images)] for output in outputs]
                start += len(each.images)
        except BaseException as error:
            for each in batch:
                each.outcome = error
            raise
        finally:
            with self._changed:
                self._busy -= 1
                self._changed.notify_all()

    def _padded(self, images: Tensor) -> list[Tensor]:
        count = len(images)
        size = next((size for size in BATCH_SIZES if size >= count), BATCH_SIZES[-1])
        if count > size:
            parts = map(self._padded, np.split(images, range(size, count, size)))
            return list(map(np.concatenate, zip(*parts, strict=True)))
        with self._loading:
            if size not in self._networks:
                self._networks[size] = self._load(size)
        full = images if count == size else np.resize(images, (size, *images.shape[1:]))
        return [output[:count] for output in self._networks[size](full)]
