"""The object behind the command line, the web app and the Python API."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from indexer import settings as configuration
from indexer.index import Index
from indexer.settings import Settings
from indexer.sources.items import Problem, Source
from indexer.stores import articles
from indexer.work.crew import Progress, silently

if TYPE_CHECKING:
    from indexer.stores.writes import Write, Written
    from indexer.work.ingest import Report
    from workers.runner import Runner


class Wiki:
    """An open index. Threads may share it."""

    def __init__(self, settings: Settings | None = None, **overrides: Any) -> None:
        self.settings = settings or configuration.load(**overrides)
        self.index = Index(self.settings)

    @cached_property
    def runner(self) -> "Runner":
        from workers.runner import open_runner

        return open_runner(self.index)

    def close(self) -> None:
        if "runner" in vars(self):
            self.runner.close()
        self.index.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, sources: Iterable[Source], progress: Progress = silently) -> "Report":
        """Bring the index into step with the sources. Returns once their pairs are in the queue."""
        from indexer.work import ingest

        report = ingest.read_sources(self.index.catalog, sources, self.runner.expect, progress)
        self.runner.settle(progress)
        for article, problem in articles.set_aside(self.index.catalog):
            report.note(Problem(f"id {article}", problem))
        return report

    def write(self, writes: Sequence["Write"], *, wait: bool = True) -> "Written":
        """Add, replace or remove articles by id. They are durable on return, and with `wait` show in every answer."""
        from indexer.stores.writes import write

        written = write(self.index.catalog, writes)
        if not wait:
            written.job = self.runner.submit(written.keys)
        elif written.keys:
            self.runner.show(written.keys)
        return written
