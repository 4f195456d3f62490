"""The object behind the command line, the web app and the Python API."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from indexer import settings as configuration
from indexer.errors import MergewiseError, NotFound
from indexer.index import Index
from indexer.settings import Settings
from indexer.sources.items import Problem, Removal, Source
from indexer.stores import articles, sources
from indexer.work.crew import Progress, silently

if TYPE_CHECKING:
    from indexer.stores.writes import Write, Written
    from indexer.work.identity import Reading
    from indexer.work.ingest import Report
    from indexer.work.verifying import Verification
    from workers.runner import Runner

_log = logging.getLogger(__name__)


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

    def warm_up(self) -> None:
        """Load the snapshot, the word vectors and the compiled loops, so that no request or new page waits for them."""
        from indexer.article import Article
        from searchapi.merges.duplicates import DRAFT_ID, check
        from searchapi.search import search

        try:
            check(self.index, Article(DRAFT_ID, "The first page of a new wiki tells people how to work on it."), 1, 0)
            search(self.index, "first page", 1)
        except MergewiseError as error:
            _log.warning("%s", error)

    def read(
        self, given: Iterable["Source | Reading"], progress: Progress = silently, *, resume: bool = False
    ) -> "Report":
        """Bring the index into step with the sources. Returns once their pairs are in the queue.

        With `resume`, a live wiki that has been read before is left for `follow` to catch up with.
        """
        from indexer.work import following, ingest, makeup
        from indexer.work.identity import Reading

        catalog = self.index.catalog
        readings = [each if isinstance(each, Reading) else Reading.of(each) for each in given]
        readings = [each for each in readings if not (resume and following.can_resume(catalog, each))]
        report = ingest.read_sources(catalog, readings, lambda count: self.runner.expect(count), progress)
        if not makeup.is_settled(self.index):
            self.runner.settle(progress)
        for article, problem in articles.set_aside(catalog):
            report.note(Problem(f"id {article}", problem))
        return report

    def follow(self, readings: Sequence["Reading"], stop: threading.Event | None = None) -> None:
        """Keep up with live wikis that have been read, until `stop` is set or they are removed."""
        from indexer.work import following

        opened, stop = {each.record.name: each.parts[0] for each in readings}, stop or threading.Event()
        self.warm_up()
        self.runner.keep_up()
        while not stop.is_set():
            try:
                if not following.are_registered(self.index.catalog, readings):
                    return
                if keys := following.poll_due(self.index, opened):
                    self.runner.submit(keys)
            except MergewiseError as error:  # The cursor stays where it was, so a later round makes up for this one.
                _log.warning("%s", error)
            stop.wait(self.settings.poll_seconds)

    def remove(self, names: Iterable[str]) -> int:
        """Remove articles by id or title: all or, if one is unknown, none. Returns how many there were."""
        ids = {articles.find(self.index.catalog, name).id for name in names}
        return self.write([Removal(id) for id in sorted(ids)]).counts["removed"]

    def remove_source(self, name: str, progress: Progress = silently) -> int:
        """Forget a source, given by name or path, and remove the articles that no other holds. Returns how many."""
        from indexer.work import leaving

        known = sources.registered(self.index.catalog)
        places = {each.place: each.name for each in known.values()}
        found = name if name in known else places.get(os.path.realpath(Path(name).expanduser()))
        if not name or not found:
            raise NotFound(f"No source has the name {name!r}; `mergewise status` lists them.")
        removed = leaving.drop_source(self.index.catalog, found).counts["removed"]
        self.runner.settle(progress)
        return removed

    def reindex(self, progress: Progress = silently) -> None:
        """Build a new generation, which takes nothing from any index that is lying about."""
        self.runner.settle(progress, rebuild=True)

    def restore(self, file: Path, progress: Progress = silently) -> Counter[str]:
        """Fill an empty catalog from an export, and index it. Returns the number of rows of each table."""
        from indexer.stores import transfer

        runner = self.runner  # Settings that cannot work are refused before the catalog is filled.
        counts = transfer.restore(self.index.catalog, file)
        runner.settle(progress)
        return counts

    def verify(self, progress: Progress = silently, *, repair: bool = False) -> "Verification":
        from indexer.work import verifying

        if repair:
            return verifying.repair(self.index, lambda anew: (self.reindex if anew else self.runner.settle)(progress))
        return verifying.verify(self.index)

    def write(self, writes: Sequence["Write"], *, wait: bool = True) -> "Written":
        """Add, replace or remove articles by id. They are durable on return, and with `wait` show in every answer."""
        from indexer.stores.writes import write

        written = write(self.index.catalog, writes)
        if not wait:
            written.job = self.runner.submit(written.keys)
        elif written.keys:
            self.runner.show(written.keys)
        return written
