"""The bytes of a C3D file: a header, named parameters, and frames of points and analog samples.

Neither published reader will do. c3d refuses healthy files of several makers. ezc3d 1.7 gives wrong
points at NTSC rates, drops frames without a word, and crashes the process on a damaged file.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import BinaryIO

import numpy as np

from anyview._support.arrays import Floats

BLOCK = 512
_SIGNATURE = 0x50
_INTEL, _DEC, _MIPS = 84, 85, 86
_TEXT, _FLOAT = 0xFF, 4
_MAX_PARAMETER_BYTES = 1 << 20
_BYTES_AT_ONCE = 1 << 22


class C3dFile:
    """Raises ValueError on what is damaged. A parameter is decoded only when it is asked for.

    Attributes:
        first, last: The header's frame numbers, which have 16 bits.
        room: The number of frames that would fit before the file's end.
    """

    def __init__(self, file: BinaryIO, size: int) -> None:
        header = file.read(BLOCK)
        if len(header) < BLOCK or header[0] < 2 or header[1] != _SIGNATURE:
            raise ValueError("it does not start with a C3D header")
        file.seek(BLOCK * (header[0] - 1))
        section = file.read(_MAX_PARAMETER_BYTES)
        if len(section) < 4 or section[3] not in (_INTEL, _DEC, _MIPS):
            raise ValueError("it has no parameters where its header says")
        self._file, self._processor = file, section[3]
        self._order = ">" if self._processor == _MIPS else "<"

        words = np.frombuffer(header, f"{self._order}u2", 9).tolist()
        self._points, self._samples, self.first, self.last = words[1:5]
        self._start = BLOCK * (words[8] - 1)
        if not BLOCK * header[0] <= self._start <= size:
            raise ValueError("it has no frames where its header says")
        self._parameters = self._named(section[4 : self._start - BLOCK * (header[0] - 1)])
        self._scale = self.number("POINT:SCALE") or float(self._floats(header[12:16])[0])
        self.rate = self.number("POINT:RATE") or float(self._floats(header[20:24])[0])
        if not 0 < abs(self._scale) < math.inf:
            raise ValueError(f"its scale is {self._scale}")
        self._settle_frame_size()
        self.frame_bytes = (4 * self._points + self._samples) * (4 if self._scale < 0 else 2)
        self.room = (size - self._start) // self.frame_bytes

    def numbers(self, name: str) -> list[float]:
        """Whole numbers are taken as unsigned, since they count things."""
        kind, _, data = self._value(name)
        if kind == _TEXT:
            return []
        values = self._floats(data) if kind == _FLOAT else np.frombuffer(data, self._whole(kind))
        return [value for value in map(float, values) if math.isfinite(value)]

    def number(self, name: str) -> float:
        """Zero if there is none."""
        return next(iter(self.numbers(name)), 0)

    def texts(self, name: str) -> list[str]:
        kind, shape, data = self._value(name)
        if kind != _TEXT or not data:
            return []
        length = shape[0] if shape else 1
        texts = (data[at : at + length] for at in range(0, len(data), length))
        return [text.decode(errors="replace").strip(" \0") for text in texts]

    def labels(self) -> list[str]:
        """A parameter holds 255 at most, and further ones are numbered."""
        parts = (self.texts(f"POINT:LABELS{number if number > 1 else ''}") for number in count(1))
        return [label for part in takewhile(bool, parts) for label in part][: self._points]

    def points(self, frames: int, wanted: Sequence[int]) -> Floats:
        """Frames x wanted points x 3, with NaN for those that were not seen."""
        points = np.empty((frames, len(wanted), 3), np.float32)
        step = max(1, _BYTES_AT_ONCE // self.frame_bytes)
        self._file.seek(self._start)
        for part in np.split(points, range(step, frames, step)):
            data = self._file.read(len(part) * self.frame_bytes)
            if self._scale < 0:
                values = self._floats(data)
            else:
                values = np.frombuffer(data, f"{self._order}i2") * np.float32(self._scale)
            rows = values.reshape(len(part), -1)[:, : 4 * self._points]
            markers = rows.reshape(len(part), -1, 4)[:, wanted]
            part[:] = np.where(markers[..., 3:] < 0, np.nan, markers[..., :3])  # by their residuals
        return points

    def _settle_frame_size(self) -> None:
        """The header repeats some parameters, and writers forget it when they change those."""
        self._points = int(self.number("POINT:USED")) or self._points
        channels, rate = self.number("ANALOG:USED"), self.number("ANALOG:RATE")
        if channels > 0 and rate >= self.rate > 0:
            self._samples = int(channels) * round(rate / self.rate)
        if self._points < 1:
            raise ValueError("it holds no markers")

    def _named(self, section: bytes) -> dict[str, bytes]:
        """By GROUP:NAME. Of a parameter that is repeated, the last counts."""
        records = list(self._records(section))
        groups = {256 - group: name for group, name, _ in records if group > 127}
        return {f"{groups[group]}:{name}": body for group, name, body in records if group in groups}

    def _records(self, section: bytes) -> Iterator[tuple[int, str, bytes]]:
        at = 0
        while at < len(section) and (length := min(section[at], 256 - section[at])):
            link = at + 2 + length  # The distance to the next record follows the name.
            if link + 2 > len(section):
                return
            distance = int(np.frombuffer(section, self._whole(2), 1, link)[0]) or len(section)
            name = section[at + 2 : link].decode("latin-1").strip().upper()
            yield section[at + 1], name, section[link + 2 : link + distance]
            at = link + distance

    def _value(self, name: str) -> tuple[int, bytes, bytes]:
        """Its kind, its shape and its data."""
        body = self._parameters.get(name)
        if body is None:
            return _TEXT, b"", b""
        if len(body) >= 2 and body[0] in (_TEXT, 1, 2, _FLOAT):
            kind, start = body[0], 2 + body[1]
            end = start + math.prod(body[2:start]) * (1 if kind == _TEXT else kind)
            if end <= len(body):
                return kind, body[2:start], body[start:end]
        raise ValueError(f"its parameter {name} is malformed")

    def _whole(self, size: int) -> str:
        return f"{self._order}u{size}"

    def _floats(self, data: bytes) -> Floats:
        if self._processor != _DEC:
            return np.frombuffer(data, f"{self._order}f4")
        # DEC's floats are IEEE's with their halves swapped, and four times too large.
        bits = np.frombuffer(data, "<u4")
        swapped: Floats = ((bits << 16) | (bits >> 16)).view(np.float32)
        return swapped / np.float32(4)
