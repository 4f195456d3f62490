"""Who runs the tasks that a large job is shared out in, and who is told how far it has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

Task = Callable[..., bytes]
"""A function of `indexer.work.tasks`. It takes the index and then plain JSON values, and is safe to repeat.

One that reads articles takes the list of their keys last.
"""

Progress = Callable[[str, int, int | None], None]
"""Takes the name of a stage, how much of it is done, and how much there is, if that is known."""


def silently(stage: str, done: int, total: int | None) -> None:
    """Progress that nobody watches."""


class Crew(Protocol):
    def expect(self, articles: int) -> None:
        """Notice of a job of at least this size, so that processes can be ready by the time that it starts."""

    def map(self, task: Task, calls: Sequence[Sequence[Any]]) -> Iterator[bytes | None]:
        """The result of each call, in order; None where the call kills the process that runs it."""

    def close(self) -> None:
        """End this host's processes, which frees their memory. Calls that come later are still run."""
