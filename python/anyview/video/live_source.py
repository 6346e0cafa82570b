"""Cameras, pipes and network streams, kept up with and kept open."""

import math
import os
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import Literal, NamedTuple

from anyview._support.errors import InputError
from anyview._support.urls import hide_secrets, shown_source
from anyview.video.connection import Connection, Silence
from anyview.video.decoding import blaming, import_av
from anyview.video.frame import Frame
from anyview.video.geometry import Placement
from anyview.video.live_inputs import is_url
from anyview.video.sources import StrPath

_PATIENCE_SECONDS = 10.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 16.0
_STAND_IN = "It sends a picture or a clip in place of the stream"


class Notice(NamedTuple):
    """A break gives "disconnected", a "reconnecting" before each try, and then "reconnected"."""

    kind: Literal["disconnected", "reconnecting", "reconnected"]
    time: float
    """On the clock of the frames."""
    cause: str | None = None
    pause: float | None = None
    """Seconds until the next try."""


class LiveSource:
    """Iterates over the frames of a live source; `dropped` counts those that were too late to use.

    `source` is a camera (an index, `/dev/video0`, or `video=NAME`), a stream URL, a named pipe, or
    `-` for standard input. A network stream that breaks is reconnected, and `notify` is told, on
    the thread that iterates. Iteration ends with the source, or after `timeout` seconds without a
    frame, and then `stalled` is true. By default that is 10, and never for a stream that has
    worked. Over TLS, a server must be vouched for by the system's roots or by `certificate`, which
    is one file or several.
    """

    def __init__(
        self,
        source: str | int,
        timeout: float | None = None,
        notify: Callable[[Notice], object] = lambda _: None,
        *,
        certificate: StrPath | Sequence[StrPath] = (),
    ) -> None:
        from anyview.video.trust import read_certificates

        files = [certificate] if isinstance(certificate, str | os.PathLike) else certificate
        self._certificates = [each for file in files for each in read_certificates(file)]
        self.dropped = 0
        self.stalled = False
        self._source, self._notify = str(source), notify
        self._timeout = math.inf if timeout is None else timeout
        self._patience = _PATIENCE_SECONDS if timeout is None or is_url(self._source) else timeout
        self._closed = threading.Event()
        self._connection: Connection | None = None

    def close(self) -> None:
        """Ends the iteration, even while it waits. Any thread may call it."""
        self._closed.set()
        if self._connection:
            self._connection.interrupt()

    def __iter__(self) -> Iterator[Frame]:
        self.stalled = self._broken = self._is_recording = False
        self._canvas: Placement | None = None
        self._seconds, self._seen_at = -math.inf, time.monotonic()
        pause = _FIRST_PAUSE
        while True:
            opened_at = time.monotonic()
            cause = yield from self._until_break()
            if cause is None or self._closed.is_set():
                return
            if not self._may_reconnect:
                break
            if not self._broken:
                self._broken = True
                self._notify(Notice("disconnected", self._now(), cause))
            if self._seen_at - opened_at > _LONGEST_PAUSE:  # One that breaks at once is no success.
                pause = _FIRST_PAUSE
            if time.monotonic() + pause >= self._limit():
                break
            self._notify(Notice("reconnecting", self._now(), cause, pause))
            if self._closed.wait(pause):
                return
            pause = min(2 * pause, _LONGEST_PAUSE)
        self.stalled = True

    def _until_break(self) -> Generator[Frame, None, str | None]:
        """The frames of one connection. Returns why it broke, or None if the source is over."""
        connection = Connection(self._source, self._certificates, self._patience, self._limit)
        self._connection = connection
        if self._closed.is_set():
            return None
        name = shown_source(self._source)
        with blaming(name), closing(connection.frames(self._canvas)) as frames:
            try:
                return (yield from self._on_one_clock(frames, connection))
            except Silence:
                return "It sends no frames"
            except (InputError, OSError, import_av().FFmpegError) as error:
                # A recording that gets no further on a second try is damaged.
                is_damaged = self._broken and self._is_recording and connection.has_end
                if is_damaged or not self._may_reconnect:
                    raise
                return hide_secrets(getattr(error, "strerror", None) or str(error))

    def _on_one_clock(
        self, frames: Iterator[Frame], connection: Connection
    ) -> Generator[Frame, None, str | None]:
        offset, reached = 0.0, -math.inf
        for frame in frames:
            if self._broken and not self._is_recording:
                if connection.has_end:
                    # Only a playlist can say that its broadcast is over.
                    return None if connection.is_playlist else _STAND_IN
                offset = self._now()
            reached = frame.seconds = round(frame.seconds + offset, 6)
            if frame.seconds <= self._seconds:
                continue  # A recording starts again from its beginning.
            self._seconds, self._canvas = frame.seconds, connection.canvas
            self._is_recording = connection.has_end
            if self._broken:
                self._broken = False
                self._notify(Notice("reconnected", frame.seconds))
            if connection.late:
                self.dropped += 1
            else:
                yield frame
            self._seen_at = time.monotonic()
        if not connection.has_end:
            return "It closed the stream"
        return _STAND_IN if reached < self._seconds else None

    @property
    def _may_reconnect(self) -> bool:
        """A stream that has never worked is more likely mistyped than broken."""
        return self._seconds >= 0 and is_url(self._source)

    def _limit(self) -> float:
        return self._seen_at + self._timeout

    def _now(self) -> float:
        """A broadcast's clock runs on through a break, and a recording's does not."""
        gap = 0.0 if self._is_recording else time.monotonic() - self._seen_at
        return round(self._seconds + gap, 6)
