"""A crew on this host: the caller's own thread, or child processes for what is large or may crash."""

import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from typing import Any

import loky

from indexer.index import Index
from indexer.settings import Settings
from indexer.work.crew import Task
from workers.orphans import end_with_parent
from workers.suspects import Suspects
from workers.threads import ONE_THREAD

_CHILD_ENVIRONMENT = ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
"""loky would take the mapped index for a leak, and restart the child."""
_WORTH_PROCESSES = 1500
"""Fewer articles are done sooner than processes start."""

_index: Index | None = None


def _open(settings: Settings, parent: int) -> None:
    global _index
    end_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _index = Index(settings)


def _warm_up() -> None:
    from indexer.work import tasks

    tasks.warm_up()


def _run(task: Task, *arguments: Any) -> bytes:
    assert _index
    return task(_index, *arguments)


def _articles(call: Sequence[Any]) -> list[int]:
    return call[-1] if isinstance(call[-1], list) else []


class Processes:
    """loky spawns the children, as FAISS needs, without running the caller's script again."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._suspects = Suspects(index)
        self._pool: loky.ProcessPoolExecutor | None = None
        self._size = 1

    def expect(self, articles: int) -> None:
        if self._size == 1 and articles >= _WORTH_PROCESSES and self._index.settings.cores > 1:
            self.close()
            self._size = self._index.settings.cores
            for _ in range(self._size):
                self._children().submit(_warm_up)

    def map(self, task: Task, calls: Sequence[Sequence[Any]]) -> Iterator[bytes | None]:
        from indexer.work import tasks

        suspects = self._suspects.keys()
        if self._size > 1:
            results = self._in_children(task, calls)
        else:
            results = (self._here_if_safe(task, call, suspects) for call in calls)
        for call, result in zip(calls, results, strict=True):
            if result is not None and task is tasks.fingerprint and not suspects.isdisjoint(_articles(call)):
                self._suspects.clear(_articles(call))
            yield result

    def close(self) -> None:
        self._stop_children()
        self._size = 1

    def _here_if_safe(self, task: Task, call: Sequence[Any], suspects: set[int]) -> bytes | None:
        if not suspects.isdisjoint(_articles(call)):
            return next(self._in_children(task, [call]))
        with self._suspects.reading(_articles(call)):
            return task(self._index, *call)

    def _in_children(self, task: Task, calls: Sequence[Sequence[Any]]) -> Iterator[bytes | None]:
        done, alone = 0, self._size == 1
        while done < len(calls):
            try:
                # After a crash the next call runs by itself, to see whether it is the one to blame.
                due = calls[done : done + 1 if alone else None]
                futures = [self._children().submit(_run, task, *call) for call in due]
                futures.reverse()
                while futures:
                    yield futures.pop().result()
                    done, alone = done + 1, False
            except loky.BrokenProcessPool:
                self._stop_children()
                if alone:
                    yield None
                done, alone = done + alone, not alone

    def _children(self) -> loky.ProcessPoolExecutor:
        if not self._pool:
            # Celery marks its processes as daemons, and Python lets no daemon have children.
            multiprocessing.current_process()._config["daemon"] = False  # type: ignore[attr-defined]
            self._pool = loky.ProcessPoolExecutor(
                self._size,
                initializer=_open,
                initargs=(self._index.settings, os.getpid()),
                env=_CHILD_ENVIRONMENT,
            )
        return self._pool

    def _stop_children(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None
