"""What counts as a live source, and how each kind is opened."""

import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import TYPE_CHECKING

from anyview._support.errors import InputError
from anyview.video.cameras import is_camera, open_camera
from anyview.video.decoding import CONFINED, import_av, open_container

if TYPE_CHECKING:
    from av.container import InputContainer

    from anyview.video.trust import Trust

_URL = re.compile(r"([a-z][a-z0-9+]+)://", re.IGNORECASE)
_PROTOCOLS = ("rtsp", "rtsps", "http", "https", "rtmp", "rtmps", "tcp", "tls", "udp", "rtp", "srtp")
# FFmpeg would open the files that these name without checking their servers.
_PLAYLIST_FORMATS = {"hls", "dash", "concat", "imf"}
# FFmpeg otherwise studies five seconds of a stream before it hands over the first frame.
_QUICK_START = {"analyzeduration": "500000", "fpsprobesize": "0"}


def is_url(source: str) -> bool:
    return bool(_URL.match(source))


def is_live(source: str) -> bool:
    """Whether `source` is for `LiveSource`, and not for `read_frames`."""
    if source == "-" or source.isdecimal() or is_url(source):
        return True
    path = Path(source)
    return not (path.is_file() or path.is_dir()) if path.exists() else is_camera(source)


def open_live(
    source: str, timeout: float, certificates: list[bytes]
) -> AbstractContextManager["InputContainer"]:
    if url := _URL.match(source):
        return _open_url(source, url[1], timeout, certificates)
    if is_camera(source):
        return open_camera(source, _QUICK_START, timeout=timeout)
    return _open_pipe(source)


@contextmanager
def _open_url(
    url: str, protocol: str, timeout: float, certificates: list[bytes]
) -> Iterator["InputContainer"]:
    from anyview.video.trust import verified  # Reading a file need not wait for TLS to load.

    if protocol not in _PROTOCOLS:
        raise InputError(f"the protocol must be one of {', '.join(_PROTOCOLS)}")
    open_with = partial(_open_web if protocol.startswith("http") else _open_stream, url, timeout)
    with verified(url, certificates, timeout, open_with) as container, container:
        yield container


def _open_web(url: str, timeout: float, trust: "Trust") -> "InputContainer":
    from anyview.video.hls import open_hls

    if ".m3u8" not in url:
        with suppress(import_av().error.ArgumentError):  # It is a playlist after all.
            return _open_stream(url, timeout, trust)
    return open_hls(url, _QUICK_START, trust, timeout)


def _open_stream(url: str, timeout: float, trust: "Trust") -> "InputContainer":
    options = _QUICK_START | {
        "protocol_whitelist": ",".join([*_PROTOCOLS, "httpproxy"]),
        "format_whitelist": ",".join(import_av().formats_available - _PLAYLIST_FORMATS),
    }
    if url.startswith("rtsp"):  # PyAV warns of an option that the format does not use.
        options["rtsp_flags"] = "prefer_tcp"  # UDP loses packets, and firewalls stop it.
    return open_container(url, trust.ffmpeg_options(), container_options=options, timeout=timeout)


@contextmanager
def _open_pipe(source: str) -> Iterator["InputContainer"]:
    options = _QUICK_START | CONFINED
    with open(0 if source == "-" else source, "rb", closefd=source != "-") as pipe:
        if _has_index_last(pipe.peek()):
            with TemporaryFile() as copy:
                shutil.copyfileobj(pipe, copy)
                copy.seek(0)
                with open_container(copy, container_options=options) as container:
                    yield container
        else:
            eager = SimpleNamespace(read=pipe.read1)  # `read` would wait for a full buffer.
            with open_container(eager, container_options=options) as container:
                yield container


def _has_index_last(head: bytes) -> bool:
    """Whether these are the first bytes of an MP4 whose frames cannot be read before its end."""
    while head[4:8] in (b"ftyp", b"free", b"wide"):
        head = head[max(int.from_bytes(head[:4]), 8) :]
    return head[4:8] == b"mdat"
