"""Deciding what is due: matching what was written, a new generation, or clearing old ones away."""

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sql

from indexer.errors import MergewiseError
from indexer.generation import Generation
from indexer.index import Index
from indexer.stores import articles
from indexer.stores.catalog import BUILD_LEASE, Busy
from indexer.stores.schema import core
from indexer.work import building, changes
from indexer.work.crew import Crew, Progress, silently

_GRACE_SECONDS = 60
"""How long a replaced generation stays, for the requests that began on it."""
_SMALL_WIKI = 300
"""Up to this size a new generation takes about as long as a request may."""


def _is_outgrown(index: Index, backlog: int) -> bool:
    """Whether the wiki has half as many changes as articles since its generation, or would be built faster anew."""
    view = index.view()
    if not view or view.generation.makeup != building.wanted_makeup(index, view.state):
        return True
    size = view.generation.size
    return view.state.version - view.generation.version > size // 2 or backlog > max(size // 8, _SMALL_WIKI)


def settle(index: Index, crew: Crew, progress: Progress = silently, *, rebuild: bool = False) -> None:
    """Finish all that is left to do. The caller holds the build lease."""
    backlog = articles.keys(index.catalog, articles.IS_PENDING)
    if rebuild or _is_outgrown(index, len(backlog)):
        building.build(index, crew, progress)
    elif backlog:
        crew.expect(len(backlog))
        changes.apply(index, crew, backlog, progress)
        refresh_replica(index)
    _clear_away(index)


def show(index: Index, crew: Crew, keys: Sequence[int]) -> None:
    """Return once the writes under these keys show in every answer, doing no more than that takes."""
    view = index.view()
    if not view or (view.generation.size <= _SMALL_WIKI and _is_outgrown(index, len(keys))):
        with suppress(Busy), index.catalog.lease(BUILD_LEASE, wait=not view):
            settle(index, crew)
    changes.apply(index, crew, keys)


def sweep(index: Index, crew: Crew) -> None:
    """Pick up what a lost message or a killed process left, unless someone else is at work."""
    if index.catalog.state().version:
        with suppress(Busy), index.catalog.lease(BUILD_LEASE, wait=False):
            settle(index, crew)


def refresh_replica(index: Index) -> None:
    """Keep this host's copy quick to open, and remove its copies of generations that are gone."""
    if view := index.view():
        view.generation.replica.compact()
        folders = list(index.replica_folder(0).parent.glob("*"))
        kept = {str(number) for (number,) in index.catalog.read(sql.select(core.generations.c.number))}
        for folder in folders:
            if folder.name not in kept:
                shutil.rmtree(folder, ignore_errors=True)


def _clear_away(index: Index) -> None:
    """Drop replaced generations, and those whose building was cut off."""
    catalog, generations = index.catalog, core.generations
    is_past = generations.c.retired_at.is_(None) | (generations.c.retired_at < time.time() - _GRACE_SECONDS)
    for (number,) in catalog.read(
        sql.select(generations.c.number).where(is_past, generations.c.number != catalog.state().generation)
    ):
        # A search server that is down, or no longer set, must not hold up indexing. The next sweep tries again.
        with suppress(MergewiseError):
            with catalog.writing() as (connection, _):
                for table in (core.fingerprints, core.neighbourhoods, core.pairs):
                    connection.execute(table.delete().where(table.c.generation == number))
            shutil.rmtree(index.replica_folder(number), ignore_errors=True)
            if server := Generation(index, number).text_server:
                server.drop()
            with catalog.writing() as (connection, _):
                connection.execute(generations.delete().where(generations.c.number == number))
