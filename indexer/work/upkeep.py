"""Deciding what is due: matching what was written, a new generation, or clearing old ones away."""

import shutil
from contextlib import suppress

import sqlalchemy as sql

from indexer.errors import Conflict, MergewiseError
from indexer.generation import Generation
from indexer.index import Index
from indexer.stores import articles, assets, jobs, roster
from indexer.stores.catalog import BUILD_LEASE
from indexer.stores.locks import Busy
from indexer.stores.schema import core
from indexer.work import building, changes
from indexer.work.crew import Crew, Progress, silently
from indexer.work.makeup import wanted_makeup

_GRACE_SECONDS = 60
"""How long a replaced generation stays, for the requests that began on it."""
_KEYS_AT_ONCE = 5000
_SMALL_WIKI = 300
"""Up to this size a new generation takes about as long as a request may."""


def _is_outgrown(index: Index, backlog: int) -> bool:
    """Whether the wiki has half as many changes as articles since its generation, or would be built faster anew."""
    view = index.view()
    if not view or view.generation.makeup != wanted_makeup(index, view.state):
        return True
    size = view.generation.size
    return view.state.version - view.generation.version > size // 2 or backlog > max(size // 8, _SMALL_WIKI)


def settle(index: Index, crew: Crew, progress: Progress = silently, *, rebuild: bool = False) -> None:
    """Finish all that is left to do. The caller holds the build lease."""
    _clear_away(index)
    assets.drop_unused(index.catalog)
    jobs.forget_old(index.catalog)
    backlog = articles.keys(index.catalog, articles.IS_PENDING)
    if rebuild or _is_outgrown(index, len(backlog)):
        roster.check_agreement(index.catalog, index.settings)
        building.build(index, crew, progress)
    elif backlog:
        crew.expect(len(backlog))
        changes.apply(index, crew, backlog, progress)
        refresh_replica(index)


def is_quicker_anew(index: Index, backlog: int) -> bool:
    """Whether a writer who waits is better served by a new generation than by matching its writes."""
    view = index.view()
    return not view or (view.generation.size <= _SMALL_WIKI and _is_outgrown(index, backlog))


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


def keep_replicas(index: Index) -> None:
    """Also make the copy of a generation that is being built, so that neither the scan nor the switch waits for it."""
    refresh_replica(index)
    state, generations = index.catalog.state(), core.generations
    is_coming = generations.c.number > (state.generation or 0), generations.c.retired_at.is_(None)
    for (number,) in index.catalog.read(
        sql.select(generations.c.number).where(*is_coming, generations.c.is_fingerprinted)
    ):
        index.generation(number).replica.at(0)


def ping_text_server(index: Index) -> None:
    """Raise unless the search server that answers need, or will need, is up."""
    if not (view := index.view()):
        if index.settings.elasticsearch_url:
            index.search_client.ping()
    elif server := view.generation.text_server:
        server.ping()


def _clear_away(index: Index) -> None:
    """Drop replaced generations, and those whose building was cut off."""
    catalog, generations = index.catalog, core.generations
    is_past = generations.c.retired_at.is_(None) | (generations.c.retired_at < catalog.now() - _GRACE_SECONDS)
    is_unused = generations.c.number != sql.select(sql.func.coalesce(core.state.c.generation, -1)).scalar_subquery()
    for number, retired_at in catalog.read(
        sql.select(generations.c.number, generations.c.retired_at).where(is_past, is_unused)
    ):
        with catalog.writing() as (connection, state):
            if state.generation == number:
                continue
            if retired_at != 0:
                connection.execute(generations.update().where(generations.c.number == number).values(retired_at=0))
        for key in (core.fingerprints.c.key, core.neighbourhoods.c.key, core.pairs.c.low):
            # A range at a time, so that writers do not wait for it all.
            for stop in range(_KEYS_AT_ONCE, state.last_key + _KEYS_AT_ONCE + 1, _KEYS_AT_ONCE):
                in_range = key.table.c.generation == number, key.between(stop - _KEYS_AT_ONCE, stop)
                catalog.run(sql.delete(key.table).where(*in_range))
        shutil.rmtree(index.replica_folder(number), ignore_errors=True)
        # A search server that is down, or no longer set, must not hold up indexing. The next sweep tries again.
        with suppress(MergewiseError):
            if server := Generation(index, number).text_server:
                with suppress(Conflict):  # Its name was taken, so it never had an index.
                    index.search_client.ping()
                    server.drop()
            catalog.run(generations.delete().where(generations.c.number == number))
