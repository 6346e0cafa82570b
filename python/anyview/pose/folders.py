"""Where weights and poses are kept between runs."""

import os
from pathlib import Path

import platformdirs


def cache_folder(topic: str) -> Path:
    return Path(os.environ.get("ANYVIEW_CACHE") or platformdirs.user_cache_dir("anyview")) / topic


def models_folder() -> Path | None:
    """The folder in which an offline user has put the weights."""
    folder = os.environ.get("ANYVIEW_MODELS")
    return Path(folder).expanduser() if folder else None
