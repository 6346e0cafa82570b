"""Fetches a wheel from a package index. Nothing is installed, and no other program is run."""

import os
from pathlib import Path
from typing import Any

from unearth import PackageFinder
from unearth.fetchers import PyPIClient

_PATIENCE_SECONDS = 120  # A mirror may have to fetch the file first.


def download_wheel(filename: str, folder: Path) -> Path:
    """From the index in ANYVIEW_INDEX_URL, or else from Python's usual one."""
    project, version, *_ = filename.split("-")
    mirror = os.environ.get("ANYVIEW_INDEX_URL")
    with PyPIClient(timeout=_PATIENCE_SECONDS, follow_redirects=True) as session:
        indexes = [mirror] if mirror else []
        fetcher: Any = session  # unearth's own client does not fit the annotations of its finder.
        finder = PackageFinder(fetcher, index_urls=indexes, ignore_compatibility=True)
        for package in finder.find_matches(f"{project}=={version}"):
            if package.link.filename == filename:
                return finder.download_and_unpack(package.link, folder, download_dir=folder)
    raise LookupError(f"{finder.sources[0]['url']} did not offer the file")
