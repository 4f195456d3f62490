"""Embedded mode: the work is done where it is asked for."""

import queue
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from indexer.errors import Unavailable
from indexer.index import Index
from indexer.stores import jobs
from indexer.stores.catalog import BUILD_LEASE
from indexer.work import changes, upkeep
from indexer.work.crew import Progress, silently
from workers.background import Repeating, unattended
from workers.processes import Processes
from workers.runner import REFRESH_SECONDS, patience

_SWEEP_SECONDS = 5


class Embedded:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._crew = Processes(index)
        self._submitted: queue.SimpleQueue[Sequence[int]] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._matcher: threading.Thread | None = None
        self._upkeep: list[Repeating] = []

    def submit(self, keys: Sequence[int]) -> str:
        if self._matcher and keys:
            self._submitted.put(keys)
        return jobs.add(self._index.catalog, "write", keys)

    def show(self, keys: Sequence[int]) -> None:
        index, deadline = self._index, time.monotonic() + patience(len(keys))
        with closing(Processes(index)) as crew:
            if upkeep.is_quicker_anew(index, len(keys)):
                upkeep.sweep(index, crew)
            while not index.view():
                if time.monotonic() > deadline:
                    raise Unavailable("The first index is being built. The write is stored, and will show after that.")
                time.sleep(0.1)
                upkeep.sweep(index, crew)
            changes.apply(index, crew, keys)

    def expect(self, articles: int) -> None:
        self._crew.expect(articles)

    def settle(self, progress: Progress = silently, *, rebuild: bool = False) -> None:
        with closing(self._crew), self._index.catalog.lease(BUILD_LEASE):
            upkeep.settle(self._index, self._crew, progress, rebuild=rebuild)

    def checks(self) -> dict[str, str | None]:
        return {}

    def keep_up(self) -> None:
        # Threads of their own, so that a new page does not wait for a whole generation to be built.
        self._matcher = threading.Thread(target=self._show_submitted, daemon=True)
        self._matcher.start()
        self._upkeep = [
            Repeating(self._index, _SWEEP_SECONDS, self._sweep),
            Repeating(self._index, REFRESH_SECONDS, partial(upkeep.keep_replicas, self._index)),
        ]

    def close(self) -> None:
        self._closed.set()
        self._submitted.put([])
        self._crew.close()
        for each in self._upkeep:
            each.close()
        if self._matcher:
            self._matcher.join(timeout=2)

    def _show_submitted(self) -> None:
        while (keys := list(self._submitted.get())) is not None and not self._closed.is_set():
            while not self._submitted.empty():
                keys += self._submitted.get()
            unattended(self._index, partial(self.show, sorted(set(keys))))

    def _sweep(self) -> None:
        with closing(Processes(self._index)) as crew:
            upkeep.sweep(self._index, crew)
