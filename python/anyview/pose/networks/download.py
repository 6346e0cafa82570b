"""Fetches a wheel from a package index. Nothing is installed, and no other program is run."""

import ipaddress
import os
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx2
from unearth import PackageFinder
from unearth.fetchers import PyPIClient

_PATIENCE_SECONDS = 120  # A mirror may have to fetch the file first.


def download_wheel(filename: str, folder: Path) -> Path:
    """From the index in ANYVIEW_INDEX_URL, or else from Python's usual one."""
    project, version, *_ = filename.split("-")
    mirror = os.environ.get("ANYVIEW_INDEX_URL")
    routes = _Routes(httpx2.URL(mirror or ""))
    with PyPIClient(timeout=_PATIENCE_SECONDS, follow_redirects=True, transport=routes) as session:
        indexes = [mirror] if mirror else []
        fetcher: Any = session  # unearth's own client does not fit the annotations of its finder.
        finder = PackageFinder(fetcher, index_urls=indexes, ignore_compatibility=True)
        for package in finder.find_matches(f"{project}=={version}"):
            if package.link.filename == filename:
                return finder.download_and_unpack(package.link, folder, download_dir=folder)
    raise LookupError(f"{finder.sources[0]['url']} did not offer the file")


class _Routes(httpx2.BaseTransport):
    """Gives each request its proxy, and the index's password if it goes to the index's server.

    The client would set up every proxy at the start, and fail over one that it never uses.
    """

    def __init__(self, index: httpx2.URL) -> None:
        self._index = index
        self._by_proxy: dict[str | None, httpx2.HTTPTransport] = {}

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url, index = request.url, self._index
        if index.userinfo and (url.scheme, url.netloc) == (index.scheme, index.netloc):
            request = next(httpx2.BasicAuth(index.username, index.password).auth_flow(request))
        proxy = _proxy_for(url)
        if proxy not in self._by_proxy:
            self._by_proxy[proxy] = httpx2.HTTPTransport(proxy=proxy)
        return self._by_proxy[proxy].handle_request(request)

    def close(self) -> None:
        for transport in self._by_proxy.values():
            transport.close()


def _proxy_for(url: httpx2.URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    for exempt in proxies.get("no", "").split(","):
        with suppress(ValueError):  # urllib knows names, but not networks such as 10.0.0.0/8.
            if ipaddress.ip_address(url.host) in ipaddress.ip_network(exempt.strip(), False):
                return None
    # GNOME writes "socks://".
    return proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"
