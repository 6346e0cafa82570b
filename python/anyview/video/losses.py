"""Tells a whole video from one that is cut short or damaged."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anyview._support.errors import InputError
from anyview.video.file_size import repeats_after, was_streamed

if TYPE_CHECKING:
    from av import Packet, VideoFrame, VideoStream
    from av.container import InputContainer

_FEW_FRAMES = 3
_MAX_LOST_SHARE = 0.1
_MAX_FLAWED_SHARE = 0.5
# How far an intact file may fall short of the length that it declares.
_SHORTFALL_SHARE, _SHORTFALL_SECONDS = 0.03, 2.0
_SOUND_DELAY_SECONDS = 0.15  # A file's length includes it, and the packets' times do not.
_UNKNOWN_LENGTH = 2**30

# These formats have no table of frames, so their readers skip damage without a word.
_PACKED_FORMATS = ("matroska", "flv")
_PACKET_HEADER_BYTES = 64
_MIN_HOLE_BYTES = 1024


def format_of(container: "InputContainer") -> str:
    return container.format.name.split(",")[0]


def _declared_seconds(stream: "VideoStream", container: "InputContainer") -> float:
    """The length in a file's header, or zero. Other formats' lengths are FFmpeg's guesses."""
    name, tick = format_of(container), float(stream.time_base or 0)
    if name == "mov":
        return (stream.duration or 0) * tick
    if name in ("avi", "ivf") and stream.frames < _UNKNOWN_LENGTH:
        return stream.frames * tick
    # These declare one length for all streams. If a stream has its own, both come from bit rates.
    if name in _PACKED_FORMATS and not stream.duration:
        return (container.duration or 0) / 1e6
    return 0.0


def _stored_bytes(packet: "Packet[Any]") -> int:
    """Matroska keeps a frame's alpha beside it."""
    beside = sum(each.data_size for each in packet.iter_sidedata())
    return packet.size + beside + _PACKET_HEADER_BYTES


class Losses:
    """What a pass over a file's packets and frames finds missing."""

    def __init__(
        self, stream: "VideoStream", container: "InputContainer", interval: float, file: Path | None
    ) -> None:
        self.decoded = 0
        self._stream, self._interval, self._file = stream, interval, file
        self._format = format_of(container)
        self._is_av1 = stream.codec_context.codec.canonical_name == "av1"
        self._tick = float(stream.time_base or 0)
        self._start = (stream.start_time or 0) * self._tick
        streamed = file is not None and was_streamed(file, self._format)
        self.in_header = 0.0 if streamed else _declared_seconds(stream, container)
        fragmented = self._format == "mov" and not stream.frames  # It grows, so has no length.
        self.declared = 0.0 if fragmented else self.in_header
        self._packets = self._hidden = self._failed = self._flawed = 0
        self._end = self._others_end = self._holes = self._shortfall = 0.0
        self._next_byte = math.inf

    @property
    def found(self) -> bool:
        return bool(self._failed or self._flawed or self._holes or self._shortfall)

    def pass_over(self, packet: "Packet[Any]") -> None:
        """Notes a packet of another stream."""
        if self._format not in _PACKED_FORMATS:
            return
        self._next_byte += _stored_bytes(packet)
        if packet.pts is not None:
            end = (packet.pts + (packet.duration or 0)) * float(packet.time_base or 0)
            self._others_end = max(self._others_end, end + _SOUND_DELAY_SECONDS)

    def read(self, packet: "Packet[VideoStream]") -> None:
        stamp = packet.dts if packet.pts is None else packet.pts
        if stamp is None or packet.is_corrupt:
            return
        self._packets += 1
        self._hidden += packet.is_discard
        seconds = stamp * self._tick
        if self._format in _PACKED_FORMATS and packet.pos is not None:
            # A jump in time may be a pause. With bytes that belong to no packet, it is a hole.
            if packet.pos - self._next_byte > _MIN_HOLE_BYTES:
                self._holes += max(seconds - self._end, 0)
            self._next_byte = packet.pos + _stored_bytes(packet)
        elif packet.pos is not None:
            self._next_byte = packet.pos + packet.size
        duration = (packet.duration or 0) * self._tick or self._interval
        self._end = max(self._end, seconds + duration)
        if self._is_av1 and not any(memoryview(packet)):
            self.fail()  # Its decoder passes over zeros without an error.

    def decode(self, picture: "VideoFrame") -> None:
        self.decoded += 1
        self._flawed += picture.is_corrupt

    def fail(self) -> None:
        # A capture may begin between key frames, and then nothing decodes until the next one.
        self._failed += bool(self.decoded or self.declared)

    def skip_ahead(self) -> None:
        self._next_byte = math.inf

    def reach_end(self) -> None:
        if self._format in ("mov", "ivf") and self._packets >= self._stream.frames:
            return  # Every frame is there, whatever the last one's duration.
        if self._format == "ivf" and 0 < 2 * self.declared < self._end - self._start:
            # Some writers count ticks in the header. This one counts frames, of many ticks each.
            self.declared = (
                self._start + (self._end - self._start) * self._stream.frames / self._packets
            )
        if self._format == "avi" and self._file and self._next_byte < math.inf:
            self._end += self._tick * repeats_after(
                self._file, int(self._next_byte), self._stream.index
            )
        end = self._end - self._start if self._format == "mov" else max(self._end, self._others_end)
        leeway = min(_SHORTFALL_SHARE * self.declared, _SHORTFALL_SECONDS)
        if self.declared - end > max(leeway, 1.5 * self._interval):
            self._shortfall = self.declared - end

    def check(self) -> None:
        """After a pass over the whole file, refuses it if more than a few frames are missing."""
        if self._shortfall:
            raise InputError(
                f"it is cut short: {self._shortfall:.1f} of its {self.declared:.1f} seconds "
                f"({self._shortfall / self.declared:.0%}) are missing"
            )
        lost = self._failed
        if lost and self.declared:  # One failure can take the frames that depend on it along.
            lost = max(lost, self._packets - self._hidden - self.decoded)
        lost += round(self._holes / self._interval)
        total = self.decoded + lost
        for bad, limit in ((lost, _MAX_LOST_SHARE), (lost + self._flawed, _MAX_FLAWED_SHARE)):
            if bad > max(limit * total, _FEW_FRAMES):
                raise InputError(
                    f"it is damaged: {bad:,} of its {total:,} frames ({bad / total:.0%}) "
                    "cannot be decoded"
                )
