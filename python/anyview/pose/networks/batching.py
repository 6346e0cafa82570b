"""Merges the network calls of many threads into large batches."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]

BATCH_SIZES = (1, 4, 16, 64)


@dataclass(eq=False)
class _Request:
    images: Tensor
    outcome: list[Tensor] | BaseException | None = None


class Batcher:
    """Whoever finds the network idle runs it for all who wait; nobody waits for a full batch."""

    def __init__(self, run: Callable[[Tensor], list[Tensor]], limit: int = BATCH_SIZES[-1]) -> None:
        self._run = run
        self._limit = limit
        self._changed = threading.Condition()
        self._waiting: list[_Request] = []
        self._busy = False

    def __call__(self, images: Tensor) -> list[Tensor]:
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
            self._changed.wait_for(lambda: request.outcome is not None or not self._busy)
            if request.outcome is not None:
                return []
            sizes = np.cumsum([len(each.images) for each in self._waiting])
            count = max(1, int((sizes <= self._limit).sum()))
            batch, self._waiting = self._waiting[:count], self._waiting[count:]
            self._busy = True
            return batch

    def _serve(self, batch: list[_Request]) -> None:
        try:
            outputs = self._run(np.concatenate([each.images for each in batch]))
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
                self._busy = False
                self._changed.notify_all()
