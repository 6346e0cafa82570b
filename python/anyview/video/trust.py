"""Which servers are believed over TLS.

The FFmpeg in PyAV 18 checks no certificate unless it is told to, and on Linux no version of it
knows where this system keeps its roots.
"""

import base64
import errno
import re
import socket
import ssl
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from anyview._support.errors import InputError
from anyview.video.sources import StrPath

Opened = TypeVar("Opened")

_PEM = re.compile(rb"-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----")
_IPV4 = re.compile(r"\d+(\.\d+){3}")
_MAX_FILE_BYTES = 1 << 22
_TLS_PORTS = {"https": 443, "rtmps": 443, "rtsps": 322, "tls": 0}


class Trust(NamedTuple):
    """A server must be vouched for by a certificate in `file`, or else by the platform."""

    file: str | None
    alias: str | None = None
    """The name that its certificate has, where that is not the host in its URL."""

    def ffmpeg_options(self) -> dict[str, str]:
        options = {"tls_verify": "1", "ca_file": self.file, "verifyhost": self.alias}
        return {key: value for key, value in options.items() if value}

    def context(self) -> ssl.SSLContext:
        context = ssl.create_default_context(cafile=self.file)
        # As FFmpeg does, this accepts what cameras make, and a certificate without its issuer.
        context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
        context.check_hostname = not self.alias
        return context


def read_certificates(path: StrPath) -> list[bytes]:
    """Those in a PEM or DER file, each as DER."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(_MAX_FILE_BYTES)
        found = list(map(base64.b64decode, _PEM.findall(content))) or [content]
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=b"".join(found))
    except (ssl.SSLError, ValueError):
        raise InputError(f"{path}: this is not a certificate in PEM or DER form") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return found


def rejection(error: ssl.SSLCertVerificationError, host: str | None) -> OSError:
    return OSError(
        errno.EIO,
        f"the certificate of {host} is not trusted: {error.verify_message.rstrip('.')}. If it is "
        "a camera's own, save it to a file and name that with --certificate",
    )


@contextmanager
def verified(
    url: str, own: list[bytes], timeout: float, open_with: Callable[[Trust], Opened]
) -> Iterator[Opened]:
    """Opens `url`, trusting the system's roots and the user's `own` certificates."""
    with ExitStack() as files:
        trust = Trust(files.enter_context(_roots_and(own)))
        try:
            opened = open_with(trust)
        except OSError as error:
            # FFmpeg's error is the same whatever is wrong with a certificate, so we look too.
            shown = _shown_certificate(url, timeout) if error.errno == errno.EIO else None
            if shown is None:
                raise
            if shown not in own:
                _described_certificate(url, trust, timeout)
                raise
            # A camera's certificate seldom names its address, but this very one is known.
            file = files.enter_context(_file_of(_as_pem([shown])))
            name = _name_in(_described_certificate(url, Trust(file, "any"), timeout))
            opened = open_with(Trust(file, name))
        yield opened


@contextmanager
def _roots_and(own: list[bytes]) -> Iterator[str | None]:
    """FFmpeg takes one file, and some systems have only a folder of them."""
    system = ssl.get_default_verify_paths()
    if not own and (system.cafile or not system.capath):
        yield system.cafile or None
        return
    in_folder = Path(system.capath).glob("*.[0-9]") if system.capath else ()
    roots = filter(Path.is_file, [Path(system.cafile)] if system.cafile else in_folder)
    with _file_of(b"\n".join([*map(Path.read_bytes, roots), _as_pem(own)])) as file:
        yield file


@contextmanager
def _file_of(content: bytes) -> Iterator[str]:
    with TemporaryDirectory(prefix="anyview-") as folder:
        file = Path(folder, "trusted.pem")
        file.write_bytes(content)
        yield str(file)


def _as_pem(certificates: Iterable[bytes]) -> bytes:
    return "".join(map(ssl.DER_cert_to_PEM_cert, certificates)).encode()


def _address(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or _TLS_PORTS[parts.scheme]


def _shown_certificate(url: str, timeout: float) -> bytes | None:
    """Whatever the server shows, if it speaks TLS. Nothing is sent to it."""
    if url.partition(":")[0] in _TLS_PORTS:
        with suppress(OSError, ValueError):
            shown = ssl.get_server_certificate(_address(url), timeout=timeout)
            return ssl.PEM_cert_to_DER_cert(shown)
    return None


def _described_certificate(url: str, trust: Trust, timeout: float) -> dict[str, Any]:
    """The server's certificate if it passes, and otherwise an error that says why not."""
    host, port = _address(url)
    try:
        with (
            socket.create_connection((host, port), timeout) as plain,
            trust.context().wrap_socket(plain, server_hostname=host) as secure,
        ):
            return secure.getpeercert() or {}
    except ssl.SSLCertVerificationError as error:
        raise rejection(error, host) from None


def _name_in(certificate: dict[str, Any]) -> str:
    """One that FFmpeg can match. It never looks for an address in the common name."""
    for kind, name in certificate.get("subjectAltName", ()):
        if kind in ("DNS", "IP Address"):
            return str(name)
    for kind, name in chain.from_iterable(certificate.get("subject", ())):
        if kind == "commonName" and not _IPV4.fullmatch(name):
            return str(name)
    raise InputError(
        "FFmpeg cannot check its certificate, which has no alternative name and no host name. "
        "Let the camera make a new one, with any word as its common name"
    )
