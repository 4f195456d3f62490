"""Embedded mode: the work is done where it is asked for."""

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from indexer.errors import MergewiseError
from indexer.index import Index
from indexer.stores import jobs
from indexer.stores.catalog import BUILD_LEASE
from indexer.work import upkeep
from indexer.work.crew import Alone, Progress, silently
from workers.processes import Processes

_SWEEP_SECONDS = 5
_log = logging.getLogger(__name__)


def unattended(work: Callable[[], None]) -> None:
    """Background work has no caller to tell of a failure. Its marks stay in the catalog, so a sweep tries again."""
    try:
        work()
    except MergewiseError as error:
        _log.warning("%s", error)
    except Exception:
        _log.exception("Upkeep failed.")


class Embedded:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._crew = Processes(index)
        self._submitted: queue.SimpleQueue[Sequence[int]] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []

    def submit(self, keys: Sequence[int]) -> str:
        if self._threads:
            self._submitted.put(keys)
        return jobs.add(self._index.catalog, "write", keys)

    def show(self, keys: Sequence[int]) -> None:
        upkeep.show(self._index, Alone(self._index), keys)

    def expect(self, articles: int) -> None:
        self._crew.expect(articles)

    def settle(self, progress: Progress = silently, *, rebuild: bool = False) -> None:
        with closing(self._crew), self._index.catalog.lease(BUILD_LEASE):
            upkeep.settle(self._index, self._crew, progress, rebuild=rebuild)

    def keep_up(self) -> None:
        # Two threads, so that a new page does not wait for a whole generation to be built.
        self._threads = [threading.Thread(target=loop, daemon=True) for loop in (self._show_submitted, self._sweep)]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closed.set()
        self._submitted.put([])
        self._crew.close()
        for thread in self._threads:
            thread.join(timeout=2)

    def _show_submitted(self) -> None:
        while (keys := list(self._submitted.get())) is not None and not self._closed.is_set():
            while not self._submitted.empty():
                keys += self._submitted.get()
            unattended(partial(self.show, keys))

    def _sweep(self) -> None:
        while not self._closed.wait(_SWEEP_SECONDS):
            with closing(Processes(self._index)) as crew:
                unattended(partial(upkeep.sweep, self._index, crew))
            unattended(partial(upkeep.refresh_replica, self._index))
