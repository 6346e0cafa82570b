"""Keeps the secrets in URLs out of messages."""

import re
from urllib.parse import urlsplit

_START = (
    r"(?!file:)(?: [a-z][a-z0-9+]{1,15}:// | (?:https?|rt[sm]ps?|srt|ftp):/ )"  # `Path`'s slash
)
_WHOLE = re.compile(rf"({_START})(.*)", re.IGNORECASE | re.VERBOSE | re.DOTALL)
_IN_TEXT = re.compile(
    rf"""\b{_START}
        (?:(?:(?!:/).)*@)? \S*?  # A password may hold spaces.
        (?= [:,.'")]* (?:\s|$) )""",
    re.IGNORECASE | re.VERBOSE,
)
_HOST = re.compile(r"([\w.-]*|\[[\w:.%]+\])(:\d+)?")


def shown_source(source: str) -> str:
    """A URL's scheme, host and port, as any other part may be a key. A path stays as it is.

    >>> shown_source("rtmp://admin:1234@server:1935/live/5678")
    'rtmp://server:1935/***'
    """
    url = _WHOLE.fullmatch(source)
    if url is None:
        return source
    scheme, address = url.groups()
    try:
        parts = urlsplit(f"//{address}")
    except ValueError:
        return f"{scheme}***"
    host, rest = parts.netloc.rpartition("@")[2], address[len(parts.netloc) :]
    if "@" in rest or not _HOST.fullmatch(host):
        return f"{scheme}***"  # There is no telling where the password ends.
    return scheme + host + (rest if rest in ("", "/") else "/***")


def hide_secrets(text: str) -> str:
    """The text, with each URL in it cut down by `shown_source`."""
    return _IN_TEXT.sub(lambda url: shown_source(url[0]), text)
