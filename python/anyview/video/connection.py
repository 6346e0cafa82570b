"""One opening of a live source. A thread receives its packets, and the caller decodes them."""

import math
import threading
import time
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING

from anyview.video.backlog import Backlog
from anyview.video.decoding import Decoder, Pacer
from anyview.video.exiting import outlive_this_thread
from anyview.video.frame import Frame
from anyview.video.geometry import Placement
from anyview.video.live_inputs import is_url, open_live

if TYPE_CHECKING:
    from av import Packet, VideoStream
    from av.container import InputContainer

_UNTIMED_FORMATS = ("mpjpeg", "mjpeg", "jpeg_pipe")  # FFmpeg makes up 25 frames a second.
_SEGMENT_PATIENCE = 3  # HLS is silent from one segment to the next.
_MAX_STEP_SECONDS = 1.0  # More is a jump of the source's clock.
_LEAST_STEP_SECONDS = 0.001


class Silence(Exception):
    """No frame came in time."""


class Connection:
    """Waits `patience` seconds for each frame, and never past the time that `limit` gives."""

    def __init__(
        self, source: str, certificates: list[bytes], patience: float, limit: Callable[[], float]
    ) -> None:
        self.has_end = self.is_playlist = False
        self.late = False
        """Whether the latest frame is behind the source's clock."""
        self._source, self._certificates = source, certificates
        self._patience, self._limit = patience, limit
        self._untimed = False
        self._arrival = self._deadline = math.inf
        self._decoder: Decoder | None = None
        self._backlog: Backlog[tuple[Packet[VideoStream], float]] = Backlog()
        self._changed = threading.Condition()
        self._error: Exception | None = None
        self._received_all = self._interrupted = False
        self._released = threading.Event()

    @property
    def canvas(self) -> Placement | None:
        return self._decoder.canvas if self._decoder else None

    def frames(self, canvas: Placement | None) -> Generator[Frame, None, None]:
        """Every frame, from time zero. A break raises Silence or what caused it."""
        # A daemon, because a read from a silent pipe cannot be interrupted.
        threading.Thread(target=self._receive, daemon=True).start()
        try:
            self._renew_deadline()
            self._wait_for_packet()
            assert self._decoder is not None
            self._decoder.canvas = canvas
            frames = self._decoder.frames(Pacer(None), packets=self._packets())
            for frame in self._timed_by_arrival(frames) if self._untimed else frames:
                yield frame
                self._renew_deadline()
        finally:
            self.interrupt()
            self._released.set()

    def interrupt(self) -> None:
        """Makes `frames` raise Silence now. Any thread may call it."""
        with self._changed:
            self._interrupted = True
            self._changed.notify_all()

    def _renew_deadline(self) -> None:
        self._deadline = min(time.monotonic() + self._patience, self._limit())

    def _timed_by_arrival(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        origin, previous = math.inf, -math.inf
        for frame in frames:
            origin = min(origin, self._arrival)
            previous = max(self._arrival - origin, previous + _LEAST_STEP_SECONDS)
            frame.seconds = round(previous, 6)
            yield frame

    def _packets(self) -> Iterator["Packet[VideoStream]"]:
        while self._wait_for_packet():
            with self._changed:
                (packet, self._arrival), self.late = self._backlog.take()
                self._changed.notify_all()
            yield packet

    def _wait_for_packet(self) -> bool:
        with self._changed:
            left = self._deadline - time.monotonic()
            woken = self._changed.wait_for(
                lambda: self._backlog or self._received_all or self._interrupted, left
            )
            if self._interrupted or not woken or left < 0:
                raise Silence
            if self._error and not self._backlog:
                raise self._error
            return bool(self._backlog)

    def _receive(self) -> None:
        outlive_this_thread()
        try:
            timeout = _SEGMENT_PATIENCE * self._patience + 1  # The caller notices a silence first.
            with open_live(self._source, timeout, self._certificates) as container:
                try:
                    self._fill_backlog(self._look_at(container))
                except Exception as error:
                    self._error = error
                self._end()
                self._released.wait()  # The decoder needs the container to stay open.
        except Exception as error:
            self._error = error
            self._end()

    def _end(self) -> None:
        with self._changed:
            self._received_all = True
            self._changed.notify_all()

    def _look_at(self, container: "InputContainer") -> Decoder:
        decoder = self._decoder = Decoder(container)
        self.is_playlist = decoder.format == "hls"
        if self.is_playlist:
            self._patience *= _SEGMENT_PATIENCE
        if not is_url(self._source):
            self.has_end = True
        elif self.is_playlist or decoder.format == "rtsp":
            self.has_end = bool(container.duration)
        else:
            self.has_end = bool(decoder.losses.declared) or (container.size or 0) > 0
        self._untimed = decoder.format in _UNTIMED_FORMATS and not self.has_end
        return decoder

    def _fill_backlog(self, decoder: Decoder) -> None:
        asked, previous = time.monotonic(), None
        for packet in decoder.packets():
            arrival = time.monotonic()
            step = 0.0 if self._untimed else decoder.interval
            if step and packet.dts is not None and previous is not None:
                step = min(max((packet.dts - previous) * decoder.tick, 0), _MAX_STEP_SECONDS)
            with self._changed:
                self._backlog.add((packet, arrival), packet.size, arrival - asked, step)
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._interrupted or not self._backlog.full)
                if self._interrupted:
                    return
            asked, previous = time.monotonic(), packet.dts
