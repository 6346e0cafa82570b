"""Where the benchmarks find real data: the folder that the tests use."""

import os
from pathlib import Path


def folder(name):
    if not os.environ.get("ANYVIEW_DATA"):
        raise SystemExit(f"Set ANYVIEW_DATA to the folder that holds '{name}'.")
    return Path(os.environ["ANYVIEW_DATA"], name)
