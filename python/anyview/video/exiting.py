"""Lets Python exit while a thread still waits inside FFmpeg.

Nothing can interrupt that wait. Ten times a second it calls Python to ask about its timeout, which
crashes the process once the interpreter is gone. While the interpreter is going, the same call
only ends the thread. So the interpreter lingers.
"""

import sys
import threading
import time
from functools import cache

_LINGER_SECONDS = 0.5
_of_this_thread = threading.local()


def outlive_this_thread() -> None:
    _of_this_thread.witness = _Witness()


class _Witness:
    """Python drops it when its thread ends, or as it starts to go. `atexit` would be too early."""

    def __del__(self) -> None:
        if sys.is_finalizing():
            _linger()


@cache
def _linger() -> None:
    time.sleep(_LINGER_SECONDS)
