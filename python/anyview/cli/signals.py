"""Requests to stop: Ctrl-C, a service manager's, and a closed terminal."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def on_stop(react: Callable[[int], object]) -> Iterator[None]:
    """Calls `react` with the number of each such signal, unless that signal is being ignored."""
    with ExitStack() as stack:
        for number in (
            _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
        ):
            if signal.getsignal(number) != signal.SIG_IGN:
                earlier = signal.signal(number, lambda number, _: react(number))
                stack.callback(signal.signal, number, earlier)
        yield


@contextmanager
def tidy_stop() -> Iterator[None]:
    """Each of them unwinds as Ctrl-C does, which removes partial files, before it takes effect."""
    fatal: list[int] = []

    def interrupt(number: int) -> None:
        if fatal:
            return  # A second request must not cut the tidying short.
        if number != signal.SIGINT:
            fatal.append(number)
        raise KeyboardInterrupt

    try:
        with on_stop(interrupt):
            yield
    finally:
        if fatal:
            signal.raise_signal(fatal[0])
