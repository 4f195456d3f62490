"""Keeping up with live wikis: their recent changes from a stored cursor, and now and then a full comparison."""

import json
import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from indexer.errors import BadInput, MergewiseError
from indexer.index import Index
from indexer.settings import Settings
from indexer.sources.items import Item, Problem, Removal, Unchanged
from indexer.stores import articles, sources, writes
from indexer.stores.catalog import BUILD_LEASE, Catalog
from indexer.stores.locks import Busy
from indexer.stores.sources import Registered
from indexer.work import identity, ingest, leaving
from indexer.work.identity import Reading

_RETRY_SECONDS = 60
"""After a failure, so that a wiki that is down is left in peace, and a wrong password locks nobody out."""

_log = logging.getLogger(__name__)


def live(readings: Sequence[Reading]) -> list[Reading]:
    if found := [each for each in readings if each.record.kind == "wiki"]:
        return found
    raise BadInput("Only a live wiki can be followed.")


def are_registered(catalog: Catalog, readings: Sequence[Reading]) -> bool:
    """False if none of them could be read, or all have been removed."""
    return any(sources.one(catalog, each.record.name) for each in readings)


def can_resume(catalog: Catalog, reading: Reading) -> bool:
    """Whether this wiki has been read to its end with the same options, so that its changes are all that is needed."""
    stored, wanted = sources.one(catalog, reading.record.name), reading.record
    return bool(stored and stored.cursor and (stored.options, stored.prefix) == (wanted.options, wanted.prefix))


def poll_due(index: Index, opened: Mapping[str, Any] | None = None) -> list[int]:
    """One round for each registered wiki whose turn has come. Returns the keys that are left to match.

    It may be called at any rate, from any number of hosts. A wiki's failure is logged and kept for `status`.
    `opened` limits the round to these wikis, given as sources by name.
    """
    catalog, before = index.catalog, index.catalog.state().version
    for name, record in sources.registered(catalog).items():
        if record.kind == "wiki" and (opened is None or name in opened):
            with suppress(Busy), catalog.lease(sources.lease_of(name), wait=False):
                _poll(index, name, opened and opened[name])
    return articles.keys(catalog, articles.IS_PENDING) if catalog.state().version > before else []


@lru_cache(maxsize=32)
def _reopened(options: str, settings: Settings) -> Any:
    """Kept, since opening a wiki takes a login and several requests."""
    return identity.reopen(Registered("", options=options), settings)


def _poll(index: Index, name: str, wiki: Any) -> None:
    catalog, settings, now = index.catalog, index.settings, time.time()
    record = sources.one(catalog, name)
    # Half the interval, so that a caller who keeps to it is never a moment too early.
    if not record or 0 <= now - (record.polled_at or 0) < (
        _RETRY_SECONDS if record.problem else settings.poll_seconds / 2
    ):
        return
    try:
        wiki = wiki or _reopened(record.options, settings)
        is_time = now - (record.read_at or 0) > settings.comparison_hours * 3600
        if is_time or not record.cursor or wiki.has_expired(json.loads(record.cursor)):
            problem = _compare(catalog, record, wiki)
        else:
            problem = None
            for changes in wiki.changes(json.loads(record.cursor)):
                _apply(catalog, record, [ingest.prefixed(item, record.prefix) for item in changes.items])
                sources.update(catalog, name, cursor=json.dumps(changes.cursor))
    except MergewiseError as error:
        problem = str(error)
        _log.warning("Cannot follow %s: %s", name, problem)
    sources.update(catalog, name, polled_at=time.time() if problem else now, problem=problem)


def _compare(catalog: Catalog, record: Registered, wiki: Any) -> str | None:
    """Returns what kept the comparison from reaching its end."""
    report = ingest.Report()
    with catalog.lease(BUILD_LEASE):
        ingest.Run(catalog, Reading(record, [wiki]), report).finish()
    for problem in report.problems:
        _log.warning("%r", str(problem))
    after = sources.one(catalog, record.name)
    return report.problems[-1].message if after and after.read_at == record.read_at else None


def _apply(catalog: Catalog, record: Registered, items: list[Item]) -> None:
    name = record.name
    for problem in (item for item in items if isinstance(item, Problem)):
        _log.warning("%r", str(problem))
    for batch in ingest.batched(item for item in items if not isinstance(item, Problem | Unchanged | Removal)):
        written = writes.write(catalog, batch, name)
        sources.share(catalog, name, written.shared)
        for id, holder in written.clashes.items():
            _log.warning("Page %r of %s was left out, as a different page from %r has its id.", id, name, holder)
    # The feed also names pages that were never wanted, or that only another source holds.
    gone = sources.holdings(catalog, name, [item.id for item in items if isinstance(item, Removal)])
    leaving.release(catalog, name, list(gone))
