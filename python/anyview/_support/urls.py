"""Keeps the passwords in URLs out of messages."""

import re

_URL = re.compile(
    r"""\b( [a-z][a-z0-9+]{1,15}:// | (?:https?|rt[sm]ps?|srt|ftp):/ )  # `Path` leaves one slash.
        ( (?:(?:(?!:/).)*@)? \S*? )  # A password may hold spaces.
        (?= [:,.'")]* (?:\s|$) )""",
    re.IGNORECASE | re.VERBOSE,
)
# The host, and the path for as long as its parts are too plain and short to be keys.
_HARMLESS = re.compile(
    r"(?:[^/?#]*@)?((?:[\w.-]*|\[[\w:.]+\])(?::\d+)?(?:/[\w.-]{0,15})*)(?=[/?#]|$)"
)


def hide_secrets(text: str) -> str:
    """The text, with each URL cut down to what cannot be a password.

    >>> hide_secrets("rtsp://admin:1234@camera:554/live?key=5678: no such file")
    'rtsp://camera:554/live?***: no such file'
    """
    return _URL.sub(lambda url: url[1] + _harmless_part(url[2]), text)


def _harmless_part(address: str) -> str:
    harmless = _HARMLESS.match(address)
    if harmless is None or "@" in (rest := address[harmless.end() :]):
        return "***"  # There is no telling where the password ends.
    return harmless[1] + (rest and f"{rest[0]}***")
