"""A crew of Celery workers. The one that coordinates a build takes parts too, so it never waits for helpers to come."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

from indexer.errors import Unavailable
from indexer.index import Index
from indexer.stores import parts, roster
from indexer.stores.locks import Busy
from indexer.work import tasks
from indexer.work.crew import Crew, Task
from workers.background import Repeating
from workers.broker import Broker

_TASKS: dict[str, Task] = {task.__name__: task for task in (tasks.fingerprint, tasks.scan)}
_LEASES = 256
"""On SQLite each lease is a file, so parts that are far apart use the same."""
_CALL_AGAIN_SECONDS = 5
_POLL_SECONDS = 0.03


def take_part(index: Index, crew: Crew, batch: str, keep: Callable[[int, bytes | None], bytes | None]) -> bool:
    """Run the first part that nobody is running, if there is one. `keep` gives what to store of its result."""
    catalog = index.catalog
    for position in parts.unfinished(catalog, batch):
        with suppress(Busy), catalog.lease(f"part-{position % _LEASES}", wait=False):
            if call := parts.call(catalog, batch, position):
                (result,) = crew.map(_TASKS[call[0]], [call[1]])
                parts.finish(catalog, batch, position, keep(position, result))
                return True
    return False


def help_with(index: Index, crew: Crew, batch: str) -> None:
    """A part that fails here stays open, so the coordinator meets the same error or gets past it."""
    while take_part(index, crew, batch, lambda _, result: result):
        pass


class Shared:
    """For the holder of the build lease. `own` runs the parts that this process takes."""

    def __init__(self, index: Index, broker: Broker, own: Crew) -> None:
        self._index, self._broker, self._own = index, broker, own

    def expect(self, articles: int) -> None:
        """The workers are running already."""

    def map(self, task: Task, calls: Sequence[Sequence[Any]]) -> Iterator[bytes | None]:
        if len(calls) < 2 or task not in _TASKS.values():
            yield from self._own.map(task, calls)
            return
        catalog = self._index.catalog
        batch = parts.post(catalog, task.__name__, calls)
        call_helpers = partial(self._call_helpers, batch, len(calls))
        call_helpers()
        try:
            # Again and again, for messages that were lost and workers that start late.
            with closing(Repeating(self._index, _CALL_AGAIN_SECONDS, call_helpers)):
                yield from self._results(batch, len(calls))
        finally:
            parts.withdraw(catalog, batch)

    def close(self) -> None:
        self._own.close()

    def _results(self, batch: str, count: int) -> Iterator[bytes | None]:
        catalog = self._index.catalog
        found: dict[int, bytes | None] = {}
        for position in range(count):
            while position not in found:
                is_open = parts.call(catalog, batch, position)
                if not is_open:
                    found |= parts.results(catalog, batch, [position])
                    if position not in found:
                        raise Unavailable("Another worker has taken over this build.")
                elif not take_part(self._index, self._own, batch, found.__setitem__):
                    time.sleep(_POLL_SECONDS)
            yield found.pop(position)

    def _call_helpers(self, batch: str, count: int) -> None:
        others = sum(worker.processes for worker in roster.running(self._index.catalog)) - 1
        with suppress(Unavailable):
            for _ in range(min(others, count - 1)):
                self._broker.wake("help", batch)
