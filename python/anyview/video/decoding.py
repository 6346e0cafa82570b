"""Turns an open PyAV container into timed, upright frames."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from anyview import _core
from anyview._support.errors import InputError, SetupError
from anyview._support.limits import MAX_PIXELS
from anyview.video.deinterlacing import deinterlaced
from anyview.video.frame import Frame
from anyview.video.geometry import Placement, check_size, place
from anyview.video.losses import Losses, format_of

if TYPE_CHECKING:
    from av import Packet, VideoFrame, VideoStream
    from av.container import InputContainer

# Formats that hold their own frames. Playlists (HLS, DASH, concat) name other files and hosts.
_SELF_CONTAINED_FORMATS = (
    "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,asf,ogg,mxf,nut,dv,ivf,obu,yuv4mpegpipe,h264,hevc,"
    "m4v,mjpeg,mpjpeg,gif,apng,jpeg_pipe,png_pipe,bmp_pipe,tiff_pipe,webp_pipe,pgm_pipe,ppm_pipe"
)
# FFmpeg gets an open file without a name, and no protocol with which to open another.
CONFINED = {"format_whitelist": _SELF_CONTAINED_FORMATS, "protocol_whitelist": "none"}
_SIZE_LIMIT = {"max_pixels": str(MAX_PIXELS)}
_INDEXED_FORMATS = ("mov", "matroska")
_DEFAULT_FPS = 25
_POLL_SECONDS = 0.005
_MAX_THREADS = 8  # Each holds frames of its own.


def import_av() -> ModuleType:
    try:
        import av
    except ModuleNotFoundError as error:
        raise SetupError("video support is not installed: add the extra anyview[cpu]") from error
    return av


def open_container(
    source: object, options: dict[str, str] | None = None, **settings: Any
) -> "InputContainer":
    """`av.open` for reading, with a limit on the size of frames. `options` need not be used."""
    av = import_av()
    # Before 19, which needs Python 3.12, PyAV fails on tags that are not UTF-8 unless told not to.
    if int(av.__version__.partition(".")[0]) < 19:
        settings["metadata_errors"] = "replace"
    container: InputContainer = av.open(source, options=_SIZE_LIMIT | (options or {}), **settings)
    return container


def open_file(file: BufferedReader) -> "InputContainer":
    """FFmpeg studies a file by decoding its first frames, which then are decoded again.

    An MP4 of H.264 that lists its frames is spared that, since the list gives their rate and order.
    """
    if file.peek()[4:8] == b"ftyp":
        container = open_container(file, {"codec_whitelist": "none"}, container_options=CONFINED)
        streams = [(each.frames, each.codec_context) for each in container.streams.video]
        if all(frames and codec and codec.name == "h264" for frames, codec in streams):
            return container
        container.close()
        file.seek(0)
    return open_container(file, container_options=CONFINED)


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Reports what goes wrong with a source as an InputError that names it."""
    av = import_av()
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except (av.FFmpegError, OSError) as error:
        # FFmpeg's error holds the whole URL, so a traceback must not show it.
        raise InputError(f"{name}: cannot be read as video ({error.strerror})") from None


class Pacer:
    """Divides time into slots of 1 / max_fps; the first frame of each slot is kept."""

    def __init__(self, max_fps: float | None) -> None:
        if max_fps is not None and not (isinstance(max_fps, Real) and 0 < max_fps < math.inf):
            raise InputError(f"max_fps must be a positive number or None, not {max_fps!r}")
        self.max_fps = float(max_fps or math.inf)

    def skips(self, earlier: float, seconds: float) -> bool:
        """Whether a frame at `earlier` makes the one at `seconds` superfluous."""
        return _core.shares_slot(self.max_fps, earlier, seconds)


