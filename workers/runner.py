"""Who does the work that writes leave behind: this process and its children, or Celery workers."""

from collections.abc import Sequence
from typing import Protocol

from indexer.index import Index
from indexer.work.crew import Progress, silently


class Runner(Protocol):
    def submit(self, keys: Sequence[int]) -> str:
        """Have these writes matched soon, and return the job's id. Their marks in the catalog outlive a lost notice."""

    def show(self, keys: Sequence[int]) -> None:
        """Return once these writes show in every answer. Raises `Unavailable` rather than wait without end."""

    def expect(self, articles: int) -> None:
        """Notice that at least this many articles have been written and will need settling."""

    def settle(self, progress: Progress = silently, *, rebuild: bool = False) -> None:
        """Return once nothing is left to do; with `rebuild`, in a new generation."""

    def keep_up(self) -> None:
        """Start this process's share of upkeep in the background, as a server does."""

    def close(self) -> None: ...


def open_runner(index: Index) -> Runner:
    from workers.embedded import Embedded

    return Embedded(index)
