"""Writes RGB frames to a video file."""

from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anyview._support.atomic import atomic_path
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


class VideoWriter:
    """A context manager that writes a video; the file appears only once it is complete.

    Frames follow each other at `fps`, unless `write` is given their times.
    """

    def __init__(self, path: StrPath, fps: float = 30) -> None:
        self._path = Path(path)
        if self._path.suffix.lower() not in _FORMATS:
            raise InputError(f"{path}: a video's name must end in one of {', '.join(_FORMATS)}")
        self._rate = Fraction(fps).limit_denominator(1001)
        self._written = 0
        self._last_stamp = -1
        self._stream: Any = None

    def __enter__(self) -> "VideoWriter":
        with ExitStack() as stack:
            file = stack.enter_context(stack.enter_context(atomic_path(self._path)).open("wb"))
            name, self._encoder = _FORMATS[self._path.suffix.lower()]
            self._container = stack.enter_context(import_av().open(file, "w", format=name))
            stack.push(self._flush)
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
            codec, options = self._encoder
            self._stream = self._container.add_stream(codec, self._rate, dict(options))
            encoder = self._stream.codec_context
            encoder.height, encoder.width = rgb.shape[:2]
            encoder.pix_fmt, encoder.time_base = "yuv420p", _TICK
        picture = import_av().VideoFrame.from_ndarray(np.ascontiguousarray(rgb), format="rgb24")
        time = self._written / self._rate if seconds is None else seconds
        picture.pts = self._last_stamp = max(round(time / _TICK), self._last_stamp + 1)
        picture.time_base = _TICK
        self._container.mux(self._stream.encode(picture))
        self._written += 1

    def _flush(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            if self._stream is None:
                raise InputError(f"{self._path}: there were no frames to write")
            self._container.mux(self._stream.encode())