class Decoder:
    """The video stream of a container, which reads `file` if it is on disk.

    Its clock starts at zero and always advances.
    """

    def __init__(self, container: "InputContainer", file: Path | None = None) -> None:
        cover = import_av().stream.Disposition.attached_pic
        streams = [each for each in container.streams.video if not each.disposition & cover]
        if not streams:
            raise InputError("it holds no video stream")
        self._container = container
        self._stream = max(streams, key=lambda each: each.disposition & type(cover).default)
        self._codec = self._stream.codec_context
        if self._codec is None:
            raise InputError("there is no decoder for its video codec")
        check_size(self._codec.width, self._codec.height)
        self._codec.options = dict(_SIZE_LIMIT)
        self._codec.thread_type = "AUTO"
        self.use_threads(1)
        self.format = format_of(container)
        self.tick = float(self._stream.time_base or 0)
        self.interval = 1 / float(self._stream.guessed_rate or _DEFAULT_FPS)
        self.average_fps = float(self._stream.average_rate or 0)
        self.losses = Losses(self._stream, container, self.interval, file)
        self._origin: float | None = None
        self.canvas: Placement | None = None
        self._placements: dict[tuple[int, int, int], Placement] = {}

    def use_threads(self, threads: int) -> None:
        """Only before the first frame."""
        self._codec.thread_count = min(threads, _MAX_THREADS)

    @property
    def comment(self) -> str:
        tags = self._container.metadata
        return tags.get("comment") or tags.get("COMMENT", "")  # Matroska's tags are in capitals.

    @property
    def seekable_seconds(self) -> float:
        """The declared duration where seeking is exact, and otherwise zero."""
        return self.losses.in_header if self.format in _INDEXED_FORMATS else 0.0

    def frames(
        self,
        pacer: Pacer,
        start: float = 0.0,
        packets: Iterator["Packet[VideoStream]"] | None = None,
    ) -> Iterator[Frame]:
        """The frames that the pacer keeps, from `start` seconds on.

        `packets` are those of `self.packets()`, where another thread reads them.
        """
        if start > 0:
            next(self.frames(pacer))  # The first frame sets the clock and the canvas.
            # The margin leaves earlier frames for the pacer to compare with.
            target = (self._origin or 0) + max(start - 0.5, 0)
            self._container.seek(round(target / self.tick), stream=self._stream)
            self.losses.skip_ahead()
        previous = -math.inf
        for picture in deinterlaced(self._pictures(packets or self.packets(), pacer)):
            seconds = self._seconds(picture, previous)
            if seconds >= start and not pacer.skips(previous, seconds):
                yield Frame(picture, seconds, self._place(picture))
            previous = seconds

    def _seconds(self, picture: "VideoFrame", previous: float) -> float:
        # AVI stores only the decoding order, so its pts are shuffled when there are B-frames.
        stamp = picture.dts if self.format == "avi" else picture.pts
        expected = max(previous + self.interval, 0.0)
        if stamp is None:
            return round(expected, 6)
        stored = stamp * self.tick
        if self._origin is None or stored - self._origin < previous - 5 * self.interval:
            self._origin = stored - expected  # The start, or recordings joined end to end.
        seconds = round(stored - self._origin, 6)
        return seconds if seconds > previous else round(previous + self.interval / 2, 6)

    def _place(self, picture: "VideoFrame") -> Placement:
        # Reading side data ties a frame into a reference cycle, so it is done once per shape.
        shape = (picture.width, picture.height, picture.rotation)
        if shape not in self._placements:
            aspect = float(self._stream.sample_aspect_ratio or self._codec.sample_aspect_ratio or 1)
            self._placements = {shape: place(picture, aspect, self.canvas)}
            self.canvas = self.canvas or self._placements[shape]
        return self._placements[shape]

    def _pictures(
        self, packets: Iterator["Packet[VideoStream]"], pacer: Pacer
    ) -> Iterator["VideoFrame"]:
        damage, losses = import_av().FFmpegError, self.losses
        recent: list[float] = []
        interlaced = False  # Deinterlacing a frame takes both of its neighbours.
        for packet in packets:
            unwanted = not interlaced and self._unwanted(packet, pacer, recent)
            self._codec.skip_frame = "NONREF" if unwanted else "DEFAULT"
            try:
                pictures = self._codec.decode(packet)
            except damage:
                losses.fail()
                continue  # Players carry on too; the frame leaves a gap in time.
            for picture in pictures:
                losses.decode(picture)
                interlaced = picture.interlaced_frame
                yield picture
        if not losses.decoded:
            raise InputError(f"its frames are damaged, or pass the limit of {MAX_PIXELS:,} pixels")

    def packets(self) -> Iterator["Packet[VideoStream]"]:
        for packet in self._demux():
            if packet.stream is self._stream:
                self.losses.read(packet)
                yield packet
            else:
                self.losses.pass_over(packet)
        self.losses.reach_end()

    def _demux(self) -> Iterator["Packet[Any]"]:
        while True:
            try:
                yield from self._container.demux()
                return
            except BlockingIOError:  # A Mac's camera says so whenever it has no frame ready.
                time.sleep(_POLL_SECONDS)

    def _unwanted(self, packet: "Packet[VideoStream]", pacer: Pacer, recent: list[float]) -> bool:
        """Whether the pacer will drop this frame, so that it matters only as a reference."""
        if self.format not in _INDEXED_FORMATS or self._codec.name not in ("h264", "hevc"):
            return False
        if packet.pts is None or self._origin is None or pacer.max_fps == math.inf:
            return False
        seconds = round(packet.pts * self.tick - self._origin, 6)
        recent[:] = [*recent[-16:], seconds]
        return any(pacer.skips(earlier, seconds) for earlier in reversed(recent))
