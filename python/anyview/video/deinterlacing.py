"""Turns pictures that are woven from two moments into pictures of one."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from av import VideoFrame


def deinterlaced(pictures: Iterable["VideoFrame"]) -> Iterator["VideoFrame"]:
    """One picture for each, with the same times. Progressive ones pass untouched and at once."""
    runs = groupby(pictures, _interlaced_shape)
    return chain.from_iterable(_filtered(run, *shape) if shape else run for shape, run in runs)


def _interlaced_shape(picture: "VideoFrame") -> tuple[int, int, str] | None:
    if not picture.interlaced_frame:
        return None
    return picture.width, picture.height, picture.format.name


def _filtered(
    pictures: Iterator["VideoFrame"], width: int, height: int, pixels: str
) -> Iterator["VideoFrame"]:
    import av.filter

    graph = av.filter.Graph()
    graph.threads = 1
    entry = graph.add("buffer", f"video_size={width}x{height}:pix_fmt={pixels}:time_base=1/1")
    graph.link_nodes(entry, graph.add("bwdif", "send_frame"), graph.add("buffersink")).configure()
    stamps: deque[tuple[int | None, int | None]] = deque()  # The filter has a clock of its own.
    for picture in chain(pictures, [None]):
        if picture is not None:
            stamps.append((picture.pts, picture.dts))
        graph.vpush(picture)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                whole = graph.vpull()
                whole.pts, whole.dts = stamps.popleft()
                yield whole
