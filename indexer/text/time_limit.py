"""Stops a parser that a page has sent into work without end."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.errors import TooLarge


@contextmanager
def within_cpu_seconds(seconds: float) -> Iterator[None]:
    """Only a signal interrupts a regular expression, and Python gives signals only to the main thread on POSIX."""
    if threading.current_thread() is not threading.main_thread() or not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*_: object) -> None:
        raise TooLarge(f"The markup takes more than {seconds:g} s to read.")

    earlier = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
