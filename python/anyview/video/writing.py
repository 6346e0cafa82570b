"""Writes RGB frames to a video file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from anyview._support.atomic import atomic_path
from anyview._support.cores import thread_count
from anyview._support.errors import InputError
from anyview.video.decoding import import_av
from anyview.video.sources import StrPath

_H264 = ("libx264", {"preset": "veryfast", "crf": "18"})
_VP9 = ("libvpx-vp9", {"deadline": "realtime", "cpu-used": "8", "crf": "24", "b": "0"})
_FORMATS = {
    ".mp4": ("mp4", _H264),
    ".mov": ("mov", _H264),
    ".mkv": ("matroska", _H264),
    ".webm": ("webm", _VP9),
}
WRITABLE_SUFFIXES = tuple(_FORMATS)
_TICK = Fraction(1, 90_000)

# A live video goes to disk in pieces of half a second that need no index, and its encoder holds
# no frame back.
_FRAGMENTS = {"movflags": "empty_moov+default_base_moof", "frag_duration": "500000"}
_CLUSTERS = {"cluster_time_limit": "500"}
_LIVE_OPTIONS = {
    "mp4": _FRAGMENTS,
    "mov": _FRAGMENTS,
    "matroska": _CLUSTERS,
    "webm": _CLUSTERS,
    "libx264": {"tune": "zerolatency"},
    "libvpx-vp9": {"lag-in-frames": "0"},
}


class VideoWriter:
    """A context manager that writes a video; the file appears only once it is complete.

    Frames follow each other at `fps`, unless `write` is given their times. A `live` video is
    written in place instead, and plays as far as it got whatever stops the writing. `comment` is
    stored as a tag, and `n_jobs` limits the encoder's threads.
    """

    def __init__(
        self,
        path: StrPath,
        fps: float = 30,
        *,
        live: bool = False,
        comment: str = "",
        n_jobs: int | None = None,
    ) -> None:
        self._path = Path(path)
        if self._path.suffix.lower() not in _FORMATS:
            raise InputError(f"{path}: a video's name must end in one of {', '.join(_FORMATS)}")
        self._format, self._encoder = _FORMATS[self._path.suffix.lower()]
        self._rate = Fraction(fps).limit_denominator(1001)
        self._live = live
        self._tags = {"comment": comment} if comment else {}
        self._threads = thread_count(n_jobs)
        self._written = 0
        self._last_stamp = -1
        self._stream: Any = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            path = stack.enter_context((nullcontext if self._live else atomic_path)(self._path))
            file = stack.enter_context(path.open("wb", buffering=0))
            options = _LIVE_OPTIONS[self._format] | {"flush_packets": "1"} if self._live else {}
            self._container = import_av().open(file, "w", self._format, container_options=options)
            stack.push(self._close)
            self._container.metadata.update(self._tags)
            self._stack = stack.pop_all()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        at: TracebackType | None,
    ) -> None:
        self._stack.__exit__(kind, error, at)

    def write(self, rgb: NDArray[np.uint8], seconds: float | None = None) -> None:
        """Appends a uint8 array of shape (height, width, 3)."""
        height, width = rgb.shape[:2]
        if height % 2 or width % 2:  # Players need even sizes.
            rgb = np.pad(rgb, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
        if self._stream is None:
            self._add_stream(*rgb.shape[:2])
        picture = import_av().VideoFrame.from_ndarray(np.ascontiguousarray(rgb), format="rgb24")
        time = self._written / self._rate if seconds is None else seconds
        picture.pts = self._last_stamp = max(round(time / _TICK), self._last_stamp + 1)
        picture.time_base = _TICK
        with self._naming_the_file():
            self._container.mux(self._stream.encode(picture))
        self._written += 1

    def _add_stream(self, height: int, width: int) -> None:
        codec, options = self._encoder
        options = options | (_LIVE_OPTIONS[codec] if self._live else {})
        self._stream = self._container.add_stream(codec, self._rate, options)
        encoder = self._stream.codec_context
        encoder.height, encoder.width, encoder.pix_fmt = height, width, "yuv420p"
        encoder.time_base, encoder.thread_count = _TICK, self._threads

    def _close(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._naming_the_file():
            try:
                if failure is None:
                    if self._stream is None:
                        raise InputError(f"{self._path}: there were no frames to write")
                    self._container.mux(self._stream.encode())
            finally:
                # After a failed write, closing raises an echo that would hide the cause.
                with suppress(import_av().error.PyAVCallbackError):
                    self._container.close()

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self._path)) from error
