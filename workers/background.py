"""Work that has no caller to tell of a failure."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from indexer.errors import MergewiseError
from indexer.index import Index
from indexer.stores import jobs

_log = logging.getLogger(__name__)


def unattended(index: Index, work: Callable[[], object]) -> None:
    """A failure is logged and counted. The work's marks stay in the catalog, so a sweep tries again."""
    try:
        work()
    except Exception as error:
        is_known = isinstance(error, MergewiseError)
        if is_known:
            _log.warning("%s", error)
        else:
            _log.exception("Upkeep failed.")
        with suppress(MergewiseError):
            jobs.count_failure(index.catalog, "store" if is_known else "unexpected")


class Repeating:
    """A thread that does the work again and again, with a pause before each time."""

    def __init__(self, index: Index, seconds: float, work: Callable[[], object]) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._repeat, args=(index, seconds, work), daemon=True)
        self._thread.start()

    def close(self, seconds: float | None = 2) -> None:
        """Waits that long for work that is under way."""
        self._stopped.set()
        self._thread.join(seconds)

    def _repeat(self, index: Index, seconds: float, work: Callable[[], object]) -> None:
        while not self._stopped.wait(seconds):
            unattended(index, work)


def trouble_of(check: Callable[[], object]) -> str | None:
    """Why a check fails, or None if it passes."""
    try:
        check()
    except MergewiseError as error:
        return str(error)
    return None
