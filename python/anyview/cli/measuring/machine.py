"""What the measurements were made on."""

import platform
import re
from pathlib import Path

import psutil

from anyview import stages
from anyview._support.cores import usable_cores


def describe_machine() -> dict[str, str | int]:
    return {
        "processor": _processor(),
        "cores": usable_cores(),
        "instruction_set": stages.active_isa(),
        "system": platform.system(),
        "python": platform.python_version(),
    }


def resident_megabytes() -> float:
    return float(psutil.Process().memory_info().rss / 1e6)


def _processor() -> str:
    # On Linux, the platform module knows only the architecture.
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()
