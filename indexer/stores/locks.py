"""Locks among the threads and processes of one host, which end with their holder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from indexer.errors import Unavailable


class Busy(Exception):
    """Someone else holds the lock or lease."""


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Without `wait`, raises `Busy`."""
    import filelock

    try:
        held = filelock.FileLock(path).acquire(blocking=wait, poll_interval=0.005)
    except filelock.Timeout:
        raise Busy(path.stem) from None
    except OSError as error:
        raise Unavailable(f"Cannot write in {path.parent}: {error.strerror}.") from None
    with held:
        yield
