"""HLS, whose files anyview fetches for FFmpeg.

FFmpeg forgets whom to trust after the first playlist, and would download every rendition.
"""

import base64
import errno
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from types import SimpleNamespace
from typing import TYPE_CHECKING
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin

from anyview._support.errors import InputError
from anyview.video.decoding import CONFINED, import_av, open_container
from anyview.video.trust import Trust
from anyview.video.web import Web

if TYPE_CHECKING:
    from av.container import InputContainer

_PLAYLIST = "playlist.m3u8"  # FFmpeg's name for it. All its other files have whole URLs.
_OPTIONS = {
    "format_whitelist": f"hls,{CONFINED['format_whitelist']}",
    "live_start_index": "-1",  # It otherwise starts three segments in the past.
    "http_persistent": "0",  # These two need connections that are FFmpeg's own.
    "http_multiple": "0",
}
_MAX_PLAYLIST_BYTES, _MAX_SEGMENT_BYTES = 16 << 20, 256 << 20
_REFERENCE = re.compile(r'^[^#\s].*|(?<=[:,]URI=")[^"\n]*', re.MULTILINE)
_RENDITION = re.compile(r"^#EXT-X-STREAM-INF:(.*)\n(?:#(?!EXT-X-STREAM).*\n)*([^#\s].*)", re.M)
_ONLY_SOUND = re.compile(r'CODECS="(?:(?:mp4a|[ae]c-[34]|opus|flac|alac)[^",]*+,? ?)+"', re.I)


def open_hls(url: str, options: dict[str, str], trust: Trust, timeout: float) -> "InputContainer":
    return open_container(
        _PLAYLIST,
        format="hls",
        container_options=options | CONFINED | _OPTIONS,
        timeout=timeout,
        io_open=_Files(url, Web(trust, timeout)).open,
    )


class _Files:
    """Those of one rendition. After a failure they are empty, as PyAV can hold only one error."""

    def __init__(self, url: str, web: Web) -> None:
        self._url, self._web = url, web
        self._failed = False

    def open(self, url: str, _flags: int, options: dict[str, str]) -> object:
        if self._failed:
            return io.BytesIO()
        with self._failing():
            if url == _PLAYLIST:
                return io.BytesIO(self._playlist().encode())
            try:
                return self._segment(url, options)
            except HTTPError:
                return io.BytesIO()  # It has expired, and leaves a gap in time.

    def _playlist(self) -> str:
        """A list of renditions gives way to the first one that has pictures and answers."""
        text = self._with_whole_urls(self._url)
        renditions = _RENDITION.findall(text)
        if not renditions:
            return text
        failure: Exception = InputError("it holds no video stream")
        for attributes, url in renditions:
            if not _ONLY_SOUND.search(attributes):
                try:
                    text, self._url = self._with_whole_urls(url), url
                    return text
                except OSError as error:
                    failure = error
        raise failure

    def _with_whole_urls(self, url: str) -> str:
        with self._web.get(url) as response:
            text = _content(response, _MAX_PLAYLIST_BYTES).decode("utf-8-sig", "replace")
        lines = "\n".join(filter(None, map(str.strip, text.splitlines())))
        return _REFERENCE.sub(lambda found: urljoin(response.url, found[0]), f"{lines}\n")

    def _segment(self, url: str, options: dict[str, str]) -> object:
        first, end = int(options.get("offset", 0)), int(options.get("end_offset", 0))
        wanted = {"Range": f"bytes={first}-{end - 1}"} if end else None
        response = self._web.get(url.removeprefix("crypto+"), wanted)
        if wanted and response.status != HTTPStatus.PARTIAL_CONTENT:
            response.close()
            raise InputError("its server does not give the parts of files that the playlist names")
        if url.startswith("crypto+"):
            with response:
                return io.BytesIO(_decrypted(_content(response, _MAX_SEGMENT_BYTES), options))

        def read(size: int) -> bytes:
            with self._failing():
                return b"" if self._failed else response.read1(size)

        return SimpleNamespace(read=read, close=response.close)

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, HTTPException) as error:
            self._failed = True
            if isinstance(error, InputError) or getattr(error, "strerror", None):
                raise
            # The others may quote a part of the URL.
            cause = str(error) if isinstance(error, URLError | TimeoutError) else "Invalid reply"
            raise OSError(errno.EPROTO, cause) from None


def _content(response: HTTPResponse, limit: int) -> bytes:
    content = response.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"one of its files passes the limit of {limit:,} bytes")
    return content


def _decrypted(content: bytes, options: dict[str, str]) -> bytes:
    """FFmpeg's AES is offered only as a protocol, which here reads from memory."""
    url = f"crypto:data:video/mp2t;base64,{base64.b64encode(content).decode()}"
    settings = {"key": options["key"], "iv": options["iv"], "protocol_whitelist": "crypto,data"}
    with import_av().open(url, format="data", container_options=settings) as plain:
        return b"".join(map(bytes, plain.demux()))
