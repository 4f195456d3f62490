"""Cluster mode, as its callers see it: leave a job in the catalog, wake a worker, and watch."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from indexer.errors import Unavailable
from indexer.index import Index
from indexer.stores import articles, jobs, roster
from indexer.work import upkeep
from indexer.work.crew import Progress, silently
from workers.background import Repeating, trouble_of
from workers.broker import Broker
from workers.runner import REFRESH_SECONDS, patience

WORKER_SECONDS = 60.0
"""How long a build waits for a worker to start, or for the broker to come back."""
_CHECK_SECONDS = 1
_log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, index: Index) -> None:
        self._index, self._catalog = index, index.catalog
        self._broker = Broker(index)
        self._refreshing: Repeating | None = None

    def submit(self, keys: Sequence[int]) -> str:
        job = jobs.add(self._catalog, "write", keys)
        with suppress(Unavailable):
            self._broker.wake("match", job)
        return job

    def show(self, keys: Sequence[int]) -> None:
        job, start = self.submit(keys), time.monotonic()
        next_check, deadline, pause = start + _CHECK_SECONDS, start + patience(len(keys)), 0.01
        while keys := articles.pending(self._catalog, keys):
            if (now := time.monotonic()) > next_check:
                next_check = now + _CHECK_SECONDS
                late = "The workers are busy." if now > deadline else None
                if trouble := self._trouble() or self._search_trouble() or late:
                    raise Unavailable(f"{trouble} The write is stored, and will show once the job {job} is done.")
            time.sleep(pause)
            pause = min(pause * 1.2, 0.25)

    def expect(self, articles: int) -> None:
        """The workers are running already."""

    def settle(self, progress: Progress = silently, *, rebuild: bool = False) -> None:
        roster.check_agreement(self._catalog, self._index.settings)
        id = jobs.add(self._catalog, "reindex" if rebuild else "index")
        with suppress(Unavailable):
            self._broker.wake("sweep")
        troubled_since = None
        while (job := jobs.get(self._catalog, id)).state != "done":
            if job.error:
                raise Unavailable(job.error)
            # A worker that has begun needs no broker to finish.
            if trouble := self._trouble(needs_broker=job.state == "waiting"):
                if troubled_since is None:
                    troubled_since = time.monotonic()
                    _log.warning("%s Waiting up to %.0f s.", trouble, WORKER_SECONDS)
                if time.monotonic() - troubled_since > WORKER_SECONDS:
                    raise Unavailable(f"{trouble} The articles are stored, and a worker will take up the job {id}.")
            else:
                troubled_since = None
            progress(job.stage or "Waiting for a worker", job.done, job.total)
            time.sleep(0.1)

    def checks(self) -> dict[str, str | None]:
        return {"broker": self._broker_trouble(), "workers": self._trouble(needs_broker=False)}

    def keep_up(self) -> None:
        self._refreshing = Repeating(self._index, REFRESH_SECONDS, partial(upkeep.keep_replicas, self._index))

    def close(self) -> None:
        if self._refreshing:
            self._refreshing.close()
        self._broker.close()

    def _trouble(self, *, needs_broker: bool = True) -> str | None:
        if not roster.running(self._catalog):
            catalog = self._catalog.file or "PostgreSQL"
            return f"No worker is running for this catalog ({catalog}): start `mergewise worker` with these settings."
        return self._broker_trouble() if needs_broker else None

    def _broker_trouble(self) -> str | None:
        return trouble_of(self._broker.ping)

    def _search_trouble(self) -> str | None:
        return trouble_of(partial(upkeep.ping_text_server, self._index))
