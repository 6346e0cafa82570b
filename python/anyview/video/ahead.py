"""Decoding that overlaps with the work on the frames."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from anyview.video.frame import Frame

_DEPTH = 4


def ahead(frames: Generator[Frame, None, None]) -> Generator[Frame, None, None]:
    """The same frames, which another thread keeps a few steps ahead of the caller."""
    with closing(frames), ThreadPoolExecutor(1) as reader:
        coming = deque(reader.submit(next, frames, None) for _ in range(_DEPTH))
        while (frame := coming.popleft().result()) is not None:
            coming.append(reader.submit(next, frames, None))
            yield frame
