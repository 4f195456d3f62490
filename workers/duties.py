"""What a worker's process does when a message wakes it. Each duty is safe to repeat, reorder and lose."""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, partial
from typing import Any

from celery import current_app, shared_task, signals

from indexer import logs
from indexer.errors import MergewiseError
from indexer.index import Index
from indexer.stores import jobs, parts
from indexer.stores.catalog import BUILD_LEASE
from indexer.stores.locks import Busy
from indexer.work import changes, tasks, upkeep
from workers import sharing
from workers.background import Repeating, unattended
from workers.broker import Broker
from workers.processes import Processes
from workers.runner import REFRESH_SECONDS

_WRITES_SECONDS = 0.2
_REPORT_SECONDS = 0.3
_log = logging.getLogger(__name__)


class _Reporter:
    """Progress that goes into the catalog, but not after every step."""

    def __init__(self, index: Index) -> None:
        self._catalog = index.catalog
        self._stage, self._due = "", 0.0

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if stage != self._stage or time.monotonic() > self._due:
            self._stage, self._due = stage, time.monotonic() + _REPORT_SECONDS
            jobs.report(self._catalog, stage, done, total)


class Duties:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._broker = Broker(index)
        self._rehearsed: int | None = None

    def match(self) -> None:
        """Make every waiting write show, whichever of them the message was sent for."""
        if keys := jobs.take_writes(self.index.catalog):
            if upkeep.is_quicker_anew(self.index, len(keys)):
                self._settle()
            self._apply(keys)

    def sweep(self) -> None:
        """Run the jobs that wait, and pick up what a lost message or a killed process left."""
        self.match()
        self._settle()

    def help(self, batch: str) -> None:
        with closing(Processes(self.index)) as own:
            sharing.help_with(self.index, own, batch)

    def stay_ready(self) -> None:
        upkeep.keep_replicas(self.index)
        if (view := self.index.view()) and view.generation.number != self._rehearsed:
            self._rehearsed = view.generation.number
            changes.rehearse(view.generation)

    def _apply(self, keys: list[int]) -> None:
        if keys and self.index.view():
            with closing(Processes(self.index)) as own:
                changes.apply(self.index, own, keys)

    def _settle(self) -> None:
        catalog = self.index.catalog
        with suppress(Busy), catalog.lease(BUILD_LEASE, wait=False):
            parts.withdraw(catalog)
            # A build may keep every process busy for minutes, and a new page must not wait for it.
            with closing(Repeating(self.index, _WRITES_SECONDS, lambda: self._apply(jobs.take_writes(catalog)))):
                if (taken := jobs.take_builds(catalog)) or catalog.state().version:
                    self._coordinate(taken)
                while taken := jobs.take_builds(catalog):
                    self._coordinate(taken)

    def _coordinate(self, taken: dict[str, jobs.Kind]) -> None:
        index = self.index
        try:
            with closing(Processes(index)) as own:
                crew = sharing.Shared(index, self._broker, own)
                upkeep.settle(index, crew, _Reporter(index), rebuild="reindex" in taken.values())
        except Exception as error:
            unexpected = f"A worker failed ({type(error).__name__}); its log says more."
            jobs.finish(index.catalog, list(taken), str(error) if isinstance(error, MergewiseError) else unexpected)
            raise
        jobs.finish(index.catalog, list(taken))


@cache
def _duties() -> Duties:
    index = Index(current_app.conf.mergewise_settings)
    duties = Duties(index)
    Repeating(index, REFRESH_SECONDS, duties.stay_ready)
    return duties


def _do(duty: Callable[..., None], *ids: str) -> None:
    duties = _duties()
    unattended(duties.index, partial(duty, duties, *ids))


@signals.setup_logging.connect
def _leave_logging_alone(**_: Any) -> None:
    """Celery sets up no logging of its own once this signal has a receiver."""


@signals.worker_process_init.connect
def _prepare(**_: Any) -> None:
    logs.configure(current_app.conf.mergewise_settings.log_level)
    tasks.warm_up()
    _log.info("A worker process is ready.")


@shared_task(name="mergewise.match")
def match(job: str) -> None:
    _do(Duties.match)


@shared_task(name="mergewise.sweep")
def sweep() -> None:
    _do(Duties.sweep)


@shared_task(name="mergewise.help")
def help_with(batch: str) -> None:
    _do(Duties.help, batch)
