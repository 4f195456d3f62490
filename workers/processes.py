"""A crew of processes on this host, for embedded mode."""

import signal
from collections.abc import Iterator, Sequence
from typing import Any

import loky

from indexer.index import Index
from indexer.settings import Settings
from indexer.work.crew import Alone, Task

_WORTH_PROCESSES = 1500
"""Fewer articles are done sooner than processes start."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
_IDLE_SECONDS = 30
"""A process ends after this long without work, as when the command that started it was killed."""

_index: Index | None = None


def _open(settings: Settings) -> None:
    global _index
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _index = Index(settings)


def _warm_up() -> None:
    from indexer.work import tasks

    tasks.warm_up()


def _run(task: Task, *arguments: Any) -> bytes:
    assert _index
    return task(_index, *arguments)


class Processes:
    """Starts them once a job proves large. loky spawns them, as FAISS needs, without running the caller's script again."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._pool: loky.ProcessPoolExecutor | None = None

    def expect(self, articles: int) -> None:
        if not self._pool and articles >= _WORTH_PROCESSES and self._index.settings.cores > 1:
            self._start()

    def _start(self) -> None:
        settings = self._index.settings
        self._pool = loky.ProcessPoolExecutor(
            settings.cores, timeout=_IDLE_SECONDS, initializer=_open, initargs=(settings,), env=_ONE_THREAD
        )
        for _ in range(settings.cores):
            self._pool.submit(_warm_up)

    def map(self, task: Task, calls: Sequence[Sequence[Any]]) -> Iterator[bytes | None]:
        done, alone = 0, False
        while self._pool and done < len(calls):
            try:
                # After a crash the next call runs by itself, to see whether it is the one to blame.
                futures = [self._pool.submit(_run, task, *call) for call in calls[done : done + 1 if alone else None]][
                    ::-1
                ]
                while futures:
                    yield futures.pop().result()
                    done, alone = done + 1, False
            except loky.BrokenProcessPool:
                self.close()
                self._start()
                if alone:
                    yield None
                done, alone = done + alone, not alone
        yield from Alone(self._index).map(task, calls[done:])

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None
