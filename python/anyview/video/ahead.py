"""Decoding that runs ahead of the work on the frames."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

from anyview.video.frame import Frame

_DEPTH = 4
_BURST_FRAMES, _BURST_PIXELS = 32, 1 << 24


def ahead(frames: Generator[Frame, None, None]) -> Generator[Frame, None, None]:
    """The same frames, which another thread keeps a few steps ahead of the caller."""
    with closing(frames), ThreadPoolExecutor(1) as reader:
        coming = deque(reader.submit(next, frames, None) for _ in range(_DEPTH))
        while (frame := coming.popleft().result()) is not None:
            coming.append(reader.submit(next, frames, None))
            yield frame


def in_bursts(frames: Generator[Frame, None, None]) -> Generator[Frame, None, None]:
    """The same frames, decoded several at a time on the caller's thread.

    A decoder and a network that take turns at every frame push each other out of the caches.
    """
    with closing(frames):
        for first in frames:
            count = min(_BURST_FRAMES, _BURST_PIXELS // (first.width * first.height))
            yield from [first, *islice(frames, max(count - 1, 0))]
