"""Cameras, pipes and network streams, of which only the newest frame matters."""

import re
import sys
import threading
from collections.abc import Iterator
from typing import Any

from anyview.video.decoding import SELF_CONTAINED_FORMATS, Decoder, Pacer, blaming, open_container
from anyview.video.frame import Frame

_URL = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
_NETWORK = "http,https,tcp,tls,udp,rtp,srtp,rtmp,rtmps,srt,crypto,httpproxy"


class LiveSource:
    """Iterates over the newest frames of a live source, dropping those that came too fast.

    `source` is a camera (an index, `/dev/video0`, or `video=NAME` on Windows), a stream URL, a
    named pipe, or `-` for standard input. Iteration ends with the source, or after `timeout`
    seconds without a frame, and then `stalled` is true. `dropped` counts the frames passed over.
    """

    def __init__(self, source: str | int, timeout: float = 10.0) -> None:
        self.dropped = 0
        self.stalled = False
        self._source = str(source)
        self._timeout = timeout
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._error: Exception | None = None
        self._ended = False

    def __iter__(self) -> Iterator[Frame]:
        # A daemon, because a read from a silent pipe cannot be interrupted.
        threading.Thread(target=self._receive, daemon=True).start()
        try:
            while (frame := self._take()) is not None:
                yield frame
        finally:
            self._ended = True
        if self._error is not None:
            raise self._error

    def _take(self) -> Frame | None:
        with self._changed:
            self.stalled = not self._changed.wait_for(
                lambda: self._newest or self._ended, self._timeout
            )
            frame, self._newest = self._newest, None
            return frame

    def _receive(self) -> None:
        try:
            with blaming(self._source), self._open() as container:
                for frame in Decoder(container).frames(Pacer(None)):
                    with self._changed:
                        if self._ended:
                            return
                        self.dropped += self._newest is not None
                        self._newest = frame
                        self._changed.notify()
        except Exception as error:
            self._error = None if self._ended else error
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify()

    def _open(self) -> Any:
        source, camera = self._source, None
        # FFmpeg otherwise studies five seconds of a stream before it hands over the first frame.
        options = {"analyzeduration": "500000", "fpsprobesize": "0"}
        if _URL.match(source):
            options["protocol_whitelist"] = _NETWORK
        elif source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/", "video=")):
            camera = {"darwin": "avfoundation", "win32": "dshow"}.get(sys.platform, "v4l2")
            if camera == "v4l2" and source.isdecimal():
                source = f"/dev/video{source}"
            elif camera == "avfoundation":
                options["framerate"] = "30"
        else:
            source = "pipe:0" if source == "-" else f"file:{source}"
            options["format_whitelist"] = SELF_CONTAINED_FORMATS
        patience = self._timeout + 1  # The consumer notices a stall first.
        return open_container(source, format=camera, container_options=options, timeout=patience)
