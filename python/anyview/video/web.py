"""Fetches the files that a playlist names."""

import os
import ssl
import string
import urllib.request
from http.client import HTTPResponse
from urllib.error import URLError
from urllib.parse import quote, unquote, urlsplit

from anyview.video.trust import Trust, rejection


class Web:
    """Speaks only HTTP and HTTPS. A password goes only to the server whose URL held it."""

    def __init__(self, trust: Trust, timeout: float) -> None:
        self._timeout = timeout
        self._passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        self._opener = urllib.request.OpenerDirector()
        self._opener.addheaders = [("User-Agent", "anyview")]
        proxy = os.environ.get("http_proxy", "")  # The one that FFmpeg follows.
        proxies = dict.fromkeys(("http", "https"), proxy) if proxy.startswith("http://") else {}
        for handler in (
            urllib.request.ProxyHandler(proxies),
            urllib.request.HTTPHandler(),
            urllib.request.HTTPSHandler(context=trust.context()),
            urllib.request.UnknownHandler(),
            urllib.request.HTTPCookieProcessor(),
            urllib.request.HTTPBasicAuthHandler(self._passwords),
            urllib.request.HTTPDigestAuthHandler(self._passwords),
            urllib.request.HTTPRedirectHandler(),
            urllib.request.HTTPDefaultErrorHandler(),
            urllib.request.HTTPErrorProcessor(),
        ):
            self._opener.add_handler(handler)

    def get(self, url: str, headers: dict[str, str] | None = None) -> HTTPResponse:
        parts = urlsplit(url)
        host = parts.netloc.rpartition("@")[2]
        if parts.username:
            login = unquote(parts.username), unquote(parts.password or "")
            self._passwords.add_password(None, f"{parts.scheme}://{host}", *login)
        bare = quote(parts._replace(netloc=host).geturl(), safe=string.punctuation)
        request = urllib.request.Request(bare, headers=headers or {})
        try:
            response: HTTPResponse = self._opener.open(request, timeout=self._timeout)
        except URLError as error:
            if isinstance(error.reason, ssl.SSLCertVerificationError):
                raise rejection(error.reason, parts.hostname) from None
            if isinstance(error.reason, OSError):
                raise error.reason from None
            raise
        return response
